import { and, count, desc, eq, gt, lt, max, or, sql } from "drizzle-orm";
import type { Database } from "../../db/database";
import { countOpenOrders } from "../../db/order-search";
import { skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { repairs } from "../../db/schema/repairs";
import { sales } from "../../db/schema/sales";
import { rebuilds } from "../../db/schema/shards";
import type { Caller, ShopRef } from "../../engine/types";
import { DAY_MS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { DRIFT_DAYS, type Overview } from "../../stock/views/overview";
import type { Context } from "../context";
import { inView } from "../inventory/filter";
import { readLastSeq } from "../inventory/stored-skus";
import { orUnavailable } from "../or-unavailable";
import { readSaleViews } from "../sales/list-sales";
import { readSoldSummary } from "./read-sold";

export function readOverview(context: Context, { shop }: Caller): Promise<Result<Overview>> {
  const { db } = context;
  return orUnavailable<Overview>(context, async () => {
    const nowMs = Date.now();
    const current = and(
      gt(sales.endsAtMs, nowMs),
      lt(sales.startsAtMs, nowMs + DAY_MS),
      lt(sales.startsAtMs, sales.endsAtMs),
    );
    const [shortages, sold, orders, currentSales, driftAtMs, lastSeq] = await Promise.all([
      countShortages(db, shop.id),
      readSoldSummary(context, shop.id),
      countOpenOrders(db, shop.id),
      readSaleViews(db, shop.id, { where: current }),
      findLastDrift(db, shop, nowMs - DRIFT_DAYS * DAY_MS),
      readLastSeq(db, shop.id),
    ]);
    return { ok: true, empty: lastSeq === 0, nowMs, ...shortages, orders, sales: currentSales, driftAtMs, sold };
  });
}

/** The sizes of the inventory's two views, in one scan. */
async function countShortages(db: Database, shopId: number): Promise<Pick<Overview, "outOfStock" | "lowStock">> {
  const [row] = await db
    .select({ both: count(), out: count(sql`IF(${skus.available} = 0, 1, NULL)`) })
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), or(inView(shopId, "out"), inView(shopId, "low"))));
  const { both = 0, out = 0 } = row ?? {};
  return { outOfStock: out, lowStock: both - out };
}

/** The worker compares the stores by itself and corrects what it finds, so its traces say as much as an audit. */
async function findLastDrift(db: Database, shop: ShopRef, sinceMs: number): Promise<number | null> {
  const traces = await Promise.all([
    db
      .select({ atMs: ledger.atMs })
      .from(ledger, { forceIndex: "by_cause" })
      .where(and(eq(ledger.shopId, shop.id), eq(ledger.kind, "reconcile")))
      .orderBy(desc(ledger.seq))
      .limit(1),
    db
      .select({ atMs: max(rebuilds.atMs) })
      .from(rebuilds)
      .where(and(eq(rebuilds.shard, shop.shard), eq(rebuilds.cause, "numbers_differ"))),
    db
      .select({ atMs: max(repairs.atMs) })
      .from(repairs)
      .where(and(eq(repairs.shopId, shop.id), gt(repairs.problemCount, 0))),
  ]);
  const lastMs = Math.max(...traces.map(([trace]) => trace?.atMs ?? 0));
  return lastMs >= sinceMs ? lastMs : null;
}
