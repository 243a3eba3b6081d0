import { and, between, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { findOrderSeqs, findOrdersFitting } from "../../db/queries/orders/orders";
import { ledger } from "../../db/schema/ledger";
import { soldBySlot } from "../../db/schema/sold";
import type { ShopRef } from "../../engine/types";
import { Instant } from "../../stock/commands";
import { SeqCursor } from "../../stock/cursor";
import type { Result } from "../../stock/results";
import type { Activity } from "../../stock/views/activity";
import type { OrderList, OrderSummary } from "../../stock/views/orders";
import { slotAt } from "../../stock/views/overview";
import type { Context } from "../context";
import { readActivity } from "../history/read-activity";
import { summarise } from "../orders/summarise";
import { defineRead } from "../use-case";
import { catchUp } from "./read-sold";

/** The first and last instant of whole days in the viewer's time zone, within the overview's chart. */
export const SoldQuery = z.object({ from: Instant, to: Instant, cursor: SeqCursor.optional() });
type SoldQuery = z.output<typeof SoldQuery>;

/** The orders behind the overview's units sold, latest payment first. */
export const listSold = defineRead(
  { input: SoldQuery, role: "viewer", mayBeLarge: true },
  async (context, { shop }, query): Promise<Result<OrderList>> => {
    const db = context.dbOf(shop);
    const payments = await readPayments(context, shop, query);
    if (!payments.ok) return payments;
    const paidAt = new Map(payments.items.map(({ orderId, at }) => [orderId ?? "", at]));
    const [seqs, nextCursor, total] = await Promise.all([
      findOrderSeqs(db, shop.id, [...paidAt.keys()]),
      payments.nextCursor && startOfStep(db, shop.id, payments.nextCursor),
      sumSold(context, shop, query),
    ]);
    const unread = [...paidAt.keys()].flatMap((id) => seqs.get(id) ?? []);
    const items: OrderSummary[] = [];
    while (unread.length > 0) {
      const rows = await findOrdersFitting(db, shop.id, unread);
      unread.splice(0, rows.length || unread.length);
      const listed = rows.map((row) => ({ row, at: paidAt.get(row.id) ?? "" }));
      // Whatever a paid order has not cancelled, before its payment or since, is sold.
      items.push(
        ...(await summarise(db, shop.id, listed, { unitsOf: (_status, line) => line.quantity - line.cancelled })),
      );
    }
    return { ok: true, items, nextCursor, total };
  },
);

/** Without what amendments added, which counts with the order's own payment. */
async function readPayments(context: Context, shop: ShopRef, query: SoldQuery): Promise<Result<Activity>> {
  const page = await readActivity(context, { shop }, { ...query, kind: "pay" });
  if (!page.ok) return page;
  const items = page.items.filter(({ reference }) => reference === null);
  if (items.length === 0 && page.nextCursor) return readPayments(context, shop, { ...query, cursor: page.nextCursor });
  return { ...page, items };
}

/** A payment has several rows, and its order must not come again on the next page. */
async function startOfStep(db: Database, shopId: number, seq: string): Promise<string> {
  const [row] = await db
    .select({ stepSeq: ledger.stepSeq })
    .from(ledger)
    .where(and(eq(ledger.shopId, shopId), eq(ledger.seq, Number(seq))));
  return String(row?.stepSeq ?? seq);
}

async function sumSold(context: Context, shop: ShopRef, { from, to }: SoldQuery): Promise<number | undefined> {
  if (!(await catchUp(context, shop)).isFit) return undefined;
  const [row] = await context
    .dbOf(shop)
    .select({ units: sql`COALESCE(SUM(${soldBySlot.units}), 0)`.mapWith(Number) })
    .from(soldBySlot)
    .where(
      and(eq(soldBySlot.shopId, shop.id), between(soldBySlot.slot, slotAt(Date.parse(from)), slotAt(Date.parse(to)))),
    );
  return row?.units;
}
