import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ComponentProps, memo, type ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Table, Th } from "@/components/ui/table";
import { MAIN, unitsByLocation } from "@/lib/stock/records/location";
import { type InventorySort, parseSort, type SortColumn } from "@/lib/stock/views/inventory";
import { ConcernRow } from "../counting/concern-row";
import { concernOf } from "../counting/concerns";
import { type CellDraft, groupBySku } from "../counting/drafts";
import type { Counting } from "../counting/use-counting";
import { type Column, WIDE_ONLY } from "./columns";
import { LocationRow } from "./location-row";
import { ProductRow } from "./product-row";
import type { LineGroup, SkuLine } from "./rows";
import { cellKey, type Shelf, shelfOfRow } from "./shelves";
import { SkuRow } from "./sku-row";

// A keystroke or an order then renders one row, not fifty.
const StillSkuRow = memo(SkuRow);
const StillProductRow = memo(ProductRow);
const NONE: CellDraft[] = [];
const FEW_LOCATIONS = 8;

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
  const { history, dispatch, save, stopSelling, inventory, place, opened, setOpen } = counting;
  const { all } = useLocations();
  const productsOnSale = new Set(inventory.page.data?.products.map(({ id }) => id));
  const draftsBySku = groupBySku(history.drafts.values());

  /** With few locations, all of them. A draft keeps its row even at one that has been deleted. */
  function shelvesOf({ sku, stock }: SkuLine, drafts: CellDraft[]): Shelf[] {
    const used = new Set([MAIN, place?.id, ...unitsByLocation(stock).keys(), ...sku.bins.map(([id]) => id)]);
    const listed = [
      ...all.filter(({ id }) => all.length <= FEW_LOCATIONS || used.has(id)),
      ...drafts.map(({ at }) => at),
    ];
    return [...new Map(listed.map((at) => [at.id, at])).values()].sort((a, b) => Number(b.sells) - Number(a.sells));
  }

  function rowsOf(line: SkuLine, nested: boolean): ReactNode[] {
    const { sku } = line;
    const drafts = draftsBySku.get(sku.key) ?? NONE;
    const own = shelfOfRow(line.stock, place);
    const open = opened.has(sku.key) || drafts.some(({ at }) => at.id !== own?.id);
    const shared = { nested, dispatch, columns, drafts, setOpen };

    /** A row, and beneath it any question about its draft. */
    function withConcern(at: Shelf | undefined, row: (concernId: string | undefined) => ReactNode): ReactNode[] {
      const key = at ? cellKey({ sku, at }) : "";
      const draft = history.drafts.get(key);
      // Half a number is no mistake yet, and a save's own change is not somebody else's.
      const concern = draft && history.typingKey !== key && !save.saving ? concernOf(draft, line, drafts) : undefined;
      const id = `concern-${encodeURIComponent(key)}`;
      return [
        row(concern && id),
        draft && concern && (
          <ConcernRow
            key={id}
            span={columns.length + 2}
            {...{ id, nested, dispatch, concern, draft, line, stopSelling }}
          />
        ),
      ];
    }

    const counted = open ? undefined : own;
    return [
      ...withConcern(counted, (concernId) => (
        <StillSkuRow
          key={`sku ${sku.key}`}
          {...line}
          {...shared}
          {...{ open, shopThreshold, concernId }}
          at={counted}
          location={place?.id}
          productArchived={sku.archived && !productsOnSale.has(sku.productId)}
        />
      )),
      ...(open ? shelvesOf(line, drafts) : []).flatMap((at) =>
        withConcern(at, (concernId) => (
          <LocationRow key={`at ${cellKey({ sku, at })}`} {...shared} {...{ line, at, concernId }} />
        )),
      ),
    ];
  }

  return (
    <Table label={t("inventory.title")}>
      <thead>
        <tr className="h-11">
          <Heading column="name" className="md:min-w-56" {...sorting}>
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
              {heading?.(place?.id) ?? t(place && id === "actual" ? "inventory.here" : `inventory.columns.${id}`)}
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
