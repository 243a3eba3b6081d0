import { eq, sql } from "drizzle-orm";
import type { Database } from "../driver/database";
import { findFitting } from "../driver/fitting";
import { sales } from "../schema/sales";

export type SaleRow = typeof sales.$inferSelect;

/** Those of the sales, from the first, that fill a page. */
export function findSalesFitting(db: Database, shopId: number, ids: string[]): Promise<SaleRow[]> {
  const measure = { table: sales, inShop: eq(sales.shopId, shopId), id: sales.id, bytes: sql`LENGTH(${sales.record})` };
  return findFitting(db, measure, ids, ({ id }: SaleRow) => id);
}
