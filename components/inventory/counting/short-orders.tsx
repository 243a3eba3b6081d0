import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRead } from "@/components/data/use-read";
import { OrderLink, ShopLink } from "@/components/shell/links";
import { lazyPart } from "@/components/ui/lazy-part";
import type { FillingChange } from "@/lib/stock/views/undo";

const MAX_ORDERS_NAMED = 5;

const FillingOffer = lazyPart(async () => (await import("./filling-offer")).FillingOffer);

interface ShortOrdersProps {
  sku: string;
  short: number;
  onUndone?: (left: number) => void;
}

export function useFillingChange(code: string, enabled = true): FillingChange | undefined {
  const { data, outdated } = useRead("filling-change", { code }, { enabled, fleeting: true });
  return (enabled && !outdated && data?.change) || undefined;
}

/** The orders that go without when a SKU's shelf is `short` of its pending. First come is first served. */
export function ShortOrders({ sku, short, onUndone }: ShortOrdersProps): ReactNode {
  const t = useTranslations("inventory.short");
  const filter = { sku, status: "open" };
  const newestFirst = useRead("orders", filter, { fleeting: true }).data?.items ?? [];
  const change = useFillingChange(sku);
  let left = short;
  const named = newestFirst.slice(0, MAX_ORDERS_NAMED).flatMap(({ id, units: pending }) => {
    const units = Math.min(left, pending);
    left -= units;
    return units > 0 ? { id, units } : [];
  });
  return (
    <>
      {change && <FillingOffer change={change} onUndone={onUndone} />}
      <p className="flex flex-wrap gap-x-3">
        {t(change ? "otherwise" : "orders", { short })}
        {named.map(({ id, units }) => (
          <span key={id}>
            <OrderLink id={id} /> {t("lacks", { units })}
          </span>
        ))}
        {left > 0 && (
          <ShopLink path="/orders" params={filter}>
            {t("all")}
          </ShopLink>
        )}
      </p>
    </>
  );
}
