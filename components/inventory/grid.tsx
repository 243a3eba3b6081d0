import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ComponentProps, type Dispatch, memo, type ReactNode } from "react";
import { Table, Th } from "@/components/ui/table";
import { type InventorySort, parseSort, type SortColumn } from "@/lib/stock/views/inventory";
import type { DraftAction, DraftHistory } from "./drafts";
import { ProductRow } from "./product-row";
import type { LineGroup } from "./rows";
import { SkuRow } from "./sku-row";
import { StoreHeadings } from "./store-cells";

// A keystroke or an order then renders one row, not fifty.
const StillSkuRow = memo(SkuRow);
const StillProductRow = memo(ProductRow);

interface Sorting {
  sort: InventorySort;
  onSort: (sort: InventorySort) => void;
}

interface GridProps extends Sorting, ComponentProps<"tbody"> {
  groups: LineGroup[];
  shopThreshold: number;
  history: DraftHistory;
  dispatch: Dispatch<DraftAction>;
}

export function Grid({ groups, shopThreshold, history, dispatch, sort, onSort, ...body }: GridProps): ReactNode {
  const t = useTranslations();
  const sorting = { sort, onSort };
  return (
    <Table label={t("inventory.title")}>
      <thead>
        <tr className="h-11">
          <SortHeading column="name" {...sorting}>
            {t("stock.product")}
          </SortHeading>
          <SortHeading column="actual" className="sm:w-40" {...sorting}>
            {t("stock.actual")}
          </SortHeading>
          <SortHeading column="pending" {...sorting}>
            <span title={t("stock.pending")}>{t("inventory.pendingShort")}</span>
          </SortHeading>
          <SortHeading column="available" className="sm:w-26" {...sorting}>
            {t("stock.available")}
          </SortHeading>
          <StoreHeadings />
          <Th className="w-0 max-sm:p-0!">
            <span className="sr-only">{t("common.actions")}</span>
          </Th>
        </tr>
      </thead>
      <tbody {...body}>
        {/* One flat list, so that a row keeps its focus however its product is grouped. */}
        {groups.flatMap(({ product, lines }) => [
          product && <StillProductRow key={`product ${lines[0]?.sku.key}`} {...product} shown={lines.length} />,
          ...lines.map((line) => (
            <StillSkuRow
              key={`sku ${line.sku.key}`}
              {...line}
              nested={product !== undefined}
              shopThreshold={shopThreshold}
              draft={history.drafts.get(line.sku.key)}
              typing={history.typingKey === line.sku.key}
              dispatch={dispatch}
            />
          )),
        ])}
      </tbody>
    </Table>
  );
}

function SortHeading({
  column,
  sort,
  onSort,
  className,
  children,
}: Sorting & ComponentProps<"th"> & { column: SortColumn }): ReactNode {
  const { column: sorted, descending } = parseSort(sort);
  const active = sorted === column;
  const numeric = column !== "name";
  const Arrow = descending ? ArrowDown : ArrowUp;
  return (
    <Th
      numeric={numeric}
      aria-sort={active ? (descending ? "descending" : "ascending") : undefined}
      className={clsx(numeric && "w-0 max-sm:pl-0", className)}
    >
      <button
        type="button"
        onClick={() => onSort(sort === column ? `-${column}` : column)}
        className={clsx(
          "inline-flex h-8 items-center gap-0.5 hover:text-ink",
          numeric && "flex-row-reverse",
          active && "text-ink",
        )}
      >
        {children}
        {active && <Arrow className="size-3" />}
      </button>
    </Th>
  );
}
