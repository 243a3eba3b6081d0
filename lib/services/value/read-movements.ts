import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { findCurrency } from "../../db/queries/shops";
import { nameSkus } from "../../db/queries/skus";
import type { Caller } from "../../engine/types";
import { Instant } from "../../stock/commands";
import { invalidRequest, type Result } from "../../stock/results";
import type { Movements, SkuMovements } from "../../stock/views/movements";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { SCREEN_ROWS } from "../page";
import { defineRead } from "../use-case";
import { keptReports, ReportCursor } from "./kept-reports";
import { reportOn } from "./snapshot";
import { type Period, type Summary, sumMovements, type Tally } from "./sum-movements";

/** From `from`, up to but not including `to`. */
export const PeriodFilter = z.object({ from: Instant.optional(), to: Instant.optional() });
type PeriodFilter = z.output<typeof PeriodFilter>;
const MovementsQuery = PeriodFilter.extend({ cursor: ReportCursor });

/** Besides its key. */
const TALLY_BYTES = 450;

const recent = keptReports<Summary>(({ all }) =>
  all.reduce((bytes, { key }) => bytes + TALLY_BYTES + 2 * key.length, TALLY_BYTES),
);

export const readMovements = defineRead(
  { input: MovementsQuery, role: "viewer", key: "write", ownDeadline: true },
  async (
    context,
    caller,
    { cursor, limit = SCREEN_ROWS, ...filter }: z.output<typeof MovementsQuery> & { limit?: number },
  ): Promise<Result<Movements>> => {
    const [db, shopId] = [context.dbOf(caller.shop), caller.shop.id];
    const [pinnedMs, skipped = 0] = cursor?.split(".").map(Number) ?? [];
    const period = periodOf(filter, pinnedMs);
    if (!period.ok) return period;
    const nameOf = (toMs?: number): string => JSON.stringify([context.engine.keyPrefix, shopId, period.fromMs, toMs]);
    const kept = cursor ? recent.get(nameOf(pinnedMs)) : undefined;
    const summary = kept ? { ok: true as const, ...kept } : await summarise(context, caller, period);
    if (!summary.ok) return summary;
    const { all, totals, skusWithoutCost } = summary;
    const toMs = period.untilMs ?? Math.max(Date.now(), period.fromMs ?? 0);
    const nextCursor = skipped + limit < all.length ? `${toMs}.${skipped + limit}` : null;
    if (nextCursor && !kept) recent.set(nameOf(toMs), summary);

    return context.heavy.reads.run("valuation", caller, () =>
      orUnavailable<Movements>(context, async () => ({
        ok: true,
        from: period.fromMs === undefined ? null : new Date(period.fromMs).toISOString(),
        to: new Date(toMs).toISOString(),
        currency: await findCurrency(db, shopId),
        totals,
        skusWithoutCost,
        items: await describeTallies(db, shopId, all.slice(skipped, skipped + limit)),
        nextCursor,
      })),
    );
  },
);

/** One that has not ended yet has no `untilMs`. */
export function periodOf({ from, to }: PeriodFilter, pinnedMs?: number): Result<Period> {
  const [fromMs, toMs] = [from, to].map((at) => (at === undefined ? undefined : Date.parse(at)));
  if (fromMs !== undefined && toMs !== undefined && toMs < fromMs)
    return invalidRequest([{ path: ["to"], message: `Must not be before from, which is ${from}` }]);
  const untilMs = pinnedMs ?? toMs;
  return { ok: true, fromMs, untilMs: untilMs !== undefined && untilMs <= Date.now() ? untilMs : undefined };
}

export function summarise(context: Context, caller: Caller, period: Period): Promise<Result<Summary>> {
  return reportOn(context, caller, period.untilMs, (snapshot) => sumMovements(snapshot, period));
}

export async function describeTallies(db: Database, shopId: number, tallies: Tally[]): Promise<SkuMovements[]> {
  const names = await nameSkus(
    db,
    shopId,
    tallies.map(({ key }) => key),
  );
  return tallies.map((tally) => {
    const { code = tally.key, name = "" } = names.get(tally.key) ?? {};
    return { sku: code, name, ...tally.figures() };
  });
}
