import { and, eq, type SQL, sql } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import { skusAtOnce } from "../../stock/records/location";
import { fullNameOf } from "../../stock/records/sku";
import { inChunks } from "../../util/in-chunks";
import { inList, plainRows } from "../driver/bulk";
import type { Database } from "../driver/database";
import { fitting } from "../driver/fitting";
import { selection } from "../driver/rows";
import { products, skus } from "../schema/catalogue";
import { findLocations } from "./locations";
import { resolveKey } from "./sku-names";

export type SkuRow = typeof skus.$inferSelect;

const ROW = selection(skus);
/** However many locations they are at. */
const FEW_SKUS = 25;

/** By its code or an alias. Finds an archived SKU too. */
export async function findSku(db: Database, shopId: number, code: string): Promise<SkuRow | undefined> {
  const [row] = await db
    .select()
    .from(skus)
    .where(and(eq(skus.shopId, shopId), eq(skus.key, await resolveKey(db, shopId, code))));
  return row;
}

/** The condition that joins `skus` to a table that names a SKU. */
export function skuOf(table: { shopId: AnyMySqlColumn; skuKey: AnyMySqlColumn }): SQL | undefined {
  return and(eq(skus.shopId, table.shopId), eq(skus.key, table.skuKey));
}

/** By `skuKey`. `name` is the product's, followed by the SKU's own if it has one. */
export async function nameSkus(
  db: Database,
  shopId: number,
  keys: string[],
): Promise<Map<string, { code: string; name: string }>> {
  const named = new Map<string, { code: string; name: string }>();
  for (const some of inChunks(keys)) {
    const query = db
      .select({ key: skus.key, code: skus.code, own: skus.name, product: products.name })
      .from(skus, { forceIndex: "PRIMARY" })
      .leftJoin(products, and(eq(products.shopId, skus.shopId), eq(products.id, skus.productId)))
      .where(and(eq(skus.shopId, shopId), inList(skus.key, some)));
    for (const [key, code, own, product] of await plainRows<[Buffer, string, string, string | null]>(db, query))
      named.set(`${key}`, { code, name: fullNameOf({ productName: product, name: own }) });
  }
  return named;
}

/** In the order of `keys`, without the unknown ones. */
export async function findSkuRows(db: Database, shopId: number, keys: string[]): Promise<SkuRow[]> {
  if (keys.length === 0) return [];
  const query = db
    .select()
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), inList(skus.key, keys)));
  const rows = (await plainRows(db, query)).map((values) => ROW.parse(values));
  const byKey = new Map(rows.map((row) => [row.key, row]));
  return keys.flatMap((key) => byKey.get(key) ?? []);
}

/** Those of the keys, from the first, whose SKUs fill `maxBytes` with their levels and bins. */
export async function fittingSkus(db: Database, shopId: number, keys: string[], maxBytes?: number): Promise<string[]> {
  if (keys.length <= (await countAtOnce(db, shopId, keys.length))) return keys;
  // Drizzle leaves out the tables' names in a query of one table.
  const bins = sql.raw(
    "SELECT COUNT(bin) FROM sku_places p WHERE p.shop_id = skus.shop_id AND p.sku_key = skus.sku_key",
  );
  const bytes = sql`500 + 3 * COALESCE(LENGTH(${skus.levels}), 0) + 100 * (${bins})`;
  return fitting(db, { table: skus, inShop: eq(skus.shopId, shopId), id: skus.key, bytes }, keys, maxBytes);
}

/** How many of so many SKUs may be read at once with their levels or bins. */
export async function countAtOnce(db: Database, shopId: number, count: number): Promise<number> {
  return count <= FEW_SKUS ? FEW_SKUS : skusAtOnce(await findLocations(db, shopId), count);
}

/** The keys in slices of that many. */
export async function skuSlices(db: Database, shopId: number, keys: string[]): Promise<Iterable<string[]>> {
  return inChunks(keys, await countAtOnce(db, shopId, keys.length));
}
