import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ComponentProps, memo, type ReactNode } from "react";
import { Table, Th } from "@/components/ui/table";
import { type InventorySort, parseSort, type SortColumn } from "@/lib/stock/views/inventory";
import { type Column, WIDE_ONLY } from "./columns";
import { ConcernRow } from "./concern-row";
import { concernOf } from "./concerns";
import { ProductRow } from "./product-row";
import type { LineGroup, SkuLine } from "./rows";
import { SkuRow } from "./sku-row";
import type { Counting } from "./use-counting";

// A keystroke or an order then renders one row, not fifty.
const StillSkuRow = memo(SkuRow);
const StillProductRow = memo(ProductRow);

interface Sorting {
  sort: InventorySort;
  onSort: (sort: InventorySort) => void;
}

interface GridProps extends Sorting {
  groups: LineGroup[];
  columns: Column[];
  shopThreshold: number;
  counting: Counting;
}

export function Grid({ groups, columns, shopThreshold, counting, ...sorting }: GridProps): ReactNode {
  const t = useTranslations();
  const { history, dispatch, save, stopSelling, inventory } = counting;
  const productsOnSale = new Set(inventory.page.data?.products.map(({ id }) => id));

  function rowsOf(line: SkuLine, nested: boolean): ReactNode[] {
    const { key, archived, productId } = line.sku;
    const draft = history.drafts.get(key);
    // Half a number is no mistake yet, and a save's own change is not somebody else's.
    const concern = draft && history.typingKey !== key && !save.saving ? concernOf(draft, line) : undefined;
    const concernId = `concern-${encodeURIComponent(key)}`;
    const shared = { nested, dispatch };
    return [
      <StillSkuRow
        key={`sku ${key}`}
        {...line}
        {...shared}
        columns={columns}
        productArchived={archived && !productsOnSale.has(productId)}
        shopThreshold={shopThreshold}
        draft={draft}
        concernId={concern && concernId}
      />,
      draft && concern && (
        <ConcernRow
          key={concernId}
          id={concernId}
          span={columns.length + 2}
          {...shared}
          {...{ concern, draft, line, stopSelling }}
        />
      ),
    ];
  }

  return (
    <Table label={t("inventory.title")}>
      <thead>
        <tr className="h-11">
          <Heading column="name" {...sorting}>
            {t("stock.product")}
          </Heading>
          {columns.map(({ id, heading, sort, td, width, wideOnly }) => (
            <Heading
              key={id}
              column={sort}
              numeric={td.numeric}
              className={clsx("w-0 max-sm:pl-0", width, wideOnly && WIDE_ONLY)}
              {...sorting}
            >
              {heading ?? t(`inventory.columns.${id}`)}
            </Heading>
          ))}
          <Th className="w-0 max-sm:p-0!">
            <span className="sr-only">{t("common.actions")}</span>
          </Th>
        </tr>
      </thead>
      <tbody {...counting.gridEvents}>
        {/* One flat list, so that a row keeps its focus however its product is grouped. */}
        {groups.flatMap(({ product, lines }) => [
          product && (
            <StillProductRow key={`product ${lines[0]?.sku.key}`} {...product} shown={lines.length} columns={columns} />
          ),
          ...lines.flatMap((line) => rowsOf(line, product !== undefined)),
        ])}
      </tbody>
    </Table>
  );
}

/** With a `column`, it sorts by it. */
function Heading({
  column,
  sort,
  onSort,
  children,
  ...th
}: Sorting & ComponentProps<typeof Th> & { column?: SortColumn }): ReactNode {
  if (!column) return <Th {...th}>{children}</Th>;
  const { column: sorted, descending } = parseSort(sort);
  const active = sorted === column;
  const Arrow = descending ? ArrowDown : ArrowUp;
  return (
    <Th aria-sort={active ? (descending ? "descending" : "ascending") : undefined} {...th}>
      <button
        type="button"
        onClick={() => onSort(sort === column ? `-${column}` : column)}
        className={clsx(
          "inline-flex h-8 items-center gap-0.5 hover:text-ink",
          th.numeric && "flex-row-reverse",
          active && "text-ink",
        )}
      >
        {children}
        {active && <Arrow className="size-3" />}
      </button>
    </Th>
  );
}
