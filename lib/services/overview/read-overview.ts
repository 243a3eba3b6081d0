import { and, count, eq, gt, isNotNull, lt, or, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { countOpenOrders } from "../../db/queries/orders/search";
import { skus } from "../../db/schema/catalogue";
import { sales } from "../../db/schema/sales";
import { webhooks } from "../../db/schema/webhooks";
import { DAY_MS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { DRIFT_DAYS, type Overview } from "../../stock/views/overview";
import { within } from "../../util/within";
import { findDue } from "../deliveries/read-screens";
import { AVAILABLE, inView } from "../inventory/filter";
import { readLastSeq } from "../inventory/stored-skus";
import { readSaleViews } from "../sales/list-sales";
import { defineRead, NO_INPUT } from "../use-case";
import { findLastCorrection } from "./drift";
import { readSoldSummary } from "./read-sold";
import { findUncovered } from "./uncovered";

const HOME_WAIT_MS = 1_000;

export const readOverview = defineRead(
  { input: NO_INPUT, role: "viewer", mayBeLarge: true },
  async (context, { shop }): Promise<Result<Overview>> => {
    const db = context.dbOf(shop);
    const nowMs = Date.now();
    const current = and(
      gt(sales.endsAtMs, nowMs),
      lt(sales.startsAtMs, nowMs + DAY_MS),
      lt(sales.startsAtMs, sales.endsAtMs),
    );
    const [shortages, sold, orders, currentSales, driftAtMs, lastSeq, due, pausedWebhooks, uncovered] =
      await Promise.all([
        countShortages(db, shop.id),
        readSoldSummary(context, shop),
        countOpenOrders(db, shop.id),
        readSaleViews(db, shop.id, { where: current }),
        findLastCorrection(db, shop, nowMs - DRIFT_DAYS * DAY_MS),
        readLastSeq(db, shop.id),
        findDue(db, shop.id, nowMs),
        countPausedWebhooks(context.home, shop.id),
        findUncovered(db, shop.id),
      ]);
    return {
      ok: true,
      empty: lastSeq === 0,
      nowMs,
      ...shortages,
      orders,
      sales: currentSales.items,
      driftAtMs,
      ...sold,
      due,
      pausedWebhooks,
      uncovered,
    };
  },
);

/** None while the home database is away: the rest of the overview does not need it. */
async function countPausedWebhooks(home: Database, shopId: number): Promise<number> {
  const isPaused = or(eq(webhooks.isPaused, true), isNotNull(webhooks.accessLost));
  return (await within(HOME_WAIT_MS, home.$count(webhooks, and(eq(webhooks.shopId, shopId), isPaused)))) ?? 0;
}

/** The sizes of the inventory's two views, in one scan. */
async function countShortages(db: Database, shopId: number): Promise<Pick<Overview, "outOfStock" | "lowStock">> {
  const [row] = await db
    .select({ both: count(), out: count(sql`IF(${AVAILABLE} = 0, 1, NULL)`) })
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), or(inView(shopId, "out"), inView(shopId, "low"))));
  const { both = 0, out = 0 } = row ?? {};
  return { outOfStock: out, lowStock: both - out };
}
