// Finding a page in a large shop. Joining every SKU to its product takes most of a second at 100,000, and an index on
// a number would slow every order. So a scan of one table finds candidates, and only those are joined and sorted.
import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { inList, plainRows } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { products, skus } from "../../db/schema/catalogue";
import { INVENTORY_PAGE_SIZE, type InventoryFilter, parseSort } from "../../stock/views/inventory";
import { inView, inventoryOrder, inventoryWhere, leadingOrder, productOfSku } from "./filter";
import { searchHalves } from "./search";
import { type NamedSku, selectSkus } from "./stored-skus";

/** One more than a page, which tells whether there is a next. */
const ROWS = INVENTORY_PAGE_SIZE + 1;
/** A filter that does not fill a page from this many rows matches few enough to join them all. */
export const FIRST_LOOK_ROWS = 600;
const NARROW_VIEW_ROWS = 5_000;

const FROM = {
  skus: sql`${skus} FORCE INDEX (PRIMARY)`,
  skusFirst: sql`${skus} FORCE INDEX (PRIMARY) STRAIGHT_JOIN ${products} ON ${productOfSku}`,
  productsFirst: sql`${products} FORCE INDEX (by_name) STRAIGHT_JOIN ${skus} FORCE INDEX (by_product) ON ${productOfSku}`,
};

export async function findPage(
  db: Database,
  shopId: number,
  filter: InventoryFilter,
  after?: SQL,
): Promise<NamedSku[]> {
  const byName = parseSort(filter.sort).column === "name";
  const { ownText, productName } = await searchHalves(db, shopId, filter.q);
  const view = inView(shopId, filter.view, filter.location);
  const wanted = inventoryWhere(shopId, filter);
  // In name order whole products are the candidates, which lets MySQL walk their index and stop early.
  const candidate = byName ? skus.productId : skus.key;
  const order = sql.join(byName ? leadingOrder(filter.sort) : inventoryOrder(filter.sort, filter.location), sql`, `);

  async function firstCandidates(from: SQL, where: SQL | undefined, limit = ROWS): Promise<string[]> {
    // With the usual buffer, MySQL sorts by a location's units on disk.
    const query = sql`SELECT /*+ SET_VAR(sort_buffer_size = 16M) */ ${candidate} AS id FROM ${from} WHERE ${and(where, after)} ORDER BY ${order} LIMIT ${limit}`;
    const [rows] = await db.execute(query);
    return (rows as unknown as { id: Buffer }[]).map(({ id }) => id.toString());
  }

  async function pageAmong(ids: string[]): Promise<NamedSku[]> {
    if (ids.length === 0) return [];
    return selectSkus(db, byName ? "by_product" : "PRIMARY")
      .where(and(inArray(candidate, [...new Set(ids)]), wanted, after))
      .orderBy(...inventoryOrder(filter.sort, filter.location))
      .limit(ROWS);
  }

  const lookRows = ownText || (byName && filter.view !== "all") ? FIRST_LOOK_ROWS : ROWS;
  const leading = await (byName
    ? firstCandidates(FROM.productsFirst, filter.view === "all" ? view : eq(products.shopId, shopId), lookRows)
    : firstCandidates(FROM.skus, view, lookRows));
  const page = await pageAmong(leading);
  if (page.length === ROWS || leading.length < lookRows) return page;

  // Starting from products, a search that matches most of them would join them all to find the few in this view.
  const narrow = byName && productName && filter.view !== "all" && (await keysIfFew(db, view));
  if (narrow) {
    const inNarrow = and(inList(skus.key, narrow), wanted);
    return narrow.length > 0 ? pageAmong(await firstCandidates(FROM.skusFirst, inNarrow)) : [];
  }
  const matches = await Promise.all([
    firstCandidates(byName || ownText ? FROM.skusFirst : FROM.skus, and(ownText, wanted)),
    productName ? firstCandidates(FROM.productsFirst, and(productName, wanted)) : [],
  ]);
  return pageAmong(matches.flat());
}

async function keysIfFew(db: Database, view: SQL): Promise<string[] | undefined> {
  const query = db.select({ key: skus.key }).from(skus, { forceIndex: "PRIMARY" }).where(view);
  const rows = await plainRows<[Buffer]>(db, query.limit(NARROW_VIEW_ROWS + 1));
  return rows.length <= NARROW_VIEW_ROWS ? rows.map(([key]) => key.toString()) : undefined;
}
