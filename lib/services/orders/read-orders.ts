import type { Database } from "../../db/driver/database";
import { type OrderRow, orderOf, selectOn, skuKeysOf, withShipments } from "../../db/queries/orders/orders";
import { type OrderSearch, searchOrders } from "../../db/queries/orders/search";
import { nameSkus } from "../../db/queries/skus";
import type { Order } from "../../stock/records/order";
import type { Result } from "../../stock/results";
import type { OrdersQuery } from "../../stock/views/orders";
import { type Page, pageBySeq, resumeAt } from "../page";
import { defineRead } from "../use-case";

/** About a tenth of a second, without words to search for. */
export const FILTERED_AT_ONCE = 50_000;

/** With their rows, and the names of their SKUs by key. */
type OrderPage = Page<Order> & { rows: OrderRow[]; skus: Map<string, { code: string; name: string }> };

/** A page of whole orders. */
export const readOrders = defineRead(
  { key: "read", mayBeLarge: true },
  async (context, { shop }, { limit, ...query }: OrdersQuery & { limit: number }): Promise<Result<OrderPage>> => ({
    ok: true,
    ...(await readOrderPage(context.dbOf(shop), shop.id, { ...query, waitingToo: true }, limit)),
  }),
);

export async function readOrderPage(
  db: Database,
  shopId: number,
  query: OrderSearch,
  limit: number,
): Promise<OrderPage> {
  const found = await searchOrders(db, shopId, query, limit, FILTERED_AT_ONCE);
  const { items, nextCursor } = resumeAt(found.stoppedAt, pageBySeq(found), limit);
  const [rows, skus] = await Promise.all([
    withShipments(items, selectOn(db)),
    nameSkus(db, shopId, [...new Set(items.flatMap(skuKeysOf))]),
  ]);
  return { items: rows.map((row) => orderOf(row, skus)), nextCursor, rows, skus };
}
