import { and, eq, gte, sql } from "drizzle-orm";
import { plainRows } from "../../db/bulk";
import type { Database } from "../../db/database";
import { skus } from "../../db/schema/catalogue";
import { demand } from "../../db/schema/demand";
import { suppliers } from "../../db/schema/suppliers";
import type { Caller } from "../../engine/types";
import { DAY_MS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { DEFAULT_LEAD_TIME_DAYS, type Need, needOf, type ReorderSettings } from "../../stock/views/reorder";
import { heavy } from "../heavy/heavy-work";
import { HOUR_MS, hourAt } from "./roll-up-demand";

const TENTH_SECONDS = DAY_MS / 1000 / 10;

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
  sold?: string,
  inStockTenths?: string,
];
const STOCK = {
  key: skus.key,
  supplier: skus.supplier,
  unitCost: skus.unitCost,
  available: skus.available,
  incoming: skus.incoming,
};

/** What to order from whom. A supplier is as urgent as its first line. */
export const planReorder = heavy(
  async ({ db }, { shop }: Caller, settings: ReorderSettings): Promise<Result<{ plans: SupplierPlan[] }>> => ({
    ok: true,
    plans: await planBySupplier(db, shop.id, settings),
  }),
);

async function planBySupplier(db: Database, shopId: number, settings: ReorderSettings): Promise<SupplierPlan[]> {
  const known = await db.select().from(suppliers).where(eq(suppliers.shopId, shopId));
  const leadTimes = new Map(known.map(({ name, leadTimeDays }) => [name, leadTimeDays]));
  const longest = known.reduce((days, { leadTimeDays }) => Math.max(days, leadTimeDays ?? 0), DEFAULT_LEAD_TIME_DAYS);
  const [selling, soldOut] = await Promise.all([
    readSelling(db, shopId, settings, longest + settings.cover),
    readSoldOut(db, shopId),
  ]);

  const plans = new Map<string | null, SupplierPlan>();
  const seen = new Set<string>();
  for (const [keyBytes, name, unitCost, available, incoming, sold = 0, tenths = 10] of selling.concat(soldOut)) {
    const [key, supplier] = [`${keyBytes}`, name && `${name}`];
    if (seen.has(key)) continue;
    seen.add(key);
    const leadTimeDays = leadTimes.get(supplier ?? "") ?? null;
    const facts = { sold: Number(sold), inStockTenths: Number(tenths), available, incoming };
    const need = needOf(facts, (leadTimeDays ?? DEFAULT_LEAD_TIME_DAYS) + settings.cover);
    if (need.quantity === 0 && need.sold > 0) continue;
    const plan = plans.get(supplier) ?? { supplier, leadTimeDays, lines: [] };
    plans.set(supplier, plan);
    plan.lines.push({ key, unitCost, ...need });
  }
  for (const { lines } of plans.values()) lines.sort(byUrgency);
  return [...plans.values()].sort((a, b) => byUrgency(a.lines[0] as PlannedLine, b.lines[0] as PlannedLine));
}

/** By the days that are left, so sold-out SKUs lead, the fastest first. Those with no sales to go by come last. */
function byUrgency(a: PlannedLine, b: PlannedLine): number {
  return daysLeft(a) - daysLeft(b) || paceOf(b) - paceOf(a) || (a.key < b.key ? -1 : 1);
}

function paceOf({ sold, inStockTenths }: Need): number {
  return (sold * 10) / inStockTenths;
}

function daysLeft(need: Need): number {
  return need.sold === 0 ? Number.MAX_SAFE_INTEGER : need.available / paceOf(need);
}

/** The SKUs that would run short within `days`. */
function readSelling(db: Database, shopId: number, settings: ReorderSettings, days: number): Promise<Row[]> {
  const nowMs = Date.now();
  const firstHour = hourAt(nowMs - settings.window * DAY_MS);
  const [fromSeconds, nowSeconds] = [(firstHour * HOUR_MS) / 1000, Math.floor(nowMs / 1000)];
  const { units, saleUnits, turns, turnSeconds, lastTurn } = demand;
  // Selling out ends a stretch in stock, and coming back starts one. Unless it is out by now, the last one ends now.
  const inStockSeconds = sql`IF(MAX(${lastTurn}) % 2 = 1, 0, ${nowSeconds - fromSeconds})
    - SUM(${turnSeconds} - ${turns} * ${fromSeconds})`;
  const paces = db
    .select({
      skuKey: demand.skuKey,
      sold: sql`SUM(${settings.withoutSales ? sql`${units} - ${saleUnits}` : units})`.as("sold"),
      tenths: sql`LEAST(GREATEST((${inStockSeconds} + ${TENTH_SECONDS / 2}) DIV ${TENTH_SECONDS}, 10),
        ${settings.window * 10})`.as("tenths"),
    })
    .from(demand, { forceIndex: "PRIMARY" })
    .where(and(eq(demand.shopId, shopId), gte(demand.hour, firstHour)))
    .groupBy(demand.skuKey)
    .having(sql`sold > 0`)
    .as("paces");
  const query = db
    .select({ ...STOCK, sold: paces.sold, tenths: paces.tenths })
    .from(paces)
    .innerJoin(skus, and(eq(skus.shopId, shopId), eq(skus.key, paces.skuKey)), { forceIndex: "PRIMARY" })
    .where(
      and(
        eq(skus.archived, false),
        sql`${paces.sold} * ${days * 10} > (${skus.available} + ${skus.incoming}) * ${paces.tenths}`,
      ),
    );
  // Starting from the SKUs, MySQL would first have to index the sums.
  const { sql: text, params } = query.toSQL();
  return plainRows<Row>(db, { toSQL: () => ({ sql: text.replace(/^select/, "select straight_join"), params }) });
}

function readSoldOut(db: Database, shopId: number): Promise<Row[]> {
  const query = db
    .select(STOCK)
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), eq(skus.available, 0), eq(skus.incoming, 0), eq(skus.archived, false)));
  return plainRows<Row>(db, query);
}
