// Which of the ledger's rows change the units sold.
import { and, eq, inArray, not, sql } from "drizzle-orm";
import { type SeqRange, withinRanges } from "../../db/queries/ledger/times";
import { ledger } from "../../db/schema/ledger";
import { orders } from "../../db/schema/orders";
import type { Actor } from "../../stock/records/ledger";
import type { RollUpStep } from "./roll-up";

/** Units of an order, at the time of their payment. Negative where they were cancelled since. */
export interface SoldUnits {
  skuKey: string;
  /** They were sold in that. */
  bundleKey: string | null;
  atMs: number;
  units: number;
  orderId: string | null;
  /** Who paid. */
  actor: Actor;
}

/** Units that an amendment adds to a paid order have a `pay` row too, which bears the amendment's id. */
export const IS_PAYMENT = sql`(${ledger.kind} = 'pay' AND ${ledger.reference} IS NULL)`;

/**
 * Units that a paid order cancels or adds, on the day of its payment. A cancelled hold's row looks the same, so each
 * order's steps are searched for an earlier payment.
 */
export async function readChangesAfterPayment({ tx, shopId }: RollUpStep, range: SeqRange): Promise<SoldUnits[]> {
  const inShop = eq(ledger.shopId, shopId);
  const { seq, kind, skuKey, bundleKey, quantity, orderId } = ledger;
  const changes = await tx
    .select({ seq, kind, skuKey, bundleKey, quantity, orderId })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(inShop, withinRanges(seq, [range]), inArray(kind, ["cancel", "pay"]), not(IS_PAYMENT)));
  if (changes.length === 0) return [];

  const orderIds = new Set(changes.map(({ orderId }) => orderId ?? ""));
  const changedOrders = await tx
    .select({ steps: orders.steps })
    .from(orders, { forceIndex: "by_id" })
    .where(and(eq(orders.shopId, shopId), inArray(orders.id, [...orderIds])));
  const steps = changedOrders.flatMap((order) => order.steps.filter((step) => typeof step === "number"));
  const payments = await tx
    .select({ seq: ledger.seq, atMs: ledger.atMs, orderId: ledger.orderId, actor: ledger.actor })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(inShop, inArray(ledger.seq, steps), IS_PAYMENT));

  const paymentOf = new Map(payments.map((payment) => [payment.orderId, payment]));
  return changes.flatMap(({ seq, kind, quantity, ...change }) => {
    const payment = paymentOf.get(change.orderId);
    if (!payment || payment.seq > seq) return [];
    return { ...change, atMs: payment.atMs, units: kind === "pay" ? quantity : -quantity, actor: payment.actor };
  });
}
