import type { Database } from "../../db/database";
import { searchOrders } from "../../db/order-search";
import { orderOf, selectOn, skuKeysOf, withShipments } from "../../db/orders";
import { nameSkus } from "../../db/skus";
import type { Caller } from "../../engine/types";
import type { Order } from "../../stock/order";
import type { Result } from "../../stock/results";
import type { OrdersQuery } from "../../stock/views/orders";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { type Page, pageOf } from "../page";

/** With the names of its SKUs, by `skuKey`. */
type OrderPage = Page<Order> & { skus: Map<string, { name: string }> };

/** A page of whole orders. */
export function readOrders(
  context: Context,
  { shop }: Caller,
  { limit, ...query }: OrdersQuery & { limit: number },
): Promise<Result<OrderPage>> {
  return orUnavailable<OrderPage>(context, async () => ({
    ok: true,
    ...(await readOrderPage(context.db, shop.id, query, limit)),
  }));
}

export async function readOrderPage(
  db: Database,
  shopId: number,
  query: OrdersQuery,
  limit: number,
): Promise<OrderPage> {
  const found = await searchOrders(db, shopId, query, limit + 1);
  const { items, nextCursor } = pageOf(found.rows, limit, ({ seq }) => String(seq));
  const [rows, skus] = await Promise.all([
    withShipments(items, selectOn(db)),
    nameSkus(db, shopId, [...new Set(items.flatMap(skuKeysOf))]),
  ]);
  return { items: rows.map((row) => orderOf(row, skus)), nextCursor, skus };
}
