// A row can hold a thousand lines, so a page's rows are measured before they are read.
import { and, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { AnyMySqlColumn, MySqlTable } from "drizzle-orm/mysql-core";
import { MAX_PAGE_BYTES } from "../../stock/limits";
import { leadingWithin } from "../../util/leading-within";
import { inList, plainRows } from "./bulk";
import type { Database } from "./database";

/** MySQL reads a text in order to measure it, so the rest are measured only if these are small. */
const FIRST_LOOK = 128;

export interface Measure {
  table: MySqlTable;
  /** With `id`, it makes up the table's primary key. */
  inShop: SQL;
  id: AnyMySqlColumn;
  /** About what a row comes to in an answer. */
  bytes: SQLWrapper;
}

/** Those of the ids, from the first, whose rows fill a page. */
export async function fitting<Id extends string | number>(
  db: Database,
  { table, inShop, id, bytes }: Measure,
  ids: Id[],
  maxBytes = MAX_PAGE_BYTES,
): Promise<Id[]> {
  const sizes = new Map<string, number>();
  for (let [first, end] = [0, FIRST_LOOK]; ids.length > 1; [first, end] = [end, 8 * end]) {
    const query = db
      .select({ id, bytes: sql`${bytes}` })
      .from(table, { forceIndex: "PRIMARY" })
      .where(and(inShop, inList(id, ids.slice(first, end))));
    for (const [key, size] of await plainRows(db, query)) sizes.set(`${key}`, Number(size));
    const fit = leadingWithin(ids, maxBytes, (each) => sizes.get(`${each}`) ?? 0);
    if (fit.length < ids.length || end >= ids.length) return fit;
  }
  return ids;
}

/** The rows of those ids, in their order. */
export async function findFitting<Row, Id extends string | number>(
  db: Database,
  measure: Measure & { table: { $inferSelect: Row } },
  ids: Id[],
  idOf: (row: Row) => Id,
): Promise<Row[]> {
  const fit = await fitting(db, measure, ids);
  if (fit.length === 0) return [];
  const { table, inShop, id }: Measure = measure;
  const rows = await db
    .select()
    .from(table, { forceIndex: "PRIMARY" })
    .where(and(inShop, inList(id, fit)));
  const byId = new Map((rows as Row[]).map((row) => [idOf(row), row]));
  return fit.flatMap((each) => byId.get(each) ?? []);
}
