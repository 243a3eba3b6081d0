import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuLink } from "@/components/shell/links";
import { Progress } from "@/components/ui/progress";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { sellable } from "@/lib/stock/views/sale-stock";
import type { SaleItemView, SaleView } from "@/lib/stock/views/sales";
import { isOver, PhaseBadge } from "./sale-phase";

const MAX_CHIPS = 6;

/** A row for each SKU of a sale. */
export function ItemsTable({ sale }: { sale: SaleView }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  return (
    <Table label={t("sales.bySku")}>
      <thead>
        <tr>
          <Th>{t("stock.sku")}</Th>
          <Th numeric className="max-md:hidden">
            {t("stock.available")}
          </Th>
          <Th numeric className="max-md:hidden">
            {t("sales.paid")}
          </Th>
          <Th numeric>{t("sales.left")}</Th>
          <Th numeric>{t("sales.sold")}</Th>
        </tr>
      </thead>
      <tbody>
        {sale.items.map(({ sku, name, quota, sold, paid, available, preorderable = 0 }) => (
          <Tr key={sku}>
            <Td className="py-2">
              <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
                <SkuLink code={sku} />
                {name && <span className="wrap-anywhere text-muted">{name}</span>}
                {sold === quota && <PhaseBadge phase="soldOut" />}
                {sold < quota && sellable({ available, preorderable }) === 0 && !isOver(sale.phase) && (
                  <PhaseBadge phase="noStock" />
                )}
              </div>
            </Td>
            <Td numeric className="text-muted max-md:hidden">
              {format.number(available)}
              {preorderable > 0 && <div className="text-xs">{t("sales.andPreorders", { preorderable })}</div>}
            </Td>
            <Td numeric className="max-md:hidden">
              {format.number(paid)}
            </Td>
            <Td numeric>{format.number(quota - sold)}</Td>
            <Td numeric className="w-1/3 py-2">
              {t("sales.soldOf", { sold, quota })}
              <Progress label={t("sales.soldOfSku", { sku })} value={sold} max={quota} className="mt-1" />
            </Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

/** What is left of each SKU, small enough for a row of the list. */
export function ItemChips({ sale: { items, productName, phase } }: { sale: SaleView }): ReactNode {
  const t = useTranslations("sales");
  const labelOf = ({ name, sku }: SaleItemView): string => (productName && name) || sku;
  const stateOf = ({ sold, quota, ...stock }: SaleItemView): "soldOut" | "sold" | "noStock" | "left" =>
    sold === quota ? "soldOut" : isOver(phase) ? "sold" : sellable(stock) === 0 ? "noStock" : "left";
  return (
    <ul className="mt-1 flex max-w-sm flex-wrap gap-1 text-xs">
      {items.slice(0, MAX_CHIPS).map((item) => (
        <li
          key={item.sku}
          className={clsx(
            "wrap-anywhere rounded px-1.5 py-0.5 tabular-nums",
            ["soldOut", "noStock"].includes(stateOf(item)) ? "bg-warn-soft text-warn" : "bg-sunken text-muted",
          )}
        >
          {t(`item.${stateOf(item)}`, { name: labelOf(item), sold: item.sold, left: item.quota - item.sold })}
        </li>
      ))}
      {items.length > MAX_CHIPS && (
        <li className="py-0.5 text-muted">{t("more", { count: items.length - MAX_CHIPS })}</li>
      )}
    </ul>
  );
}
