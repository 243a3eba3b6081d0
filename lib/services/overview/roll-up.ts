// Moves a shop's sales from its ledger into the `sold` tables. A step is one transaction, so each row counts once.
import { and, eq, inArray, lt, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { Database } from "../../db/driver/database";
import { insertRows } from "../../db/driver/rows";
import { firstSeqSince } from "../../db/queries/ledger/times";
import { skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { skuPace, soldBySlot, soldBySlotAndSku, soldCursors } from "../../db/schema/sold";
import { DAY_MS } from "../../stock/limits";
import { CHART_DAYS, PACE_DAYS, SLOT_MS, slotAt } from "../../stock/views/overview";
import { readStretch, type SoldChange } from "./ledger-sales";

/** Small enough that orders on the same server barely wait for a step. */
const STEP_ROWS = 4_000;
const ADD_UNITS = { adding: ["units"] } as const;

/** A day more than is shown, since a viewer's first day may have begun earlier or have had 25 hours. */
export function firstChartSlot(nowMs: number): number {
  return slotAt(nowMs - (CHART_DAYS + 1) * DAY_MS);
}

export async function rollUp(db: Database, shopId: number, stepRows = STEP_ROWS): Promise<void> {
  await skipOldHistory(db, shopId);
  for (let more = true; more; ) {
    more = await db.transaction((tx) => step(tx, shopId, stepRows), { isolationLevel: "read committed" });
  }
}

/** Makes the shop's cursor if need be, and moves it past rows that are too old to be shown. */
async function skipOldHistory(db: Database, shopId: number): Promise<void> {
  const fromMs = firstChartSlot(Date.now()) * SLOT_MS;
  const [cursor] = await db.select().from(soldCursors).where(eq(soldCursors.shopId, shopId));
  if (cursor && cursor.caughtUpAtMs >= fromMs) return;
  const lastSeq = Math.max((await firstSeqSince(db, shopId, fromMs)) - 1, 0);
  await db
    .insert(soldCursors)
    .values({ shopId, lastSeq })
    .onDuplicateKeyUpdate({ set: { lastSeq: sql`GREATEST(${soldCursors.lastSeq}, ${lastSeq})` } });
}

/** Answers whether there may be more to do. */
async function step(tx: MySql2Database, shopId: number, stepRows: number): Promise<boolean> {
  const ofShop = eq(soldCursors.shopId, shopId);
  const [cursor] = await tx.select().from(soldCursors).where(ofShop).for("update");
  const nowMs = Date.now();
  const firstPaceSlot = slotAt(nowMs - PACE_DAYS * DAY_MS);
  const { changes, lastSeq, full } = await readStretch(tx, shopId, cursor?.lastSeq ?? 0, stepRows);
  const sold = changes.filter(({ units }) => units !== 0);
  const recent = sold.filter(({ slot }) => slot >= firstPaceSlot);
  const aged = await takeAgedSlots(tx, shopId, firstPaceSlot, stepRows);

  const slotRows = [...totalsBy(sold, "slot")].map(([slot, units]) => ({ shopId, slot, units }));
  const skuRows = recent.map(({ slot, skuKey, units }) => ({ shopId, slot, skuKey, units }));
  await write(tx, [
    ...insertRows(soldBySlot, slotRows, ADD_UNITS),
    ...insertRows(soldBySlotAndSku, skuRows, ADD_UNITS),
  ]);
  await tx.delete(soldBySlot).where(and(eq(soldBySlot.shopId, shopId), lt(soldBySlot.slot, firstChartSlot(nowMs))));

  const paceChanges = totalsBy([...recent, ...aged], "skuKey");
  await updatePace(tx, shopId, paceChanges, [...new Set(changes.map(({ skuKey }) => skuKey))]);

  const more = full || aged.length === stepRows;
  await tx
    .update(soldCursors)
    .set(more ? { lastSeq } : { lastSeq, caughtUpAtMs: nowMs })
    .where(ofShop);
  return more;
}

/** Deletes them, and gives the changes that take them off their SKUs' pace. */
async function takeAgedSlots(
  tx: MySql2Database,
  shopId: number,
  firstSlot: number,
  maxRows: number,
): Promise<SoldChange[]> {
  const table = soldBySlotAndSku;
  const aged = and(eq(table.shopId, shopId), lt(table.slot, firstSlot));
  const rows = await tx.select().from(table).where(aged).orderBy(table.slot, table.skuKey).limit(maxRows);
  if (rows.length > 0) await tx.delete(table).where(aged).orderBy(table.slot, table.skuKey).limit(maxRows);
  return rows.map((row) => ({ ...row, units: -row.units }));
}

/** Reads first and writes afterwards: a write that joined `skus` would lock rows that orders need. */
async function updatePace(
  tx: MySql2Database,
  shopId: number,
  unitChanges: Map<string, number>,
  movedKeys: string[],
): Promise<void> {
  const ofShop = eq(skuPace.shopId, shopId);
  const alreadySelling = await tx
    .select({ key: skuPace.skuKey })
    .from(skuPace, { forceIndex: "PRIMARY" })
    .where(and(ofShop, inArray(skuPace.skuKey, movedKeys)));
  const keys = new Set([...unitChanges.keys(), ...alreadySelling.map(({ key }) => key)]);
  if (keys.size === 0) return;

  const current = await tx
    .select({ key: skus.key, available: skus.available, archived: skus.archived, listedAtMs: ledger.atMs })
    .from(skus, { forceIndex: "PRIMARY" })
    .leftJoin(ledger, and(eq(ledger.shopId, skus.shopId), eq(ledger.seq, skus.firstSeq)), { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), inArray(skus.key, [...keys])));
  const rows = current.map(({ key, available, archived, listedAtMs }) => ({
    shopId,
    skuKey: key,
    units: unitChanges.get(key) ?? 0,
    available: archived ? null : available,
    listedAtMs: listedAtMs ?? 0,
  }));
  await write(tx, insertRows(skuPace, rows, { ...ADD_UNITS, replacing: ["available", "listedAtMs"] }));
  await tx.delete(skuPace).where(and(ofShop, eq(skuPace.units, 0)));
}

function totalsBy<Key extends "slot" | "skuKey">(changes: SoldChange[], key: Key): Map<SoldChange[Key], number> {
  const totals = new Map<SoldChange[Key], number>();
  for (const change of changes) totals.set(change[key], (totals.get(change[key]) ?? 0) + change.units);
  return totals;
}

async function write(tx: MySql2Database, statements: string[]): Promise<void> {
  for (const statement of statements) await tx.execute(sql.raw(statement));
}
