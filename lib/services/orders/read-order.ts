import { findOrder, orderOf, skuKeysOf } from "../../db/orders";
import { nameSkus } from "../../db/skus";
import type { Caller } from "../../engine/types";
import type { Order } from "../../stock/order";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

/** From MySQL, which has every answered write and, unlike Redis, every old order. */
export function readOrder(
  context: Context,
  { shop }: Caller,
  { orderId }: { orderId: string },
): Promise<Result<{ order: Order }>> {
  const { db } = context;
  return orUnavailable<{ order: Order }>(context, async () => {
    const row = await findOrder(db, shop.id, orderId);
    if (!row) return { ok: false, code: "order_not_found" };
    return { ok: true, order: orderOf(row, await nameSkus(db, shop.id, skuKeysOf(row))) };
  });
}
