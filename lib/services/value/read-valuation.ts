import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { findLocations } from "../../db/queries/locations";
import { findCurrency } from "../../db/queries/shops";
import { nameSkus } from "../../db/queries/skus";
import { skus } from "../../db/schema/catalogue";
import type { Caller } from "../../engine/types";
import { Instant, LocationId } from "../../stock/commands";
import { MAX_PAGE_BYTES } from "../../stock/limits";
import { fromMinor, fromMinorOrNull, shareOf } from "../../stock/numbers/decimal";
import type { Result } from "../../stock/results";
import { IN_TRANSIT, type Valuation, type ValuedSku } from "../../stock/views/valuation";
import { leadingWithin } from "../../util/leading-within";
import { roughBytes } from "../../util/rough-bytes";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { SCREEN_ROWS } from "../page";
import { defineRead } from "../use-case";
import { type Owned, readOwned } from "./holdings";
import { keptReports, ReportCursor } from "./kept-reports";
import { reportOn } from "./snapshot";

export const ValuationFilter = z.object({
  at: Instant.optional(),
  location: LocationId.or(z.literal(IN_TRANSIT)).optional(),
});
export type ValuationFilter = z.output<typeof ValuationFilter>;
export const ValuationQuery = ValuationFilter.extend({ cursor: ReportCursor });

/** A large shop has millions of levels, so they are kept as numbers alone. */
interface Holding {
  key: string;
  /** The whole SKU's, whichever location the report is for. */
  unitCost: bigint | null;
  worth: bigint | null;
  /** In pairs: a location's index, and its units. Never empty, and without zeros. */
  levels: Int32Array;
}

/** `all` are in order of `skuKey`. */
interface Holdings {
  all: Holding[];
  locations: string[];
}

/** One moment's holdings, and their totals. With a location, `all` and the totals are for it alone. */
export type Report = Holdings &
  Pick<Valuation, "total" | "units" | "skusWithoutCost"> & { byLocation: Valuation["locations"] };

/** Besides its key and its levels. */
const HOLDING_BYTES = 300;
/** In an answer, besides its location's id. */
const LEVEL_BYTES = 50;

const recent = keptReports<Report>(({ all, byLocation }) =>
  all.reduce(
    (bytes, { key, levels }) => bytes + HOLDING_BYTES + 2 * key.length + levels.byteLength,
    roughBytes(byLocation),
  ),
);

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
  return reportOn(context, caller, atMs, (snapshot) => sumUp(readOwned(snapshot, atMs), only));
}

async function sumUp(slices: AsyncIterable<Owned[]>, only: string | undefined): Promise<Report> {
  const sums = new Map<string, { index: number; units: number; minor: bigint }>();
  const all: Holding[] = [];
  for await (const slice of slices) {
    for (const owned of slice) {
      const { key, units, worth } = owned;
      const [values, levels] = [valuesByLevel(owned), [] as number[]];
      let listed = 0n;
      for (const [at, [location, held]] of owned.levels.entries()) {
        const sum = sums.get(location) ?? { index: sums.size, units: 0, minor: 0n };
        sums.set(location, sum);
        sum.units += held;
        sum.minor += values[at] ?? 0n;
        if (only !== undefined && location !== only) continue;
        levels.push(sum.index, held);
        listed += values[at] ?? 0n;
      }
      if (levels.length === 0) continue;
      const unitCost = worth && shareOf(worth, 1, units);
      all.push({ key, unitCost, worth: worth && listed, levels: Int32Array.from(levels) });
    }
  }
  const counted = [...sums].flatMap(([location, sum]) => (only === undefined || location === only ? sum : []));
  return {
    all,
    locations: [...sums.keys()],
    total: fromMinor(counted.reduce((total, { minor }) => total + minor, 0n)),
    units: counted.reduce((total, { units }) => total + units, 0),
    skusWithoutCost: all.filter(({ worth }) => worth === null).length,
    byLocation: [...sums]
      .map(([location, { units, minor }]) => ({ location, units, value: fromMinor(minor) }))
      .sort((a, b) => b.units - a.units),
  };
}

/** Each location's share of a SKU's worth, rounded so that they add up to it. */
function valuesByLevel({ units, worth, levels }: Omit<Owned, "key">): (bigint | null)[] {
  let [counted, shared] = [0, 0n];
  return levels.map(([, held]) => {
    if (worth === null) return null;
    const before = shared;
    counted += held;
    shared = shareOf(worth, counted, units);
    return shared - before;
  });
}

function levelsIn({ locations }: Holdings, { levels }: Holding): Owned["levels"] {
  return Array.from({ length: levels.length / 2 }, (_, at) => [
    locations[levels[2 * at] as number] as string,
    levels[2 * at + 1] as number,
  ]);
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
    const [{ key, unitCost, worth }, levels] = [holding, levelsIn(holdings, holding)];
    const { code = key, name = "" } = names.get(key) ?? {};
    const units = levels.reduce((total, [, held]) => total + held, 0);
    const values = valuesByLevel({ units, worth, levels });
    return {
      sku: code,
      name,
      archived: archivedKeys.has(key),
      units,
      unitCost: fromMinorOrNull(unitCost),
      value: fromMinorOrNull(worth),
      levels: levels.map(([location, held], at) => ({
        location,
        units: held,
        value: fromMinorOrNull(values[at] ?? null),
      })),
    };
  });
}
