// Moves a shop's sales and stock-outs from its ledger into `demand`. A step is one transaction, so each row counts once.
import { and, between, eq, lt, or, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { inPieces } from "../../db/driver/in-pieces";
import { insertRows } from "../../db/driver/rows";
import { endOfStretch } from "../../db/queries/ledger/stretch";
import { firstSeqSince } from "../../db/queries/ledger/times";
import { demand, demandCursors } from "../../db/schema/demand";
import { ledger } from "../../db/schema/ledger";
import { orders } from "../../db/schema/orders";
import { sales } from "../../db/schema/sales";
import { DAY_MS } from "../../stock/limits";
import { unpackLine } from "../../stock/records/order";
import { MAX_WINDOW_DAYS } from "../../stock/views/reorder";
import { IS_PAYMENT, readChangesAfterPayment, type SoldUnits } from "../overview/ledger-sales";

/** Small enough that orders on the same server barely wait for a step. */
const STEP_ROWS = 4_000;
const PRUNED_AT_ONCE = 50_000;
export const HOUR_MS = 3_600_000;

type DemandRow = typeof demand.$inferSelect;

export function hourAt(atMs: number): number {
  return Math.floor(atMs / HOUR_MS);
}

export async function rollUpDemand(db: Database, shopId: number, stepRows = STEP_ROWS): Promise<void> {
  await forgetOldHours(db, shopId);
  for (let more = true; more; ) {
    more = await db.transaction((tx) => step(tx, shopId, stepRows), { isolationLevel: "read committed" });
  }
}

/** Once a day. It makes the shop's cursor if need be, and moves it past rows that no window reaches. */
async function forgetOldHours(db: Database, shopId: number): Promise<void> {
  const nowMs = Date.now();
  const ofShop = eq(demandCursors.shopId, shopId);
  const [cursor] = await db.select().from(demandCursors).where(ofShop);
  if (cursor && cursor.prunedAtMs > nowMs - DAY_MS) return;
  const firstHour = hourAt(nowMs - MAX_WINDOW_DAYS * DAY_MS);
  const lastSeq = Math.max((await firstSeqSince(db, shopId, firstHour * HOUR_MS)) - 1, 0);
  const aged = and(eq(demand.shopId, shopId), lt(demand.hour, firstHour));
  await inPieces(PRUNED_AT_ONCE, (limit) =>
    db.transaction((tx) => tx.delete(demand).where(aged).limit(limit), { isolationLevel: "read committed" }),
  );
  await db
    .insert(demandCursors)
    .values({ shopId, lastSeq, prunedAtMs: nowMs })
    .onDuplicateKeyUpdate({ set: { lastSeq: sql`GREATEST(${demandCursors.lastSeq}, ${lastSeq})`, prunedAtMs: nowMs } });
}

/** Answers whether there may be more to do. */
async function step(tx: MySql2Database, shopId: number, stepRows: number): Promise<boolean> {
  const ofShop = eq(demandCursors.shopId, shopId);
  const [cursor] = await tx.select().from(demandCursors).where(ofShop).for("update");
  const afterSeq = cursor?.lastSeq ?? 0;
  const { lastSeq, full } = await endOfStretch(tx, shopId, afterSeq, stepRows);
  if (lastSeq > afterSeq) {
    const rows = await readDemand(tx, shopId, afterSeq + 1, lastSeq);
    const adding = ["units", "saleUnits", "turns", "turnSeconds"] as const;
    const statements = [
      ...insertRows(demand, rows.filter(hasTurn), { adding, replacing: ["lastTurn"] }),
      ...insertRows(
        demand,
        rows.filter((row) => !hasTurn(row)),
        { adding },
      ),
    ];
    for (const statement of statements) await tx.execute(sql.raw(statement));
  }
  await tx
    .update(demandCursors)
    .set(full ? { lastSeq } : { lastSeq, caughtUpAtMs: Date.now() })
    .where(ofShop);
  return full;
}

function hasTurn({ lastTurn }: DemandRow): boolean {
  return lastTurn > 0;
}

async function readDemand(tx: MySql2Database, shopId: number, firstSeq: number, lastSeq: number): Promise<DemandRow[]> {
  const { seq, skuKey, atMs, quantity, orderId, actor, available, availableChange } = ledger;
  // From the balances, since a SKU's first units raise no alert. So the time before it was listed is time out of stock.
  const turn = sql`((${available} > 0) - (${available} - ${availableChange} > 0))`;
  const isPayment = sql`${IS_PAYMENT}`.mapWith((flag) => Number(flag) === 1);
  const rows = await tx
    .select({ seq, skuKey, atMs, isPayment, units: quantity, orderId, actor, turn: turn.mapWith(Number) })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(eq(ledger.shopId, shopId), between(seq, firstSeq, lastSeq), or(IS_PAYMENT, sql`${turn} <> 0`)))
    .orderBy(seq);
  const sold: SoldUnits[] = [
    ...rows.filter((row) => row.isPayment),
    ...(await readChangesAfterPayment(tx, shopId, firstSeq, lastSeq)),
  ];
  const isOfSale = await findSaleLines(tx, shopId, sold);

  const hours = new Map<string, DemandRow>();
  function rowFor(key: string, timeMs: number): DemandRow {
    const hour = hourAt(timeMs);
    const empty = { shopId, skuKey: key, hour, units: 0, saleUnits: 0, turns: 0, turnSeconds: 0, lastTurn: 0 };
    const row = hours.get(`${hour} ${key}`) ?? empty;
    hours.set(`${hour} ${key}`, row);
    return row;
  }
  for (const each of sold) {
    const row = rowFor(each.skuKey, each.atMs);
    row.units += each.units;
    if (isOfSale(each)) row.saleUnits += each.units;
  }
  for (const each of rows.filter((row) => row.turn !== 0)) {
    const row = rowFor(each.skuKey, each.atMs);
    row.turns += each.turn;
    row.turnSeconds += each.turn * Math.floor(each.atMs / 1000);
    row.lastTurn = 2 * each.seq + (each.turn < 0 ? 1 : 0);
  }
  return [...hours.values()];
}

/** Only an order knows its sale, so orders are read only for the SKUs that have been in one. */
async function findSaleLines(
  tx: MySql2Database,
  shopId: number,
  sold: SoldUnits[],
): Promise<(units: SoldUnits) => boolean> {
  const terms = await tx.select({ record: sales.record }).from(sales).where(eq(sales.shopId, shopId));
  const saleKeys = new Set(terms.flatMap(({ record }) => record.items.map(({ sku }) => sku)));
  const ids = new Set(sold.flatMap(({ skuKey, orderId }) => (saleKeys.has(skuKey) && orderId) || []));
  const found =
    ids.size === 0
      ? []
      : await tx
          .select({ id: orders.id, lines: orders.lines })
          .from(orders, { forceIndex: "by_id" })
          .where(and(eq(orders.shopId, shopId), inList(orders.id, [...ids])));
  const saleLines = new Set(
    found.flatMap(({ id, lines }) => lines.map(unpackLine).flatMap(({ sku, sale }) => (sale ? `${id}\n${sku}` : []))),
  );
  return ({ skuKey, orderId, actor }) => actor === "simulator" || saleLines.has(`${orderId}\n${skuKey}`);
}
