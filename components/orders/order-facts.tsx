import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SaleLink, ShopLink } from "@/components/shell/links";
import { Time } from "@/components/ui/time";
import type { Order } from "@/lib/stock/records/order";
import { totalsOf } from "@/lib/stock/views/orders";
import { OrderBadges } from "./order-status";

/** Under an order's heading. */
export function OrderFacts({ order }: { order: Order }): ReactNode {
  const t = useTranslations();
  const { status, lines, buyer, channel, createdAt, version } = order;
  const sales = new Set([order, ...lines].flatMap(({ sale }) => sale ?? []));
  const filter = (name: "buyer" | "channel", value: string | null): ReactNode =>
    value !== null && (
      <span>
        {t(`orders.columns.${name}`)}{" "}
        <ShopLink path="/orders" params={name === "buyer" ? { q: value } : { channel: value }}>
          {value}
        </ShopLink>
      </span>
    );
  return (
    <span className="mt-1.5 flex flex-wrap items-center gap-x-4 gap-y-1">
      <OrderBadges status={status} {...totalsOf(lines)} />
      <span>
        {t("orders.placed")} <Time at={createdAt} />
      </span>
      {filter("buyer", buyer)}
      {filter("channel", channel)}
      {[...sales].map((id) => (
        <span key={id}>
          {t("stock.flashSale")} <SaleLink id={id} />
        </span>
      ))}
      <span>{t("orders.version", { version })}</span>
    </span>
  );
}
