import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuLink } from "@/components/shell/links";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { inStock, type OrderLine } from "@/lib/stock/records/order";
import { isOpen, type OrderStory } from "@/lib/stock/views/orders";

// What is to be packed comes first, where a phone shows it without scrolling.
const COLUMNS = ["pending", "waiting", "quantity", "shipped", "cancelled", "returned"] as const;
type Column = (typeof COLUMNS)[number];

/** A part has its `bundle`, and the units that go into one as `per`. */
type Row = Pick<OrderLine, "sku" | "parts"> & Partial<Record<Column, number>> & { bundle?: string; per?: number };

export function OrderLines({ order, skus }: OrderStory): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const names = new Map(skus.map(({ code, name }) => [code, name]));
  const rows = order.lines.flatMap((line) => rowsOf(line, isOpen(order.status)));
  const telling = new Set(COLUMNS.filter((column) => rows.some((row) => row[column])));
  const columns = COLUMNS.filter((column) => column !== "waiting" || telling.has(column));
  // A phone has room only for the columns that say something.
  const look = (column: Column): string | undefined => (telling.has(column) ? undefined : "max-sm:hidden");
  return (
    <Table label={t("orders.items")}>
      <thead>
        <tr>
          <Th>{t("stock.sku")}</Th>
          {columns.map((column) => (
            <Th key={column} numeric className={look(column)}>
              {t(`orders.columns.${column}`)}
            </Th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ sku, bundle, per, parts, ...units }) => (
          <Tr key={`${sku}\n${bundle}`} className={bundle && "bg-sunken/60 text-[13px]"}>
            <Td className="min-w-28 py-2">
              <div className={clsx(bundle && "ml-1 border-l-2 pl-3")}>
                <span className={bundle ? undefined : "font-medium"}>
                  <SkuLink code={sku} />
                </span>
                {bundle && <span className="sr-only"> {t("orders.inBundle", { bundle })}</span>}
                <p className="wrap-anywhere text-muted text-xs">
                  {parts ? t("orders.bundleNamed", { name: names.get(sku) ?? "" }) : names.get(sku)}
                  {per && <span className="whitespace-nowrap"> · {t("orders.inEach", { count: per })}</span>}
                </p>
              </div>
            </Td>
            {columns.map((column) => (
              <Td key={column} numeric className={look(column)}>
                <span className={clsx((bundle || units[column] === 0) && "text-muted")}>
                  {units[column] !== undefined && format.number(units[column])}
                </span>
              </Td>
            ))}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

/**
 * A bundle is followed by its parts, in their own units. They do not say what was ordered or cancelled, since those
 * bundles may have had other parts.
 */
function rowsOf(line: OrderLine, holdsUnits: boolean): Row[] {
  const pending = holdsUnits ? inStock(line) : 0;
  const parts = (line.parts ?? []).map(({ sku, quantity: per, returned }) => ({
    sku,
    bundle: line.sku,
    per,
    pending: pending * per,
    shipped: line.shipped * per,
    returned,
  }));
  return [{ ...line, pending, waiting: line.waiting ?? 0 }, ...parts];
}
