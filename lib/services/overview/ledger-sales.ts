// Reads a stretch of the ledger as changes to the units sold.
import { and, between, eq, gt, inArray, max, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { ledger } from "../../db/schema/ledger";
import { orders } from "../../db/schema/orders";
import { SLOT_MS, slotAt } from "../../stock/views/overview";

export interface SoldChange {
  skuKey: string;
  slot: number;
  units: number;
}

export interface LedgerStretch {
  /** Every SKU that moved has one, of 0 units if it sold nothing. */
  changes: SoldChange[];
  lastSeq: number;
  /** More rows may follow. */
  full: boolean;
}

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
      paid: sql`IF(${ledger.kind} = 'pay', ${ledger.quantity}, 0)`.as("paid"),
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
  const cancelled = groups.length > 0 ? await readPaidCancellations(db, shopId, afterSeq + 1, lastSeq) : [];
  return { changes: [...groups, ...cancelled], lastSeq, full };
}

/** A cancelled hold's row looks the same, so each order's steps are searched for an earlier payment. */
async function readPaidCancellations(
  db: MySql2Database,
  shopId: number,
  firstSeq: number,
  lastSeq: number,
): Promise<SoldChange[]> {
  const inShop = eq(ledger.shopId, shopId);
  const cancellations = await db
    .select({ seq: ledger.seq, skuKey: ledger.skuKey, quantity: ledger.quantity, orderId: ledger.orderId })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(inShop, between(ledger.seq, firstSeq, lastSeq), eq(ledger.kind, "cancel")));
  if (cancellations.length === 0) return [];

  const orderIds = new Set(cancellations.map(({ orderId }) => orderId ?? ""));
  const cancelledOrders = await db
    .select({ steps: orders.steps })
    .from(orders, { forceIndex: "by_id" })
    .where(and(eq(orders.shopId, shopId), inArray(orders.id, [...orderIds])));
  const steps = cancelledOrders.flatMap((order) => order.steps.filter((step) => typeof step === "number"));
  const payments = await db
    .select({ seq: ledger.seq, atMs: ledger.atMs, orderId: ledger.orderId })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(inShop, inArray(ledger.seq, steps), eq(ledger.kind, "pay")));

  const paymentOf = new Map(payments.map((payment) => [payment.orderId, payment]));
  return cancellations.flatMap(({ seq, skuKey, quantity, orderId }) => {
    const payment = paymentOf.get(orderId);
    return payment && payment.seq < seq ? [{ skuKey, slot: slotAt(payment.atMs), units: -quantity }] : [];
  });
}
