import { and, eq, inArray, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { findOrder, rowsOfSteps } from "../../db/queries/orders/orders";
import { ledger } from "../../db/schema/ledger";
import type { Caller, OrderUndo } from "../../engine/types";
import { Id } from "../../stock/commands";
import type { OrderResult, Result } from "../../stock/results";
import { OfOrder } from "../../stock/views/orders";
import { Partly } from "../../stock/views/undo";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { TRADE } from "../orders/commands";
import { readOrder } from "../orders/read-order";
import { withShortOrders } from "../orders/short-orders";
import { withOrdersWaitingAgain } from "../orders/wait-again";
import { defineWrite } from "../use-case";
import { countSteps, type Leg, legsLeft, refusalOfLegs, TrialStock } from "./legs";

const UNDOING = { shipment: ["ship", "unship"], return: ["return", "unreturn"] } as const;

interface Asked {
  orderId: string;
  what: keyof typeof UNDOING;
  id: string;
  partly?: boolean;
}

export const undoShipment = defineWrite(
  { input: OfOrder.extend({ shipmentId: Id }), ...TRADE },
  (context, caller, { orderId, shipmentId: id }): Promise<OrderResult> =>
    undo(context, caller, { orderId, what: "shipment", id }),
);

export const undoReturn = defineWrite(
  { input: OfOrder.extend({ returnId: Id, partly: Partly }), ...TRADE },
  (context, caller, { returnId: id, ...rest }): Promise<OrderResult> =>
    undo(context, caller, { ...rest, what: "return", id }),
);

async function undo(context: Context, caller: Caller, asked: Asked): Promise<OrderResult> {
  const planned = await orUnavailable(context, () => plan(context.dbOf(caller.shop), caller.shop.id, asked));
  if (!planned.ok) return withShortOrders(context, caller, planned);
  if (planned.undo.lines.length === 0) {
    const read = await readOrder(context, caller, asked);
    return read.ok ? { ...read, replayed: true } : read;
  }
  const result = await withOrdersWaitingAgain(context, caller, planned.undo.step, () =>
    context.engine.undoOrderStep(caller, asked.orderId, planned.undo),
  );
  return result.ok ? result : withShortOrders(context, caller, result);
}

/** From the ledger, since an order keeps no list of its returns. An undo's rows bear the id of what they undo. */
export async function findLegs(
  db: Database,
  shopId: number,
  { orderId, what, id }: Asked,
): Promise<Result<{ legs: Leg[]; step: number; earlierUndos: number }>> {
  const order = await findOrder(db, shopId, orderId);
  if (!order) return { ok: false, code: "order_not_found" };
  const [done, kind] = UNDOING[what];
  const rows = await db
    .select()
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(
      and(
        sql.raw(rowsOfSteps([order])),
        eq(ledger.orderId, orderId),
        eq(ledger.reference, id),
        inArray(ledger.kind, [done, kind]),
      ),
    )
    .orderBy(ledger.seq);
  const [own, undos] = [rows.filter((row) => row.kind === done), rows.filter((row) => row.kind === kind)];
  if (!own[0]) return { ok: false, code: "not_found", what };
  return { ok: true, legs: legsLeft(own, undos), step: own[0].stepSeq, earlierUndos: countSteps(undos) };
}

async function plan(db: Database, shopId: number, asked: Asked): Promise<Result<{ undo: OrderUndo }>> {
  const found = await findLegs(db, shopId, asked);
  if (!found.ok) return found;
  const { legs, step, earlierUndos } = found;
  const fitted = asked.partly ? await new TrialStock(db, shopId).fit(legs, true) : undefined;
  const lines = (fitted ?? legs.map((leg) => ({ ...leg, possible: leg.units })))
    .filter(({ possible }) => possible > 0)
    .map(({ key, possible, from, to, mends, of }) => ({
      sku: key,
      of,
      quantity: possible,
      location: from ?? to,
      mends,
    }));
  const refusal = lines.length === 0 && fitted && refusalOfLegs(fitted);
  return refusal || { ok: true, undo: { kind: UNDOING[asked.what][1], id: asked.id, step, earlierUndos, lines } };
}
