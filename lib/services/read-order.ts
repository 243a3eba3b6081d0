import { and, eq, inArray } from "drizzle-orm";
import { skus } from "../db/schema/catalogue";
import { orders } from "../db/schema/orders";
import type { Caller } from "../engine/types";
import { formatExpiry, type Order, unpackLine } from "../stock/order";
import type { Result } from "../stock/results";
import type { Context } from "./context";
import { orUnavailable } from "./or-unavailable";

/** From MySQL, which has every answered write and, unlike Redis, every old order. */
export function readOrder(
  context: Context,
  { shop }: Caller,
  { orderId }: { orderId: string },
): Promise<Result<{ order: Order }>> {
  const { db } = context;
  return orUnavailable<{ order: Order }>(context, async () => {
    const [row] = await db
      .select()
      .from(orders)
      .where(and(eq(orders.shopId, shop.id), eq(orders.id, orderId)));
    if (!row) return { ok: false, code: "order_not_found" };
    const keys = row.lines.map(([key]) => key);
    const named = await db
      .select({ key: skus.key, code: skus.code })
      .from(skus)
      .where(and(eq(skus.shopId, shop.id), inArray(skus.key, keys)));
    const codes = new Map(named.map(({ key, code }) => [key, code]));
    const order = {
      id: row.id,
      status: row.status,
      expiresAt: formatExpiry(row.expiresAtMs),
      buyer: row.buyer,
      sale: row.saleId,
      lines: row.lines.map((line) => unpackLine(line, codes.get(line[0]) ?? line[0])),
    };
    return { ok: true, order };
  });
}
