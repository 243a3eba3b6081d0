import PQueue from "p-queue";
import { findOrderSeqs, findOrdersFitting } from "../../db/queries/orders/orders";
import { resolveKeys } from "../../db/queries/sku-names";
import type { Caller } from "../../engine/types";
import { MAX_ID_CHARACTERS } from "../../stock/limits";
import { type LineProblem, type OrderResult, type Refusal, type Result, UNAVAILABLE } from "../../stock/results";
import { type OrderSummary, ShipOrders, type ShippedOrders, unitsInStatus } from "../../stock/views/orders";
import { groupBy } from "../../util/group-by";
import { fingerprintOf } from "../../util/ids";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { shipOrder } from "./commands";
import { summarise } from "./summarise";

/** Enough to fill the engine's batches, and few enough that long orders are all answered in time. */
const ORDERS_AT_ONCE = 32;

/**
 * Ships in as many parts as it takes, where the units lie at too many locations for one. Each part has an id that
 * follows from the first's, and records how many SKUs it left. So sent again, it replays them and goes on.
 */
export const shipInParts = defineWrite(
  { input: shipOrder.input, role: "staff" },
  async (context, caller, { orderId, shipment }): Promise<OrderResult> => {
    const { engine } = context;
    for (let [part, lines] = [1, shipment.lines]; ; part += 1) {
      const id = part === 1 ? shipment.id : partId(shipment.id, part);
      // Without lines, a later part would also ship what was added since the one before, which raised the version by one.
      const expectedVersion =
        shipment.expectedVersion && (part === 1 || !lines) ? shipment.expectedVersion + part - 1 : undefined;
      const result = await engine.shipOrder(caller, orderId, { ...shipment, id, lines, expectedVersion, partly: true });
      const left = result.ok && result.order.shipments.find((each) => each.id === id)?.skusLeft;
      if (!left) return result;
      if (!lines) continue;
      const rest = await linesOfLastSkus(context, caller, lines, left);
      if (!rest.ok) return rest;
      lines = rest.lines;
    }
  },
);

/** Two codes may be one SKU, and a bundle counts as one with its parts. */
function linesOfLastSkus<Line extends { sku: string; bundle?: string }>(
  context: Context,
  { shop }: Caller,
  lines: Line[],
  count: number,
): Promise<Result<{ lines: Line[] }>> {
  const orderedAs = ({ sku, bundle }: Line): string => bundle ?? sku;
  return orUnavailable<{ lines: Line[] }>(context, async () => {
    const keyOf = await resolveKeys(context.dbOf(shop), shop.id, lines.map(orderedAs));
    return { ok: true, lines: [...groupBy(lines, (line) => keyOf(orderedAs(line))).values()].slice(-count).flat() };
  });
}

function partId(first: string, part: number): string {
  const id = `${first}/${part}`;
  return id.length <= MAX_ID_CHARACTERS ? id : `${fingerprintOf(first)}/${part}`;
}

/** Ships what is left of each order that is still as it was seen. One that is refused does not hold back the others. */
export const shipOrders = defineWrite(
  { input: ShipOrders, role: "staff" },
  async (context, caller, { id, orders }): Promise<Result<ShippedOrders>> => {
    let isAway = false;
    // Only the refusal is kept, as a thousand long orders would not fit in memory.
    const outcomes = await new PQueue({ concurrency: ORDERS_AT_ONCE }).addAll(
      [...new Map(orders.map(({ orderId, expectedVersion }) => [orderId, { id, expectedVersion }]))].map(
        ([orderId, shipment]) =>
          async () => {
            const result = isAway ? UNAVAILABLE : await shipInParts(context, caller, { orderId, shipment });
            isAway ||= !result.ok && result.code === "unavailable";
            return { orderId, refusal: result.ok ? undefined : withoutLines(result) };
          },
      ),
    );
    const stale = outcomes.flatMap(({ orderId, refusal }) => (refusal?.code === "stale_order" ? orderId : []));
    const now = await readAsTheyAre(context, caller, stale);
    const tally: ShippedOrders = { shipped: 0, changed: [], refused: [], unanswered: [] };
    for (const { orderId, refusal } of outcomes) {
      const order = now.get(orderId);
      if (!refusal) tally.shipped += 1;
      else if (order?.totals.waiting) tally.refused.push({ orderId, refusal: refusalToShip(order) });
      else if (order?.status === "paid") tally.changed.push(order);
      else if (order?.status === "shipped")
        tally.refused.push({ orderId, refusal: { ok: false, code: "order_closed" } });
      else if (refusal.code === "unavailable") tally.unanswered.push(orderId);
      else tally.refused.push({ orderId, refusal });
    }
    return { ok: true, ...tally };
  },
);

/** By id: as many as fit in one answer, and none while MySQL is away, since the others have shipped all the same. */
async function readAsTheyAre(context: Context, { shop }: Caller, ids: string[]): Promise<Map<string, OrderSummary>> {
  if (ids.length === 0) return new Map();
  const db = context.dbOf(shop);
  const read = await orUnavailable<{ orders: OrderSummary[] }>(context, async () => {
    const rows = await findOrdersFitting(db, shop.id, [...(await findOrderSeqs(db, shop.id, ids)).values()]);
    const listed = rows.map((row) => ({ row, at: new Date(row.createdAtMs).toISOString() }));
    return { ok: true, orders: await summarise(db, shop.id, listed, { unitsOf: unitsInStatus }) };
  });
  return new Map(read.ok ? read.orders.map((order) => [order.id, order]) : []);
}

/** As the engine would refuse an order that waits, were it sent as it is now. */
function refusalToShip(order: OrderSummary): Refusal {
  const lines = order.lines.flatMap(({ sku, units, waiting }): LineProblem | [] =>
    waiting ? { sku, code: "order_waiting", requested: units, waiting, left: units - waiting } : [],
  );
  return { ok: false, code: "order_waiting", lines };
}

/** An order that has shipped already is refused for each of its lines alike. */
function withoutLines(refusal: Refusal): Refusal {
  return refusal.code === "exceeds_order" ? { ok: false, code: "order_closed" } : refusal;
}
