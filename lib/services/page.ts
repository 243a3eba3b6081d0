import { MAX_PAGE_BYTES } from "../stock/limits";
import { leadingWithin } from "../util/leading-within";
import { roughBytes } from "../util/rough-bytes";

/** How many rows a screen lists at a time. */
export const SCREEN_ROWS = 50;
export const WRONG_CURSOR = "Must be a cursor that this call gave this shop";

export interface Page<Item> {
  items: Item[];
  /** Null on the last page. */
  nextCursor: string | null;
}

export interface SearchedPage<Item> extends Page<Item> {
  /** Where a search stopped short in a large shop: how many more items this page has room for, from `nextCursor` on. */
  roomLeft?: number;
}

/** A page that is not full goes on from the `seq` at which its search stopped. */
export function resumeAt<Item>(stoppedAt: number | undefined, page: Page<Item>, limit: number): SearchedPage<Item> {
  if (page.nextCursor || !stoppedAt) return page;
  return { items: page.items, nextCursor: `${stoppedAt}`, roomLeft: limit - page.items.length };
}

export function pageBySeq<Row extends { seq: number }>({
  rows,
  hasMore,
}: {
  rows: Row[];
  hasMore: boolean;
}): Page<Row> {
  return { items: rows, nextCursor: hasMore ? `${rows.at(-1)?.seq}` : null };
}

/** Those of the items, from the first, that fill a page. */
export function withinPage<Item>(items: Item[]): Item[] {
  return leadingWithin(items, MAX_PAGE_BYTES, (item) => roughBytes(item));
}

/** Splits rows that were read with `limit + 1`: the extra one only shows that another page follows. */
export function pageOf<Row>(rows: Row[], limit: number, cursorOf: (last: Row) => string): Page<Row> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit), nextCursor: last === undefined ? null : cursorOf(last) };
}
