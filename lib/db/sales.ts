import { and, eq, sql } from "drizzle-orm";
import { inList } from "./bulk";
import type { Database } from "./database";
import { fitting } from "./fitting";
import { sales } from "./schema/sales";

export type SaleRow = typeof sales.$inferSelect;

/** Those of the sales, from the first, that fill a page. */
export async function findSalesFitting(db: Database, shopId: number, ids: string[]): Promise<SaleRow[]> {
  if (ids.length === 0) return [];
  const inShop = eq(sales.shopId, shopId);
  const fit = await fitting(db, { table: sales, inShop, id: sales.id, bytes: sql`LENGTH(${sales.record})` }, ids);
  const rows = await db
    .select()
    .from(sales)
    .where(and(inShop, inList(sales.id, fit)));
  const byId = new Map(rows.map((row) => [row.id, row]));
  return fit.flatMap((id) => byId.get(id) ?? []);
}
