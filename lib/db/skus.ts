import { and, eq, type SQL } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import { skuKey } from "../stock/sku";
import type { Database } from "./database";
import { skus } from "./schema/catalogue";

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
