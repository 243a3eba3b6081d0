import { and, eq } from "drizzle-orm";
import { formatExpiry, type Order, unpackLine } from "../stock/order";
import type { Database } from "./database";
import { orders } from "./schema/orders";

export type OrderRow = typeof orders.$inferSelect;

export async function findOrder(db: Database, shopId: number, id: string): Promise<OrderRow | undefined> {
  const [row] = await db
    .select()
    .from(orders)
    .where(and(eq(orders.shopId, shopId), eq(orders.id, id)));
  return row;
}

export function skuKeysOf(row: OrderRow): string[] {
  return row.lines.map(([key]) => key);
}

export function orderOf(row: OrderRow, skus: Map<string, { code: string }>): Order {
  return {
    id: row.id,
    status: row.status,
    expiresAt: formatExpiry(row.expiresAtMs),
    buyer: row.buyer,
    sale: row.saleId,
    lines: row.lines.map((line) => unpackLine(line, skus.get(line[0])?.code ?? line[0])),
  };
}
