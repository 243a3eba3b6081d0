import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuLink } from "@/components/shell/links";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { unshipped } from "@/lib/stock/records/order";
import { isOpen, type OrderStory } from "@/lib/stock/views/orders";

// What is to be packed comes first, where a phone shows it without scrolling.
const COLUMNS = ["pending", "quantity", "shipped", "cancelled", "returned"] as const;

export function OrderLines({ order, skus }: OrderStory): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const lines = order.lines.map((line) => ({ ...line, pending: isOpen(order.status) ? unshipped(line) : 0 }));
  // A phone has room only for the columns that say something.
  const look = (column: (typeof COLUMNS)[number]): string | undefined =>
    lines.some((line) => line[column] > 0) ? undefined : "max-sm:hidden";
  return (
    <Table label={t("orders.items")}>
      <thead>
        <tr>
          <Th>{t("stock.sku")}</Th>
          {COLUMNS.map((column) => (
            <Th key={column} numeric className={look(column)}>
              {t(`orders.columns.${column}`)}
            </Th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map((line, index) => (
          <Tr key={line.sku}>
            <Td className="min-w-28 py-2">
              <span className="font-medium">
                <SkuLink code={line.sku} />
              </span>
              <p className="wrap-anywhere text-muted text-xs">{skus[index]?.name}</p>
            </Td>
            {COLUMNS.map((column) => (
              <Td key={column} numeric className={look(column)}>
                <span className={line[column] === 0 ? "text-muted" : undefined}>{format.number(line[column])}</span>
              </Td>
            ))}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
