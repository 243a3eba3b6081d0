"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { FlashSaleButton } from "@/components/flash-sale/flash-sale-button";
import { SkuLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import type { SaleWatch } from "@/lib/stock/views/sales";
import { EndDialog } from "./end-dialog";
import { SaleBoard } from "./sale-board";
import { isOver, mayStillSell, PhaseBadge } from "./sale-phase";

const POLL_MS = 1_000;

export function SaleScreen(): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const [{ id: saleId }] = useUrlParams();
  const read = useRead("sale", { saleId }, { pollMs: POLL_MS });
  const [ending, setEnding] = useState(false);
  const sale = read.data?.sale;
  return (
    <>
      <PageHeader
        back={{ href: shop.href("/sales"), label: t("sales.title") }}
        title={saleId ?? t("stock.flashSale")}
        description={read.data && <Rules {...read.data} />}
        actions={
          sale && (
            <>
              <ButtonLink href={shop.href("/orders", { sale: sale.id })}>{t("orders.title")}</ButtonLink>
              {mayStillSell(sale.phase) && <FlashSaleButton sku={sale.sku} sale={sale} />}
              {shop.can("staff") && !isOver(sale.phase) && (
                <Button onClick={() => setEnding(true)}>
                  {t(sale.phase === "scheduled" ? "sales.end.callOff" : "sales.end.open")}
                </Button>
              )}
            </>
          )
        }
      />
      <Loaded read={read}>{(watch) => <SaleBoard key={watch.sale.id} {...watch} />}</Loaded>
      {sale && ending && <EndDialog saleId={sale.id} onClose={() => setEnding(false)} />}
    </>
  );
}

function Rules({ sale }: SaleWatch): ReactNode {
  const { phase, sku, items, productName, exclusive, startsAt, endsAt, perBuyerLimit } = sale;
  const t = useTranslations("sales");
  return (
    <span className="mt-1.5 flex max-w-xl flex-wrap items-center gap-x-4 gap-y-1">
      <span role="status" className="flex">
        <PhaseBadge phase={phase} />
      </span>
      <span className="wrap-anywhere">
        {items.length > 1 ? (
          [productName, t("skuCount", { count: items.length })].filter(Boolean).join(" · ")
        ) : (
          <>
            <SkuLink code={sku} /> {[productName, items[0]?.name].filter(Boolean).join(" · ")}
          </>
        )}
      </span>
      <span>
        <Time at={startsAt} />
        {phase !== "calledOff" && (
          <>
            {" – "}
            <Time at={endsAt} />
          </>
        )}
      </span>
      <span>{t(exclusive ? "exclusive" : "shared")}</span>
      <span>{perBuyerLimit === null ? t("noLimit") : t("limit", { count: perBuyerLimit })}</span>
    </span>
  );
}
