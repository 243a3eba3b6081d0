import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuLink } from "@/components/shell/links";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { inStock, type OrderLine, stockLinesOf } from "@/lib/stock/records/order";
import { isOpen, type OrderStory } from "@/lib/stock/views/orders";

// What is to be packed comes first, where a phone shows it without scrolling.
const COLUMNS = ["pending", "waiting", "quantity", "shipped", "cancelled", "returned"] as const;

export function OrderLines({ order, skus }: OrderStory): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const names = new Map(skus.map(({ code, name }) => [code, name]));
  const rows = order.lines
    .flatMap(withParts)
    .map((row) => ({ ...row, waiting: row.waiting ?? 0, pending: isOpen(order.status) ? inStock(row) : 0 }));
  const telling = new Set(COLUMNS.filter((column) => rows.some((row) => row[column] > 0)));
  const columns = COLUMNS.filter((column) => column !== "waiting" || telling.has(column));
  // A phone has room only for the columns that say something.
  const look = (column: (typeof COLUMNS)[number]): string | undefined =>
    telling.has(column) ? undefined : "max-sm:hidden";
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
        {rows.map(({ sku, bundle, parts, ...units }) => (
          <Tr key={`${sku}\n${bundle}`} className={bundle && "bg-sunken/60 text-[13px]"}>
            <Td className="min-w-28 py-2">
              <div className={clsx(bundle && "ml-1 border-l-2 pl-3")}>
                <span className={bundle ? undefined : "font-medium"}>
                  <SkuLink code={sku} />
                </span>
                {bundle && <span className="sr-only"> {t("orders.inBundle", { bundle })}</span>}
                <p className="wrap-anywhere text-muted text-xs">
                  {parts ? t("orders.bundleNamed", { name: names.get(sku) ?? "" }) : names.get(sku)}
                </p>
              </div>
            </Td>
            {columns.map((column) => (
              <Td key={column} numeric className={look(column)}>
                <span className={clsx((bundle || units[column] === 0) && "text-muted")}>
                  {format.number(units[column])}
                </span>
              </Td>
            ))}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

/** A bundle is followed by its parts, in their own units. */
function withParts(line: OrderLine): (OrderLine & { bundle?: string })[] {
  const parts = line.parts ? [...stockLinesOf([line]).values()] : [];
  return [line, ...parts.map((part) => ({ ...part, bundle: line.sku }))];
}
