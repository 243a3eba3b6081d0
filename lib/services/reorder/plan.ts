import { and, eq, gte, isNull, type SQL, sql } from "drizzle-orm";
import { inList, plainRows } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { findSuccessors } from "../../db/queries/suppliers";
import { skus } from "../../db/schema/catalogue";
import { demand } from "../../db/schema/demand";
import { suppliers } from "../../db/schema/suppliers";
import type { Caller } from "../../engine/types";
import { DAY_MS, HOUR_MS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { DEFAULT_LEAD_TIME_DAYS, type Need, needOf, type ReorderSettings } from "../../stock/views/reorder";
import { inChunks } from "../../util/in-chunks";
import { heavy } from "../heavy/heavy-work";
import { hourAt } from "../roll-ups/demand";
import { readUnsellableIncoming } from "./unsellable-incoming";

const DAY_HOURS = DAY_MS / HOUR_MS;
const TENTH_SECONDS = DAY_MS / 1000 / 10;
const SLOW_DAYS_PER_UNIT = 10;
const SUPPLY = sql`(${skus.available} + ${skus.incoming} - ${skus.waiting} + ${skus.earmarked})`;
/** Nobody supplies a bundle, and its sales count for its parts. */
const IS_STOCKED = and(eq(skus.archived, false), isNull(skus.parts));

export interface PlannedLine extends Need {
  key: string;
  unitCost: string | null;
}

export interface SupplierPlan {
  supplier: string | null;
  leadTimeDays: number | null;
  /** Most urgent first. */
  lines: PlannedLine[];
}

type Row = [
  key: Buffer,
  supplier: Buffer | null,
  unitCost: string | null,
  available: number,
  incoming: number,
  packSize: number | null,
  owed: number | string,
  earmarked: number | string,
  takesPreorders: number | string,
  sold: string | null,
  inStockTenths: string | null,
  hoursOfSales: number | string | null,
];
const STOCK = {
  key: skus.key,
  supplier: skus.supplier,
  unitCost: skus.unitCost,
  available: skus.available,
  incoming: skus.incoming,
  packSize: skus.packSize,
  waiting: skus.waiting,
  earmarked: skus.earmarked,
  takesPreorders: sql`${skus.preorder} IS NOT NULL`,
};

/** What to order from whom. A supplier is as urgent as its first line. */
export const planReorder = heavy(
  async ({ dbOf }, { shop }: Caller, settings: ReorderSettings): Promise<Result<{ plans: SupplierPlan[] }>> => ({
    ok: true,
    plans: await planBySupplier(dbOf(shop), shop.id, settings),
  }),
);

async function planBySupplier(db: Database, shopId: number, settings: ReorderSettings): Promise<SupplierPlan[]> {
  const [known, supplierOf] = await Promise.all([
    db
      .select()
      .from(suppliers)
      .where(and(eq(suppliers.shopId, shopId), isNull(suppliers.successor))),
    findSuccessors(db, shopId),
  ]);
  const leadTimes = new Map(known.map(({ name, leadTimeDays }) => [name, leadTimeDays]));
  const longest = known.reduce((days, { leadTimeDays }) => Math.max(days, leadTimeDays ?? 0), DEFAULT_LEAD_TIME_DAYS);
  const [pace, days] = [paceIn(settings), longest + settings.cover];
  // Joining every SKU to its sales takes twice as long, and one that is short either sells fast or has few units.
  const [unsellable, ...found] = await Promise.all([
    readUnsellableIncoming(db, shopId),
    readFast(db, shopId, pace, days),
    readScarce(db, shopId, pace, days),
  ]);
  // Those two take all that is incoming for supply, and so may have passed over these.
  for (const keys of inChunks([...unsellable.keys()])) {
    found.push(await readWithSales(db, shopId, pace, inList(skus.key, keys)));
  }

  const plans = new Map<string | null, SupplierPlan>();
  const seen = new Set<string>();
  for (const row of found.flat()) {
    const [keyBytes, name, unitCost, available, incoming, packSize, owed, earmarked, takesPreorders, ...sales] = row;
    const [[sold, tenths, hours], waiting] = [sales, Number(owed) - Number(earmarked)];
    const [key, supplier] = [`${keyBytes}`, supplierOf(name && `${name}`)];
    if (seen.has(key)) continue;
    seen.add(key);
    const leadTimeDays = leadTimes.get(supplier ?? "") ?? null;
    const hasSold = Number(sold) > 0;
    // Pre-orders sell with nothing in stock, so it was on sale at least from its first sale to its last.
    const onSaleTenths = Number(takesPreorders) || waiting ? Math.round((Number(hours) * 10) / DAY_HOURS) : 0;
    const facts = {
      sold: hasSold ? Number(sold) : 0,
      inStockTenths: hasSold ? Math.max(Number(tenths), onSaleTenths) : 10,
      soldWithinADay: Number(hours) < DAY_HOURS,
      available,
      waiting: waiting || undefined,
      packSize: packSize ?? 1,
      incoming: Math.max(incoming - (unsellable.get(key) ?? 0), 0),
    };
    const need = needOf(facts, (leadTimeDays ?? DEFAULT_LEAD_TIME_DAYS) + settings.cover);
    if (!need) continue;
    const plan = plans.get(supplier) ?? { supplier, leadTimeDays, lines: [] };
    plans.set(supplier, plan);
    plan.lines.push({ key, unitCost, ...need });
  }
  for (const { lines } of plans.values()) lines.sort(byUrgency);
  return [...plans.values()].sort((a, b) => byUrgency(a.lines[0] as PlannedLine, b.lines[0] as PlannedLine));
}

/**
 * By the days that are left, so sold-out SKUs lead, the fastest first. Before them come those of which more is waiting
 * than is on its way. Those with no sales to go by come last.
 */
function byUrgency(a: PlannedLine, b: PlannedLine): number {
  return daysLeft(a) - daysLeft(b) || paceOf(b) - paceOf(a) || (a.key < b.key ? -1 : 1);
}

function paceOf({ sold, inStockTenths }: Need): number {
  return (sold * 10) / inStockTenths;
}

function daysLeft(need: Need): number {
  if (need.waiting) return need.incoming < need.waiting ? -1 : 0;
  return need.sold === 0 ? Number.MAX_SAFE_INTEGER : need.available / paceOf(need);
}

/** A SKU's sales in the window, over its rows of `demand`. */
function paceIn(settings: ReorderSettings): { inWindow: SQL; sold: SQL; tenths: SQL; hours: SQL } {
  const nowMs = Date.now();
  const firstHour = hourAt(nowMs - settings.window * DAY_MS);
  const [fromSeconds, nowSeconds] = [(firstHour * HOUR_MS) / 1000, Math.floor(nowMs / 1000)];
  const { units, saleUnits, turns, turnSeconds, lastTurn } = demand;
  // Selling out ends a stretch in stock, and coming back starts one. Unless it is out by now, the last one ends now.
  const inStockSeconds = sql`IF(MAX(${lastTurn}) % 2 = 1, 0, ${nowSeconds - fromSeconds})
    - SUM(${turnSeconds} - ${turns} * ${fromSeconds})`;
  const counted = settings.withoutSales ? sql`${units} - ${saleUnits}` : units;
  const hourOfSale = sql`IF(${counted} > 0, ${demand.hour}, NULL)`;
  return {
    inWindow: gte(demand.hour, firstHour),
    sold: sql`SUM(${counted})`,
    hours: sql`MAX(${hourOfSale}) - MIN(${hourOfSale})`,
    tenths: sql`LEAST(GREATEST((${inStockSeconds} + ${TENTH_SECONDS / 2}) DIV ${TENTH_SECONDS}, 10),
      ${settings.window * 10})`,
  };
}

type Pace = ReturnType<typeof paceIn>;

function columnsOf({ sold, tenths, hours }: Pace): Record<"sold" | "tenths" | "hours", SQL.Aliased> {
  return { sold: sql`${sold}`.as("sold"), tenths: sql`${tenths}`.as("tenths"), hours: sql`${hours}`.as("hours") };
}

/** Of the SKUs that sell faster than slowly, those that would run short within `days`. */
function readFast(db: Database, shopId: number, pace: Pace, days: number): Promise<Row[]> {
  const paces = db
    .select({ skuKey: demand.skuKey, ...columnsOf(pace) })
    .from(demand, { forceIndex: "PRIMARY" })
    .where(and(eq(demand.shopId, shopId), pace.inWindow))
    .groupBy(demand.skuKey)
    .having(sql`sold * ${SLOW_DAYS_PER_UNIT * 10} > tenths`)
    .as("paces");
  const query = db
    .select({ ...STOCK, sold: paces.sold, tenths: paces.tenths, hours: paces.hours })
    .from(paces)
    .innerJoin(skus, and(eq(skus.shopId, shopId), eq(skus.key, paces.skuKey)), { forceIndex: "PRIMARY" })
    .where(and(IS_STOCKED, sql`${paces.sold} * ${days * 10} > ${SUPPLY} * ${paces.tenths}`));
  // Starting from the SKUs, MySQL would first have to index the sums.
  const { sql: text, params } = query.toSQL();
  return plainRows<Row>(db, { toSQL: () => ({ sql: text.replace(/^select/, "select straight_join"), params }) });
}

/** Of the SKUs with so few units that even slow sales matter, those that would run short or have. */
function readScarce(db: Database, shopId: number, pace: Pace, days: number): Promise<Row[]> {
  const isShort = sql`${SUPPLY} <= 0 OR sold * ${days * 10} > ${SUPPLY} * tenths`;
  return readWithSales(db, shopId, pace, sql`${SUPPLY} < ${days / SLOW_DAYS_PER_UNIT}`, isShort);
}

function readWithSales(db: Database, shopId: number, pace: Pace, which: SQL, having?: SQL): Promise<Row[]> {
  const ownSales = and(eq(demand.shopId, shopId), eq(demand.skuKey, skus.key), pace.inWindow);
  const query = db
    .select({ ...STOCK, ...columnsOf(pace) })
    .from(skus, { forceIndex: "PRIMARY" })
    .leftJoin(demand, ownSales, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), IS_STOCKED, which))
    .groupBy(skus.shopId, skus.key)
    .having(having);
  return plainRows<Row>(db, query);
}
