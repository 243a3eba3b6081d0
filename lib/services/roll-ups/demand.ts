// The reorder list's totals: each SKU's sales and stock-outs, by the hour.
import { and, eq, lt, or, sql } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import { insertRows } from "../../db/driver/rows";
import { type SeqRange, withinRanges } from "../../db/queries/ledger/times";
import { demand, demandCursors } from "../../db/schema/demand";
import { ledger } from "../../db/schema/ledger";
import { orders } from "../../db/schema/orders";
import { sales } from "../../db/schema/sales";
import { DAY_MS, HOUR_MS } from "../../stock/limits";
import { unpackLine } from "../../stock/records/order";
import { MAX_WINDOW_DAYS } from "../../stock/views/reorder";
import { IS_PAYMENT, readChangesAfterPayment, type SoldUnits } from "./payments";
import { type RollUp, type RollUpStep, runAll } from "./roll-up";

const PRUNED_AT_ONCE = 50_000;

type DemandRow = typeof demand.$inferSelect;

export function hourAt(atMs: number): number {
  return Math.floor(atMs / HOUR_MS);
}

function firstHour(nowMs: number): number {
  return hourAt(nowMs - MAX_WINDOW_DAYS * DAY_MS);
}

export const DEMAND: RollUp = {
  cursors: demandCursors,
  oldestMs: (nowMs) => firstHour(nowMs) * HOUR_MS,

  async add(step, range) {
    const rows = await readDemand(step, range);
    const [turned, others] = [rows.filter((row) => row.lastTurn > 0), rows.filter((row) => row.lastTurn === 0)];
    const adding = ["units", "saleUnits", "turns", "turnSeconds"] as const;
    await runAll(step.tx, [
      ...insertRows(demand, turned, { adding, replacing: ["lastTurn"] }),
      ...insertRows(demand, others, { adding }),
    ]);
  },

  /** Only once a day, since no index finds the old hours. */
  async forget({ tx, shopId, nowMs }) {
    const ofShop = eq(demandCursors.shopId, shopId);
    const [cursor] = await tx.select().from(demandCursors).where(ofShop);
    if (!cursor || cursor.prunedAtMs > nowMs - DAY_MS) return false;
    const aged = and(eq(demand.shopId, shopId), lt(demand.hour, firstHour(nowMs)));
    const [{ affectedRows }] = await tx.delete(demand).where(aged).limit(PRUNED_AT_ONCE);
    if (affectedRows === PRUNED_AT_ONCE) return true;
    await tx.update(demandCursors).set({ prunedAtMs: nowMs }).where(ofShop);
    return false;
  },
};

async function readDemand(step: RollUpStep, range: SeqRange): Promise<DemandRow[]> {
  const { tx, shopId } = step;
  const { seq, skuKey, bundleKey, atMs, quantity, orderId, actor, available, availableChange } = ledger;
  // From the balances, since a SKU's first units raise no alert. So the time before it was listed is time out of stock.
  // While orders wait for it, it is on sale with none available.
  const after = sql`${available} + COALESCE(${ledger.waiting}, 0)`;
  const turn = sql`((${after} > 0) - (${after} - ${availableChange} - COALESCE(${ledger.waitingChange}, 0) > 0))`;
  const isPayment = sql`${IS_PAYMENT}`.mapWith((flag) => Number(flag) === 1);
  const rows = await tx
    .select({ seq, skuKey, bundleKey, atMs, isPayment, units: quantity, orderId, actor, turn: turn.mapWith(Number) })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(eq(ledger.shopId, shopId), withinRanges(seq, [range]), or(IS_PAYMENT, sql`${turn} <> 0`)))
    .orderBy(seq);
  const sold: SoldUnits[] = [...rows.filter((row) => row.isPayment), ...(await readChangesAfterPayment(step, range))];
  const isOfSale = await findSaleLines(step, sold);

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
async function findSaleLines({ tx, shopId }: RollUpStep, sold: SoldUnits[]): Promise<(units: SoldUnits) => boolean> {
  const terms = await tx.select({ record: sales.record }).from(sales).where(eq(sales.shopId, shopId));
  const saleKeys = new Set(terms.flatMap(({ record }) => record.items.map(({ sku }) => sku)));
  const orderedAs = ({ skuKey, bundleKey }: SoldUnits): string => bundleKey ?? skuKey;
  const ids = new Set(sold.flatMap((units) => (saleKeys.has(orderedAs(units)) && units.orderId) || []));
  const found =
    ids.size === 0
      ? []
      : await tx
          .select({ id: orders.id, lines: orders.lines })
          .from(orders, { forceIndex: "by_id" })
          .where(and(eq(orders.shopId, shopId), inList(orders.id, [...ids])));
  const saleLines = new Set(
    found.flatMap(({ id, lines }) =>
      lines.map(unpackLine).flatMap(({ sku, sale, of }) => (sale && !of ? `${id}\n${sku}` : [])),
    ),
  );
  return (units) => units.actor === "simulator" || saleLines.has(`${units.orderId}\n${orderedAs(units)}`);
}
