// The orders that wait for units, found through the SKUs' queues.
import { and, asc, count, countDistinct, desc, eq, lte, type SQL, sql } from "drizzle-orm";
import { inList } from "../../driver/bulk";
import type { Database } from "../../driver/database";
import { orders, waitingLines } from "../../schema/orders";

const UNITS = sql`COALESCE(SUM(${waitingLines.units}), 0)`.mapWith(Number);

/** Without `keys`, all the shop's. */
export function inQueues(shopId: number, keys?: string[]): SQL {
  const inShop = eq(waitingLines.shopId, shopId);
  if (!keys) return inShop;
  return keys.length > 0 ? sql`${inShop} AND ${inList(waitingLines.skuKey, keys)}` : sql`FALSE`;
}

/** A condition on an order's row. */
export function isIn(queues: SQL): SQL {
  return sql`${orders.seq} IN (SELECT ${waitingLines.seq} FROM ${waitingLines} WHERE ${queues})`;
}

/** Of the orders in `queues` whose own rows meet `where`, which must name the shop. */
export async function findWaitingSeqs(
  db: Database,
  queues: SQL,
  { where, isOldestFirst, limit }: { where: SQL | undefined; isOldestFirst: boolean; limit: number },
): Promise<number[]> {
  const queued = db.selectDistinct({ seq: waitingLines.seq }).from(waitingLines).where(queues);
  // With the queue first and sorted, only as many orders are read as fill the page.
  const [rows] = await db.execute(sql`SELECT queued.seq FROM (${queued}) AS queued
    STRAIGHT_JOIN ${orders} FORCE INDEX (PRIMARY) ON ${orders.seq} = queued.seq
    WHERE ${where} ORDER BY ${(isOldestFirst ? asc : desc)(sql`queued.seq`)} LIMIT ${limit}`);
  return (rows as unknown as { seq: number }[]).map(({ seq }) => Number(seq));
}

export async function hasWaitingOrders(db: Database, shopId: number): Promise<boolean> {
  return (await db.select({ seq: waitingLines.seq }).from(waitingLines).where(inQueues(shopId)).limit(1)).length > 0;
}

export async function countWaitingOrders(db: Database, shopId: number): Promise<{ all: number; held: number }> {
  const [{ all = 0 } = {}] = await db
    .select({ all: countDistinct(waitingLines.seq) })
    .from(waitingLines)
    .where(inQueues(shopId));
  if (all === 0) return { all, held: 0 };
  const [{ held = 0 } = {}] = await db
    .select({ held: count() })
    .from(orders, { forceIndex: "by_status" })
    .where(and(eq(orders.shopId, shopId), eq(orders.status, "held"), isIn(inQueues(shopId))));
  return { all, held };
}

export async function sumWaiting(db: Database, shopId: number, keys?: string[]): Promise<number> {
  const [row] = await db.select({ units: UNITS }).from(waitingLines).where(inQueues(shopId, keys));
  return row?.units ?? 0;
}

/** By key: the units that the order of this `seq` and all before it wait for. */
export async function findPlacesInQueues(
  db: Database,
  shopId: number,
  keys: string[],
  seq: number,
): Promise<Map<string, number>> {
  const rows = await db
    .select({ key: waitingLines.skuKey, units: UNITS })
    .from(waitingLines)
    .where(and(inQueues(shopId, keys), lte(waitingLines.seq, seq)))
    .groupBy(waitingLines.skuKey);
  return new Map(rows.map(({ key, units }) => [key, units]));
}
