import { useState } from "react";
import { useUrlParams } from "@/components/data/use-url-params";
import { useLocations } from "@/components/locations/use-locations";
import type { Location } from "@/lib/stock/records/location";
import { INVENTORY_PAGE_SIZE, type InventoryFilter, type InventorySku, parseFilter } from "@/lib/stock/views/inventory";

interface ListPosition {
  /** The filter that this place is in. Under another, the list starts over. */
  filterKey: string;
  /** Of each page turned so far. */
  cursors: string[];
  /** Shown instead of the list: the SKUs with unsaved counts. */
  review?: { skus: InventorySku[]; page: number };
  /** Shown first, even where a search for its code finds more than a page of others. */
  scanned?: InventorySku;
}

export interface Listing {
  filter: InventoryFilter;
  /** The location in view. */
  location: Location | undefined;
  cursor: string | undefined;
  reviewing: boolean;
  scannedKey: string | undefined;
  /** How many rows come before this page. */
  offset: number;
  select: (page: InventorySku[]) => InventorySku[];
  /** Undefined where there is no such page. */
  previous: (() => void) | undefined;
  next: (nextCursor: string | null | undefined) => (() => void) | undefined;
  setFilter: (changes: Partial<InventoryFilter>) => void;
  /** Without SKUs, goes back to the list. */
  review: (skus?: InventorySku[]) => void;
  jumpTo: (sku: InventorySku, typedCode: string) => void;
}

const DEFAULT_FILTER = parseFilter({});
const keyOf = ({ q, view, sort, location = "" }: InventoryFilter): string => `${location}/${view} ${sort} ${q}`;

/** Which SKUs the grid shows: the filter in the URL, and the seller's place within it. */
export function useListing(): Listing {
  const [params, updateParams] = useUrlParams();
  // A link may name one that has been deleted since.
  const location = useLocations().all.find(({ id }) => id === params.location);
  const filter = parseFilter({ ...params, location: location?.id });
  const [kept, setPlace] = useState<ListPosition>({ filterKey: keyOf(filter), cursors: [] });
  const place: ListPosition = kept.filterKey === keyOf(filter) ? kept : { filterKey: keyOf(filter), cursors: [] };
  const { cursors, review, scanned } = place;
  const offset = (review?.page ?? cursors.length) * INVENTORY_PAGE_SIZE;

  function setFilter(changes: Partial<InventoryFilter>, first?: InventorySku): void {
    const next = { ...filter, ...changes };
    const { view, sort } = DEFAULT_FILTER;
    updateParams({
      q: next.q,
      location: next.location,
      view: next.view === view ? null : next.view,
      sort: next.sort === sort ? null : next.sort,
    });
    if (first || review || keyOf(next) !== keyOf(filter))
      setPlace({ filterKey: keyOf(next), cursors: [], scanned: first });
  }

  function turn(pages: number, nextCursors: string[]): () => void {
    return () => {
      setPlace(
        review ? { ...place, review: { ...review, page: review.page + pages } } : { ...place, cursors: nextCursors },
      );
      window.scrollTo({ top: 0 });
    };
  }

  return {
    filter,
    location,
    cursor: cursors.at(-1),
    reviewing: review !== undefined,
    scannedKey: scanned?.key,
    offset,
    select(page) {
      if (review) return review.skus.slice(offset, offset + INVENTORY_PAGE_SIZE);
      return scanned && offset === 0 ? [scanned, ...page.filter(({ key }) => key !== scanned.key)] : page;
    },
    previous: offset > 0 ? turn(-1, cursors.slice(0, -1)) : undefined,
    next(nextCursor) {
      if (review) return offset + INVENTORY_PAGE_SIZE < review.skus.length ? turn(1, cursors) : undefined;
      // Until the next page has come, its cursor is the one just used.
      return nextCursor ? turn(1, [...new Set([...cursors, nextCursor])]) : undefined;
    },
    setFilter,
    review: (skus) => setPlace({ ...place, review: skus && { skus, page: 0 } }),
    jumpTo: (sku, q) => setFilter({ q, view: sku.archived ? "archived" : "all" }, sku),
  };
}
