// Reads a stretch of the ledger as changes to the units sold.
import { and, between, eq, gt, inArray, max, not, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { ledger } from "../../db/schema/ledger";
import { orders } from "../../db/schema/orders";
import type { Actor } from "../../stock/records/ledger";
import { SLOT_MS, slotAt } from "../../stock/views/overview";

export interface SoldChange {
  skuKey: string;
  slot: number;
  units: number;
}

/** Units of an order, at the time of their payment. Negative where they were cancelled since. */
export interface SoldUnits {
  skuKey: string;
  atMs: number;
  units: number;
  orderId: string | null;
  /** Who paid. */
  actor: Actor;
}

export interface LedgerStretch {
  /** Every SKU that moved has one, of 0 units if it sold nothing. */
  changes: SoldChange[];
  lastSeq: number;
  /** More rows may follow. */
  full: boolean;
}

/** Units that an amendment adds to a paid order have a `pay` row too, which bears the amendment's id. */
export const IS_PAYMENT = sql`(${ledger.kind} = 'pay' AND ${ledger.reference} IS NULL)`;

export async function readStretch(
  db: MySql2Database,
  shopId: number,
  afterSeq: number,
  maxRows: number,
): Promise<LedgerStretch> {
  const rows = db
    .select({
      seq: ledger.seq,
      skuKey: ledger.skuKey,
      slot: sql`${ledger.atMs} DIV ${SLOT_MS}`.as("slot"),
      paid: sql`IF(${IS_PAYMENT}, ${ledger.quantity}, 0)`.as("paid"),
    })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(eq(ledger.shopId, shopId), gt(ledger.seq, afterSeq)))
    .orderBy(ledger.seq)
    .limit(maxRows)
    .as("stretch");
  // Grouped by MySQL, so that a flash sale's thousands of rows reach this process as one.
  const groups = await db
    .select({
      skuKey: rows.skuKey,
      slot: sql`${rows.slot}`.mapWith(Number),
      units: sql`SUM(${rows.paid})`.mapWith(Number),
      rowCount: sql`COUNT(*)`.mapWith(Number),
      lastSeq: max(rows.seq),
    })
    .from(rows)
    .groupBy(rows.skuKey, sql`${rows.slot}`);

  const lastSeq = Math.max(afterSeq, ...groups.map((group) => Number(group.lastSeq)));
  const full = groups.reduce((total, { rowCount }) => total + rowCount, 0) === maxRows;
  const afterwards = groups.length > 0 ? await readChangesAfterPayment(db, shopId, afterSeq + 1, lastSeq) : [];
  const changes = afterwards.map(({ skuKey, atMs, units }) => ({ skuKey, slot: slotAt(atMs), units }));
  return { changes: [...groups, ...changes], lastSeq, full };
}

/**
 * Units that a paid order cancels or adds, on the day of its payment. A cancelled hold's row looks the same, so each
 * order's steps are searched for an earlier payment.
 */
export async function readChangesAfterPayment(
  db: MySql2Database,
  shopId: number,
  firstSeq: number,
  lastSeq: number,
): Promise<SoldUnits[]> {
  const inShop = eq(ledger.shopId, shopId);
  const { seq, kind, skuKey, quantity, orderId } = ledger;
  const changes = await db
    .select({ seq, kind, skuKey, quantity, orderId })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(inShop, between(seq, firstSeq, lastSeq), inArray(kind, ["cancel", "pay"]), not(IS_PAYMENT)));
  if (changes.length === 0) return [];

  const orderIds = new Set(changes.map(({ orderId }) => orderId ?? ""));
  const changedOrders = await db
    .select({ steps: orders.steps })
    .from(orders, { forceIndex: "by_id" })
    .where(and(eq(orders.shopId, shopId), inArray(orders.id, [...orderIds])));
  const steps = changedOrders.flatMap((order) => order.steps.filter((step) => typeof step === "number"));
  const payments = await db
    .select({ seq: ledger.seq, atMs: ledger.atMs, orderId: ledger.orderId, actor: ledger.actor })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(inShop, inArray(ledger.seq, steps), IS_PAYMENT));

  const paymentOf = new Map(payments.map((payment) => [payment.orderId, payment]));
  return changes.flatMap(({ seq, kind, skuKey, quantity, orderId }) => {
    const payment = paymentOf.get(orderId);
    if (!payment || payment.seq > seq) return [];
    return { skuKey, atMs: payment.atMs, units: kind === "pay" ? quantity : -quantity, orderId, actor: payment.actor };
  });
}
