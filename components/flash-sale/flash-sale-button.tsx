"use client";

import { Zap } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, use } from "react";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { type FlashSaleProps, OpenFlashSale } from "./open-flash-sale";

/** An icon for a SKU's row or, given a sale's rules, a "Rehearse" button. */
export function FlashSaleButton({ sku, sale }: FlashSaleProps): ReactNode {
  const t = useTranslations("flashSale");
  const open = use(OpenFlashSale);
  if (!useShop().can("staff")) return null;
  const look = sale
    ? {}
    : ({ size: "icon", variant: "ghost", "aria-label": t("title", { sku }), title: t("title", { sku }) } as const);
  return (
    <Button {...look} onClick={() => open({ sku, sale })}>
      <Zap />
      {sale && t("rehearse")}
    </Button>
  );
}
