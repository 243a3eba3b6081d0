import PQueue from "p-queue";
import type { Caller } from "../../engine/types";
import type { Shipment } from "../../stock/commands";
import { MAX_ID_CHARACTERS } from "../../stock/limits";
import { type OrderResult, type Refusal, type Result, UNAVAILABLE } from "../../stock/results";
import { skuKey } from "../../stock/sku";
import type { ShipOrders, ShippedOrders } from "../../stock/views/orders";
import { groupBy } from "../../util/group-by";
import { fingerprintOf } from "../../util/ids";
import type { Context } from "../context";

/** Enough to fill the engine's batches, and few enough that long orders are all answered in time. */
const ORDERS_AT_ONCE = 32;

/**
 * Ships in as many parts as it takes, where the units lie at too many locations for one. Each part has an id that
 * follows from the first's, and records how many SKUs it left. So sent again, it replays them and goes on.
 */
export async function shipInParts(
  { engine }: Context,
  caller: Caller,
  { orderId, shipment }: { orderId: string; shipment: Shipment },
): Promise<OrderResult> {
  const bySku = [...groupBy(shipment.lines ?? [], ({ sku }) => skuKey(sku)).values()];
  for (let [part, lines] = [1, shipment.lines]; ; part += 1) {
    const id = part === 1 ? shipment.id : partId(shipment.id, part);
    const result = await engine.shipOrder(caller, orderId, { ...shipment, id, lines, partly: true });
    const left = result.ok && result.order.shipments.find((each) => each.id === id)?.skusLeft;
    if (!left) return result;
    lines &&= bySku.slice(-left).flat();
  }
}

function partId(first: string, part: number): string {
  const id = `${first}/${part}`;
  return id.length <= MAX_ID_CHARACTERS ? id : `${fingerprintOf(first)}/${part}`;
}

/** Ships what is left of each order. One that is refused does not hold back the others. */
export async function shipOrders(
  context: Context,
  caller: Caller,
  { id, orderIds }: ShipOrders,
): Promise<Result<ShippedOrders>> {
  let isAway = false;
  // Only the refusal is kept, as a thousand long orders would not fit in memory.
  const outcomes = await new PQueue({ concurrency: ORDERS_AT_ONCE }).addAll(
    [...new Set(orderIds)].map((orderId) => async () => {
      const result = isAway ? UNAVAILABLE : await shipInParts(context, caller, { orderId, shipment: { id } });
      isAway ||= !result.ok && result.code === "unavailable";
      return { orderId, refusal: result.ok ? undefined : withOneLine(result) };
    }),
  );
  const tally: ShippedOrders = { shipped: 0, refused: [], unanswered: [] };
  for (const { orderId, refusal } of outcomes) {
    if (!refusal) tally.shipped += 1;
    else if (refusal.code === "unavailable") tally.unanswered.push(orderId);
    else tally.refused.push({ orderId, refusal });
  }
  return { ok: true, ...tally };
}

/** An order that has shipped already is refused for each of its lines alike. */
function withOneLine(refusal: Refusal): Refusal {
  return refusal.code === "exceeds_order" ? { ...refusal, lines: refusal.lines.slice(0, 1) } : refusal;
}
