import { and, eq, inArray, type SQL } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import { skuKey } from "../stock/sku";
import type { Database } from "./database";
import { products, skus } from "./schema/catalogue";

export type SkuRow = typeof skus.$inferSelect;

/** Finds an archived SKU too. */
export async function findSku(db: Database, shopId: number, code: string): Promise<SkuRow | undefined> {
  const [row] = await db
    .select()
    .from(skus)
    .where(and(eq(skus.shopId, shopId), eq(skus.key, skuKey(code))));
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
  const rows = await db
    .select({ key: skus.key, code: skus.code, own: skus.name, product: products.name })
    .from(skus)
    .leftJoin(products, and(eq(products.shopId, skus.shopId), eq(products.id, skus.productId)))
    .where(and(eq(skus.shopId, shopId), inArray(skus.key, keys)));
  return new Map(
    rows.map(({ key, code, own, product }) => [key, { code, name: [product, own].filter(Boolean).join(" · ") }]),
  );
}
