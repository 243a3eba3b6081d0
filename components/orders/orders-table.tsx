import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { OrderLink } from "@/components/shell/links";
import { Checkbox } from "@/components/ui/input";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { unshipped } from "@/lib/stock/order";
import type { OrderSummary } from "@/lib/stock/views/orders";
import { OrderBadges } from "./order-status";

export interface Selection {
  ids: ReadonlySet<string>;
  change: (ids: string[], selected: boolean) => void;
}

interface OrdersTableProps {
  orders: OrderSummary[];
  /** Adds a column for what each order has pending of its first line. */
  withPending: boolean;
  /** Left out for someone who may not ship. */
  selection?: Selection;
}

export function OrdersTable({ orders, withPending, selection }: OrdersTableProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const shippable = orders.filter(({ status }) => status === "paid").map(({ id }) => id);

  function checkbox(ids: string[], label: string): ReactNode {
    return (
      <Checkbox
        aria-label={label}
        checked={ids.every((id) => selection?.ids.has(id))}
        onChange={(event) => selection?.change(ids, event.target.checked)}
      />
    );
  }

  const selectable = selection && shippable.length > 0;
  return (
    <Table label={t("orders.title")}>
      <thead>
        <tr>
          {selectable && <Th className="w-8 !pr-0">{checkbox(shippable, t("orders.selectAll"))}</Th>}
          <Th>{t("orders.order")}</Th>
          <Th className="max-md:hidden">{t("orders.placed")}</Th>
          <Th className="max-md:hidden">{t("orders.buyer")}</Th>
          <Th className="max-md:hidden">{t("orders.items")}</Th>
          <Th>{t("orders.statusLabel")}</Th>
          <Th numeric className={withPending ? "break-keep max-md:whitespace-normal" : "max-md:hidden"}>
            {t(withPending ? "stock.pending" : "orders.units")}
          </Th>
        </tr>
      </thead>
      <tbody>
        {orders.map((order) => (
          <Tr key={order.id} className={selection?.ids.has(order.id) ? "bg-accent-soft/60" : undefined}>
            {selectable && (
              <Td className="!pr-0">
                {order.status === "paid" && checkbox([order.id], t("orders.select", { id: order.id }))}
              </Td>
            )}
            <Td className="max-w-72 max-md:py-2 md:min-w-32">
              <span className="font-medium">
                <OrderLink id={order.id} />
              </span>
              <div className="grid text-muted text-xs md:hidden">
                <Items order={order} />
                <Time at={order.placedAt} />
              </div>
            </Td>
            <Td className="text-muted max-md:hidden">
              <Time at={order.placedAt} />
            </Td>
            <Td className="max-w-48 truncate max-md:hidden" title={order.buyer ?? undefined}>
              {order.buyer}
            </Td>
            <Td className="max-md:hidden">
              <Items order={order} />
            </Td>
            <Td>
              <OrderBadges status={order.status} shipped={order.units.shipped} returned={order.units.returned} />
            </Td>
            <Td numeric className={withPending ? undefined : "max-md:hidden"}>
              {format.number(withPending ? pendingOfFirstLine(order) : order.units.quantity)}
            </Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

function pendingOfFirstLine({ status, lines: [line] }: OrderSummary): number {
  return line && status !== "expired" ? unshipped(line) : 0;
}

function Items({ order: { lines, lineCount } }: { order: OrderSummary }): ReactNode {
  const t = useTranslations("orders");
  const more = lineCount - lines.length;
  return (
    <span className="wrap-anywhere flex flex-wrap gap-x-3">
      {lines.map(({ sku, quantity }) => (
        <span key={sku}>{t("line", { sku, quantity })}</span>
      ))}
      {more > 0 && <span className="text-muted">{t("moreLines", { count: more })}</span>}
    </span>
  );
}
