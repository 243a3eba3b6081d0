// The Overview's totals: units sold by slot for the chart, and by SKU for the rankings.
import { and, eq, inArray, lt, sql } from "drizzle-orm";
import { insertRows } from "../../db/driver/rows";
import { type SeqRange, withinRanges } from "../../db/queries/ledger/times";
import { skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { skuPace, soldBySlot, soldBySlotAndSku, soldCursors } from "../../db/schema/sold";
import { DAY_MS } from "../../stock/limits";
import { CHART_DAYS, PACE_DAYS, SLOT_MS, slotAt } from "../../stock/views/overview";
import { IS_PAYMENT, readChangesAfterPayment } from "./payments";
import { type RollUp, type RollUpStep, runAll } from "./roll-up";

const ADD_UNITS = { adding: ["units"] } as const;

interface SoldChange {
  skuKey: string;
  slot: number;
  units: number;
}

/** A day more than is shown, since a viewer's first day may have begun earlier or have had 25 hours. */
export function firstChartSlot(nowMs: number): number {
  return slotAt(nowMs - (CHART_DAYS + 1) * DAY_MS);
}

function firstPaceSlot(nowMs: number): number {
  return slotAt(nowMs - PACE_DAYS * DAY_MS);
}

export const SOLD: RollUp = {
  cursors: soldCursors,
  oldestMs: (nowMs) => firstChartSlot(nowMs) * SLOT_MS,

  async add(step, range) {
    const { tx, shopId, nowMs } = step;
    const changes = await readChanges(step, range);
    const sold = changes.filter(({ slot, units }) => units !== 0 && slot >= firstChartSlot(nowMs));
    const recent = sold.filter(({ slot }) => slot >= firstPaceSlot(nowMs));
    const slotRows = [...totalsBy(sold, "slot")].map(([slot, units]) => ({ shopId, slot, units }));
    const skuRows = recent.map((change) => ({ shopId, ...change }));
    await runAll(tx, [
      ...insertRows(soldBySlot, slotRows, ADD_UNITS),
      ...insertRows(soldBySlotAndSku, skuRows, ADD_UNITS),
    ]);
    await updatePace(step, recent, [...new Set(changes.map(({ skuKey }) => skuKey))]);
  },

  async forget(step) {
    const { tx, shopId, nowMs, maxRows } = step;
    await tx.delete(soldBySlot).where(and(eq(soldBySlot.shopId, shopId), lt(soldBySlot.slot, firstChartSlot(nowMs))));
    const table = soldBySlotAndSku;
    const aged = and(eq(table.shopId, shopId), lt(table.slot, firstPaceSlot(nowMs)));
    const rows = await tx.select().from(table).where(aged).orderBy(table.slot, table.skuKey).limit(maxRows);
    if (rows.length === 0) return false;
    await tx.delete(table).where(aged).orderBy(table.slot, table.skuKey).limit(maxRows);
    const takenOff = rows.map((row) => ({ ...row, units: -row.units }));
    await updatePace(step, takenOff, []);
    return rows.length === maxRows;
  },
};

/** Every SKU that moved has one, of 0 units if it sold nothing. */
async function readChanges(step: RollUpStep, range: SeqRange): Promise<SoldChange[]> {
  // Grouped by MySQL, so that a flash sale's thousands of rows reach this process as one.
  const paid = await step.tx
    .select({
      skuKey: ledger.skuKey,
      slot: sql`${ledger.atMs} DIV ${SLOT_MS}`.mapWith(Number).as("slot"),
      units: sql`SUM(IF(${IS_PAYMENT}, ${ledger.quantity}, 0))`.mapWith(Number),
    })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(eq(ledger.shopId, step.shopId), withinRanges(ledger.seq, [range])))
    .groupBy(({ skuKey, slot }) => [skuKey, slot]);
  const afterwards = await readChangesAfterPayment(step, range);
  return [...paid, ...afterwards.map(({ skuKey, atMs, units }) => ({ skuKey, slot: slotAt(atMs), units }))];
}

/** Reads first and writes afterwards: a write that joined `skus` would lock rows that orders need. */
async function updatePace({ tx, shopId }: RollUpStep, changes: SoldChange[], movedKeys: string[]): Promise<void> {
  const unitChanges = totalsBy(changes, "skuKey");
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
  await runAll(tx, insertRows(skuPace, rows, { ...ADD_UNITS, replacing: ["available", "listedAtMs"] }));
  await tx.delete(skuPace).where(and(ofShop, eq(skuPace.units, 0)));
}

function totalsBy<Key extends "slot" | "skuKey">(changes: SoldChange[], key: Key): Map<SoldChange[Key], number> {
  const totals = new Map<SoldChange[Key], number>();
  for (const change of changes) totals.set(change[key], (totals.get(change[key]) ?? 0) + change.units);
  return totals;
}
