import { Ellipsis } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Menu } from "@/components/ui/menu";
import { Td } from "@/components/ui/table";
import type { ProductTotals } from "@/lib/stock/views/inventory";
import { type Column, WIDE_ONLY } from "./columns";
import { useProductActions } from "./product-actions";

interface ProductRowProps extends ProductTotals {
  name: string;
  /** How many of its SKUs are beneath it. */
  shown: number;
  /** It then has nothing to add up. */
  onlyBundles: boolean;
  columns: Column[];
}

export function ProductRow({ name, shown, onlyBundles, columns, ...totals }: ProductRowProps): ReactNode {
  const { id, skuCount } = totals;
  const t = useTranslations("inventory");
  const actions = useProductActions({ id, name, archived: false });
  const trigger = (
    <Button variant="ghost" size="icon" aria-label={t("actions.menu", { name })}>
      <Ellipsis />
    </Button>
  );
  return (
    <tr data-product={name} className="border-t bg-sunken/60 text-muted">
      <Td>
        <span className="wrap-anywhere mr-2 font-semibold text-ink">{name}</span>
        <span className="inline-block text-xs">
          {t(shown < skuCount ? "someSkus" : "skuCount", { shown, count: skuCount })}
        </span>
      </Td>
      {columns.map(({ id: column, wideOnly, Total }) => (
        <Td key={column} numeric className={wideOnly ? WIDE_ONLY : "max-sm:text-xs"}>
          {Total && !onlyBundles && <Total {...totals} />}
        </Td>
      ))}
      <Td className="text-right max-sm:pr-1.5! max-sm:pl-0 max-sm:*:w-6">
        {useShop().can("staff") && <Menu trigger={trigger}>{actions.items}</Menu>}
        {actions.dialog}
      </Td>
    </tr>
  );
}
