"use client";

import { Zap } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import type { SaleRules } from "@/lib/stock/simulation";

const FlashSaleDialog = dynamic(() => import("./flash-sale-dialog"), { ssr: false });

/** An icon for a SKU's row or, given a sale's rules, a "Rehearse" button. */
export function FlashSaleButton({ sku, sale }: { sku: string; sale?: SaleRules }): ReactNode {
  const t = useTranslations("flashSale");
  const [open, setOpen] = useState(false);
  if (!useShop().can("staff")) return null;
  const look = sale
    ? {}
    : ({ size: "icon", variant: "ghost", "aria-label": t("title", { sku }), title: t("title", { sku }) } as const);
  return (
    <>
      <Button {...look} onClick={() => setOpen(true)}>
        <Zap />
        {sale && t("rehearse")}
      </Button>
      {open && <FlashSaleDialog sku={sku} sale={sale} onClose={() => setOpen(false)} />}
    </>
  );
}
