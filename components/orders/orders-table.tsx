import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useUrlParams } from "@/components/data/use-url-params";
import { OrderLink } from "@/components/shell/links";
import { Checkbox } from "@/components/ui/input";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { piecesOf } from "@/lib/stock/order-bundles";
import type { OrderList, OrderSummary } from "@/lib/stock/views/orders";
import { useLinesWording } from "./line-list";
import { OrderBadges } from "./order-status";
import type { Ticks } from "./use-ticked-orders";

interface OrdersTableProps {
  list: OrderList;
  /** Of the columns for each order's `at` and `units`. */
  headings: { at: string; units: string };
  /** Left out for someone who may not ship. */
  selection?: Ticks;
}

export function OrdersTable({ list, headings, selection }: OrdersTableProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const [{ cursor }] = useUrlParams();
  const { items: orders, nextCursor, total } = list;
  const sum = orders.reduce((units, order) => units + order.units, 0);
  const sums = cursor || nextCursor ? { pageTotal: sum, total } : { total: sum };
  const tickable = orders.filter(
    ({ id, status, totals }) => (status === "paid" && !totals.waiting) || selection?.ids.has(id),
  );

  function checkbox(some: OrderSummary[], label: string): ReactNode {
    return (
      <Checkbox
        aria-label={label}
        checked={some.every(({ id }) => selection?.ids.has(id))}
        onChange={(event) => selection?.change(some, event.target.checked)}
      />
    );
  }

  const selectable = selection && tickable.length > 0;
  return (
    <>
      <Table label={t("orders.title")}>
        <thead>
          <tr>
            {selectable && <Th className="w-8 !pr-0">{checkbox(tickable, t("orders.selectAll"))}</Th>}
            <Th>{t("orders.order")}</Th>
            <Th className="max-md:hidden">{headings.at}</Th>
            <Th className="max-md:hidden">{t("orders.buyer")}</Th>
            <Th className="max-md:hidden">{t("orders.items")}</Th>
            <Th>{t("orders.statusLabel")}</Th>
            <Th numeric className="break-keep max-md:whitespace-normal">
              {headings.units}
            </Th>
          </tr>
        </thead>
        <tbody>
          {orders.map((order) => (
            <Tr key={order.id} className={selection?.ids.has(order.id) ? "bg-accent-soft/60" : undefined}>
              {selectable && (
                <Td className="!pr-0">
                  {tickable.includes(order) && checkbox([order], t("orders.select", { id: order.id }))}
                </Td>
              )}
              <Td className="max-w-72 max-md:py-2 md:min-w-32">
                <span className="font-medium">
                  <OrderLink id={order.id} />
                </span>
                <Extras order={order} />
                <div className="grid text-muted text-xs md:hidden">
                  <Items order={order} />
                  <Time at={order.at} />
                </div>
              </Td>
              <Td className="text-muted max-md:hidden">
                <Time at={order.at} />
              </Td>
              <Td className="max-w-48 truncate max-md:hidden" title={order.buyer ?? undefined}>
                {order.buyer}
              </Td>
              <Td className="max-md:hidden">
                <Items order={order} />
              </Td>
              <Td>
                <OrderBadges status={order.status} {...order.totals} />
              </Td>
              <Td numeric>{format.number(order.units)}</Td>
            </Tr>
          ))}
        </tbody>
      </Table>
      <dl className="flex flex-wrap justify-end gap-x-6 border-t bg-sunken/60 px-4 py-2.5">
        {(["pageTotal", "total"] as const).map(
          (name) =>
            sums[name] !== undefined && (
              <div key={name} className="flex gap-3">
                <dt className="text-muted">{t(`orders.${name}`)}</dt>
                <dd className="font-semibold tabular-nums">{format.number(sums[name])}</dd>
              </div>
            ),
        )}
      </dl>
    </>
  );
}

/** What a search may have found it by. */
function Extras({ order: { channel, note, shipments } }: { order: OrderSummary }): ReactNode {
  const text = [channel, ...shipments.map(({ tracking }) => tracking), note].filter(Boolean).join(" · ");
  return (
    text && (
      <p title={text} className="wrap-anywhere line-clamp-1 text-muted text-xs">
        {text}
      </p>
    )
  );
}

export function Items({ order: { lines, lineCount } }: { order: OrderSummary }): ReactNode {
  const t = useTranslations("orders");
  const wordLines = useLinesWording();
  const more = lineCount - lines.length;
  return (
    <span className="wrap-anywhere flex flex-wrap gap-x-3">
      {lines.map(({ sku, units, quantity, waiting, parts }) => (
        <span key={sku}>
          {t("line", { sku, quantity: units })}
          {units < quantity && <Aside>{t("ofOrdered", { count: quantity })}</Aside>}
          {parts?.[0] && (
            <Aside>{t("withParts", { parts: wordLines(piecesOf({ sku, quantity: units, parts })) })}</Aside>
          )}
          {waiting ? <Aside className="text-warn">{t("waitsFor", { count: waiting })}</Aside> : null}
        </span>
      ))}
      {more > 0 && <span className="text-muted">{t("moreLines", { count: more })}</span>}
    </span>
  );
}

function Aside({ className = "text-muted", children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <>
      {" "}
      <span className={`inline-block text-xs ${className}`}>{children}</span>
    </>
  );
}
