import { and, eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { findLocations } from "../../db/queries/locations";
import { findCurrency } from "../../db/queries/shops";
import { nameSkus } from "../../db/queries/skus";
import { skus } from "../../db/schema/catalogue";
import type { Caller } from "../../engine/types";
import { inBatches } from "../../files/pace";
import { Instant, LocationId } from "../../stock/commands";
import { MAX_PAGE_BYTES, MEGABYTE } from "../../stock/limits";
import { fromMinor, toMinor, worthOf } from "../../stock/numbers/decimal";
import type { Result } from "../../stock/results";
import { IN_TRANSIT, type Valuation, type ValuedSku } from "../../stock/views/valuation";
import { leadingWithin } from "../../util/leading-within";
import { roughBytes } from "../../util/rough-bytes";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { SCREEN_ROWS, WRONG_CURSOR } from "../page";
import { defineRead } from "../use-case";
import { type Holdings, levelsIn, readHoldings } from "./holdings";

/** The report's moment, and how many SKUs its earlier pages had. */
export const VALUATION_CURSOR = /^-?\d{1,15}\.\d{1,9}$/;

export const ValuationFilter = z.object({
  at: Instant.optional(),
  location: LocationId.or(z.literal(IN_TRANSIT)).optional(),
});
export type ValuationFilter = z.output<typeof ValuationFilter>;
export const ValuationQuery = ValuationFilter.extend({
  cursor: z.string().regex(VALUATION_CURSOR, WRONG_CURSOR).optional(),
});

/** One moment's holdings, and their totals. With a location, `all` and the totals are for it alone. */
export type Report = Holdings &
  Pick<Valuation, "total" | "units" | "skusWithoutCost"> & { byLocation: Valuation["locations"] };

const MAX_KEPT_BYTES = 64 * MEGABYTE;
/** Besides its key and its levels. */
const HOLDING_BYTES = 300;
/** In an answer, besides its location's id. */
const LEVEL_BYTES = 50;
const LEVELS_AT_ONCE = 20_000;

/** Spares the later pages of a report the ledger. A first page is always worked out afresh. */
const recent = new LRUCache<string, Report>({
  maxSize: MAX_KEPT_BYTES,
  sizeCalculation: ({ all, byLocation }) =>
    all.reduce(
      (bytes, { key, levels }) => bytes + HOLDING_BYTES + 2 * key.length + levels.byteLength,
      roughBytes(byLocation),
    ),
  ttl: 120_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

export const readValuation = defineRead(
  { input: ValuationQuery, role: "viewer", key: "write", ownDeadline: true },
  async (
    context,
    caller,
    { at, location, cursor, limit = SCREEN_ROWS }: z.output<typeof ValuationQuery> & { limit?: number },
  ): Promise<Result<Valuation>> => {
    const { engine } = context;
    const db = context.dbOf(caller.shop);
    const shopId = caller.shop.id;
    const [pinnedMs, skipped = 0] = cursor?.split(".").map(Number) ?? [];
    const nowMs = Date.now();
    const atMs = Math.min(pinnedMs ?? (at === undefined ? nowMs : Date.parse(at)), nowMs);
    const name = JSON.stringify([engine.keyPrefix, shopId, atMs, location]);
    const kept = cursor ? recent.get(name) : undefined;
    const report = kept
      ? { ok: true as const, ...kept }
      : await readReport(context, caller, location, atMs < nowMs ? atMs : undefined);
    if (!report.ok) return report;
    const { all, locations, byLocation, ...totals } = report;
    const levelBytes = LEVEL_BYTES + Math.max(...locations.map(({ length }) => length));
    const page = leadingWithin(
      all.slice(skipped, skipped + limit),
      MAX_PAGE_BYTES,
      ({ levels }) => (levelBytes * levels.length) / 2,
    );
    const nextCursor = skipped + page.length < all.length ? `${atMs}.${skipped + page.length}` : null;
    if (nextCursor && !kept) recent.set(name, report);

    return context.heavy.reads.run("valuation", caller, () =>
      orUnavailable<Valuation>(context, async () => {
        if (location && location !== IN_TRANSIT && !(await findLocations(db, shopId)).some(({ id }) => id === location))
          return { ok: false, code: "location_not_found", id: location };
        const [items, currency] = await Promise.all([
          valueSkus(db, shopId, { all: page, locations }),
          findCurrency(db, shopId),
        ]);
        return { ...totals, at: new Date(atMs).toISOString(), currency, locations: byLocation, items, nextCursor };
      }),
    );
  },
);

export function readReport(
  context: Context,
  caller: Caller,
  only: string | undefined,
  atMs?: number,
): Promise<Result<Report>> {
  return context.heavy.run(
    caller,
    async (paced) => {
      const read = await readHoldings(context, paced, atMs);
      return read.ok ? { ok: true, ...(await sumUp(read, only)) } : read;
    },
    { room: "valuation" },
  );
}

async function sumUp({ all, locations }: Holdings, only: string | undefined): Promise<Report> {
  const sums = locations.map((location) => ({ location, units: 0, minor: 0n }));
  const listed = only === undefined ? all : [];
  for await (const batch of inBatches(all, Math.ceil(LEVELS_AT_ONCE / (locations.length + 1)))) {
    for (const holding of batch) {
      const [{ levels }, cost] = [holding, toMinor(holding.unitCost ?? "0")];
      for (let at = 0; at < levels.length; at += 2) {
        const [sum, units] = [sums[levels[at] as number] as (typeof sums)[number], levels[at + 1] as number];
        sum.units += units;
        sum.minor += BigInt(units) * cost;
        if (sum.location === only) listed.push({ ...holding, levels: levels.slice(at, at + 2) });
      }
    }
  }
  const counted = sums.filter(({ location }) => only === undefined || location === only);
  return {
    all: listed,
    locations,
    total: fromMinor(counted.reduce((total, { minor }) => total + minor, 0n)),
    units: counted.reduce((total, { units }) => total + units, 0),
    skusWithoutCost: listed.filter(({ unitCost }) => unitCost === null).length,
    byLocation: sums
      .map(({ location, units, minor }) => ({ location, units, value: fromMinor(minor) }))
      .sort((a, b) => b.units - a.units),
  };
}

export async function valueSkus(db: Database, shopId: number, holdings: Holdings): Promise<ValuedSku[]> {
  if (holdings.all.length === 0) return [];
  const keys = holdings.all.map(({ key }) => key);
  const [names, archived] = await Promise.all([
    nameSkus(db, shopId, keys),
    db
      .select({ key: skus.key })
      .from(skus)
      .where(and(eq(skus.shopId, shopId), inList(skus.key, keys), eq(skus.archived, true))),
  ]);
  const archivedKeys = new Set(archived.map(({ key }) => key));
  return holdings.all.map((holding) => {
    const [{ key, unitCost }, levels] = [holding, levelsIn(holdings, holding)];
    const { code = key, name = "" } = names.get(key) ?? {};
    const units = levels.reduce((total, [, held]) => total + held, 0);
    const worth = (count: number): string | null => unitCost && worthOf(count, unitCost);
    return {
      sku: code,
      name,
      archived: archivedKeys.has(key),
      units,
      unitCost,
      value: worth(units),
      levels: levels.map(([location, held]) => ({ location, units: held, value: worth(held) })),
    };
  });
}
