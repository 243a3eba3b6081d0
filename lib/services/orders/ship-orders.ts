import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { ShipOrders, ShippedOrders } from "../../stock/views/orders";
import type { Context } from "../context";

/** Ships what is left of each order. One that is refused does not hold back the others. */
export async function shipOrders(
  { engine }: Context,
  caller: Caller,
  { id, orderIds }: ShipOrders,
): Promise<Result<ShippedOrders>> {
  const outcomes = await Promise.all(
    [...new Set(orderIds)].map(async (orderId) => ({
      orderId,
      result: await engine.shipOrder(caller, orderId, { id }),
    })),
  );
  const tally: ShippedOrders = { shipped: 0, refused: [], unanswered: [] };
  for (const { orderId, result } of outcomes) {
    if (result.ok) tally.shipped += 1;
    else if (result.code === "unavailable") tally.unanswered.push(orderId);
    else tally.refused.push({ orderId, refusal: result });
  }
  return { ok: true, ...tally };
}
