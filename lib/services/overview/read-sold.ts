import { and, asc, desc, eq, gt, gte, isNotNull, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { nameSkus } from "../../db/queries/skus";
import { skuPace, soldBySlot } from "../../db/schema/sold";
import type { ShopRef } from "../../engine/types";
import { DAY_MS } from "../../stock/limits";
import type { Result } from "../../stock/results";
import {
  type Overview,
  PACE_DAYS,
  type PaceList,
  RANKINGS,
  type Ranking,
  type SkuPace,
} from "../../stock/views/overview";
import type { Context } from "../context";
import { pageOf, SCREEN_ROWS } from "../page";
import { keepUp } from "../roll-ups/roll-up";
import { firstChartSlot, SOLD } from "../roll-ups/sold";
import { defineRead } from "../use-case";

const SUMMARY_ROWS = 6;
const ROLL_UP_WAIT_MS = 50;

/** The cursor counts the SKUs on earlier pages. */
export const PaceQuery = z.object({
  ranking: z.enum(RANKINGS).catch("bestSellers"),
  cursor: z.coerce.number().int().min(0).catch(0),
});
export type PaceQuery = z.output<typeof PaceQuery>;

export async function readSoldSummary(context: Context, shop: ShopRef): Promise<Pick<Overview, "sold" | "counting">> {
  const { isFit, counting } = await catchUp(context, shop);
  if (!isFit) return { sold: null, counting };
  const db = context.dbOf(shop);
  const [slots, bestSellers, runningOut] = await Promise.all([
    db
      .select({ slot: soldBySlot.slot, units: soldBySlot.units })
      .from(soldBySlot)
      .where(and(eq(soldBySlot.shopId, shop.id), gte(soldBySlot.slot, firstChartSlot(Date.now())))),
    rankSkus(db, shop.id, "bestSellers", SUMMARY_ROWS),
    rankSkus(db, shop.id, "runningOut", SUMMARY_ROWS),
  ]);
  return { sold: { slots: slots.map(({ slot, units }) => [slot, units]), bestSellers, runningOut }, counting };
}

export const listPace = defineRead(
  { input: PaceQuery, role: "viewer" },
  async (context, { shop }, { ranking, cursor }): Promise<Result<PaceList>> => {
    const { isFit, counting } = await catchUp(context, shop);
    if (!isFit) return { ok: true, counting, items: null, nextCursor: null };
    const ranked = await rankSkus(context.dbOf(shop), shop.id, ranking, SCREEN_ROWS + 1, cursor);
    return { ok: true, counting, ...pageOf(ranked, SCREEN_ROWS, () => String(cursor + SCREEN_ROWS)) };
  },
);

/** Waits only briefly: a backlog goes on being counted after the answer. Totals may be fit to show meanwhile. */
export function catchUp(context: Context, shop: ShopRef): ReturnType<typeof keepUp> {
  return keepUp(context, SOLD, shop, ROLL_UP_WAIT_MS);
}

async function rankSkus(db: Database, shopId: number, ranking: Ranking, limit: number, skip = 0): Promise<SkuPace[]> {
  // A new SKU's sales are spread over its own age, though never over less than a day.
  const sellingMs = sql`LEAST(GREATEST(${Date.now()} - ${skuPace.listedAtMs}, ${DAY_MS}), ${PACE_DAYS * DAY_MS})`;
  // The literal makes it floating point, which neither overflows nor is as slow as DECIMAL.
  const msLeft = sql`${skuPace.available} * 1e0 * ${sellingMs} / ${skuPace.units}`;
  const plans: Record<Ranking, { index: string; where?: SQL; order: SQL[] }> = {
    bestSellers: { index: "by_units", order: [desc(skuPace.units)] },
    runningOut: { index: "PRIMARY", where: isNotNull(skuPace.available), order: [asc(msLeft), desc(skuPace.units)] },
  };
  const { index, where, order } = plans[ranking];
  const rows = await db
    .select({ key: skuPace.skuKey, sold: skuPace.units, available: skuPace.available, ms: sellingMs.mapWith(Number) })
    .from(skuPace, { forceIndex: index })
    .where(and(eq(skuPace.shopId, shopId), gt(skuPace.units, 0), where))
    .orderBy(...order, desc(skuPace.skuKey))
    .limit(limit)
    .offset(skip);
  const names = await nameSkus(
    db,
    shopId,
    rows.map(({ key }) => key),
  );
  return rows.map(({ key, sold, available, ms }) => {
    const { code = key, name = "" } = names.get(key) ?? {};
    return { code, name, sold, perDay: (sold * DAY_MS) / ms, days: ms / DAY_MS, available };
  });
}
