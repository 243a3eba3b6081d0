import { and, eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { inList } from "../../db/bulk";
import type { Database } from "../../db/database";
import { findLocations } from "../../db/locations";
import { skus } from "../../db/schema/catalogue";
import { findCurrency } from "../../db/shops";
import { nameSkus } from "../../db/skus";
import type { Caller } from "../../engine/types";
import { inBatches } from "../../files/pace";
import { Instant, LocationId } from "../../stock/commands";
import { fromMinor, toMinor, worthOf } from "../../stock/decimal";
import type { Result } from "../../stock/results";
import { IN_TRANSIT, type Valuation, type ValuedSku } from "../../stock/views/valuation";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { SCREEN_ROWS, WRONG_CURSOR } from "../page";
import { type Holding, readHoldings } from "./holdings";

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

/** Spares the later pages of a report the ledger. A first page is always worked out afresh. */
const recent = new LRUCache<string, Holding[]>({
  maxSize: 250_000,
  sizeCalculation: ({ length }) => length + 1,
  ttl: 120_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

export async function readValuation(
  context: Context,
  caller: Caller,
  { at, location, cursor, limit = SCREEN_ROWS }: z.output<typeof ValuationQuery> & { limit?: number },
): Promise<Result<Valuation>> {
  const { db, engine } = context;
  const shopId = caller.shop.id;
  const [pinnedMs, skipped = 0] = cursor?.split(".").map(Number) ?? [];
  const nowMs = Date.now();
  const atMs = Math.min(pinnedMs ?? (at === undefined ? nowMs : Date.parse(at)), nowMs);
  const name = `${engine.keyPrefix} ${shopId} ${atMs}`;
  const kept = cursor ? recent.get(name) : undefined;
  const read = kept
    ? { ok: true as const, all: kept }
    : await readHoldings(context, caller, atMs < nowMs ? atMs : undefined);
  if (!read.ok) return read;

  return orUnavailable<Valuation>(context, async () => {
    if (location && location !== IN_TRANSIT && !(await findLocations(db, shopId)).some(({ id }) => id === location))
      return { ok: false, code: "location_not_found", id: location };
    const { listed, ...totals } = await sumUp(read.all, location);
    const more = listed.length > skipped + limit;
    if (more) recent.set(name, read.all);
    const [items, currency] = await Promise.all([
      valueSkus(db, shopId, listed.slice(skipped, skipped + limit)),
      findCurrency(db, shopId),
    ]);
    const nextCursor = more ? `${atMs}.${skipped + limit}` : null;
    return { ok: true, at: new Date(atMs).toISOString(), currency, ...totals, items, nextCursor };
  });
}

type Totals = Pick<Valuation, "total" | "units" | "skusWithoutCost" | "locations">;

/** `listed` and the totals are for `only`, if it is given. */
export async function sumUp(all: Holding[], only?: string): Promise<Totals & { listed: Holding[] }> {
  const byLocation = new Map<string, { units: number; minor: bigint }>();
  const listed: Holding[] = [];
  for await (const batch of inBatches(all, 5_000)) {
    for (const holding of batch) {
      const cost = toMinor(holding.unitCost ?? "0");
      for (const [location, units] of holding.levels) {
        const sum = byLocation.get(location) ?? { units: 0, minor: 0n };
        byLocation.set(location, { units: sum.units + units, minor: sum.minor + BigInt(units) * cost });
        if (location === only) listed.push({ ...holding, levels: [[location, units]] });
      }
      if (only === undefined) listed.push(holding);
    }
  }
  const counted = [...byLocation].flatMap(([location, sum]) => (only === undefined || location === only ? sum : []));
  return {
    listed,
    total: fromMinor(counted.reduce((total, { minor }) => total + minor, 0n)),
    units: counted.reduce((total, { units }) => total + units, 0),
    skusWithoutCost: listed.filter(({ unitCost }) => unitCost === null).length,
    locations: [...byLocation]
      .map(([location, { units, minor }]) => ({ location, units, value: fromMinor(minor) }))
      .sort((a, b) => b.units - a.units),
  };
}

export async function valueSkus(db: Database, shopId: number, holdings: Holding[]): Promise<ValuedSku[]> {
  if (holdings.length === 0) return [];
  const keys = holdings.map(({ key }) => key);
  const [names, archived] = await Promise.all([
    nameSkus(db, shopId, keys),
    db
      .select({ key: skus.key })
      .from(skus)
      .where(and(eq(skus.shopId, shopId), inList(skus.key, keys), eq(skus.archived, true))),
  ]);
  const archivedKeys = new Set(archived.map(({ key }) => key));
  return holdings.map(({ key, unitCost, levels }) => {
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
