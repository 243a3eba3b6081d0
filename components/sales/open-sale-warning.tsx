import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { firstOf } from "@/components/wording/first-of";
import type { SaleItemView } from "@/lib/stock/views/sales";
import { sumOf } from "@/lib/util/sum-of";

const MAX_NAMED = 5;

interface OpenSaleWarningProps {
  /** Those that an exclusive sale is about to let go. */
  items: SaleItemView[];
  /** The way to keep them off open sale. */
  offer?: { label: string; onClick: () => void };
}

export function OpenSaleWarning({ items, offer }: OpenSaleWarningProps): ReactNode {
  const t = useTranslations("sales");
  const skus = firstOf(
    items.map(({ sku }) => sku),
    MAX_NAMED,
  ).join(t("comma"));
  const units = sumOf(items, ({ available }) => available);
  const preorderable = sumOf(items, (item) => item.preorderable ?? 0);
  return (
    <Notice tone="warn">
      <div className="grid justify-items-start gap-2">
        {t("openSale", { skus, units, preorderable })}
        {offer && (
          <Button size="sm" className="text-ink" onClick={offer.onClick}>
            {offer.label}
          </Button>
        )}
      </div>
    </Notice>
  );
}
