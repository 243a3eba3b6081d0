import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRead } from "@/components/data/use-read";
import { OrderLink, ShopLink } from "@/components/shell/links";

const MAX_ORDERS_NAMED = 5;

/** The orders that go without when a SKU's shelf is `short` of its pending. First come is first served. */
export function ShortOrders({ sku, short }: { sku: string; short: number }): ReactNode {
  const t = useTranslations("inventory.short");
  const filter = { sku, status: "open" };
  const newestFirst = useRead("orders", filter).data?.items ?? [];
  let left = short;
  const named = newestFirst.slice(0, MAX_ORDERS_NAMED).flatMap(({ id, units: pending }) => {
    const units = Math.min(left, pending);
    left -= units;
    return units > 0 ? { id, units } : [];
  });
  return (
    <p className="flex flex-wrap gap-x-3">
      {t("orders", { short })}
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
  );
}
