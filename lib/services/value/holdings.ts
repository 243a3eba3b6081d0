// What a shop owned at a moment: its SKUs as they are now, with the ledger's later rows undone.
import { and, desc, eq, gt, inArray, isNotNull, lte, ne, or, sql } from "drizzle-orm";
import { onSnapshot, plainRows } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { endOfStretch } from "../../db/queries/ledger/stretch";
import { type SeqRange, seqRangesOf } from "../../db/queries/ledger/times";
import { countAtOnce } from "../../db/queries/skus";
import { costChanges, skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import type { Caller } from "../../engine/types";
import { UnitSums } from "../../stock/numbers/unit-sums";
import { TRANSFER_KINDS } from "../../stock/records/ledger";
import { MAIN, unitsByLocation } from "../../stock/records/location";
import type { Result } from "../../stock/results";
import { IN_TRANSIT } from "../../stock/views/valuation";
import type { Context } from "../context";
import type { Paced } from "../heavy/heavy-work";
import { orUnavailable } from "../or-unavailable";

/** Small enough that orders on the same server barely wait for one. */
const SKU_ROWS = 5_000;
const LEDGER_ROWS = 50_000;
const DEADLINE_MS = 120_000;

/** A large shop has millions of levels, so they are kept as numbers alone. */
export interface Holding {
  key: string;
  unitCost: string | null;
  /** In pairs: a location's index, and its units. Never empty, and without zeros. */
  levels: Int32Array;
}

/** `all` are in order of `skuKey`. */
export interface Holdings {
  all: Holding[];
  locations: string[];
}

export function levelsIn({ locations }: Holdings, { levels }: Holding): [location: string, units: number][] {
  return Array.from({ length: levels.length / 2 }, (_, at) => [
    locations[levels[2 * at] as number] as string,
    levels[2 * at + 1] as number,
  ]);
}

type Pause = () => Promise<void>;
type SkuRow = [key: Buffer, actual: number, levels: string | null, inTransit: number, unitCost: string | null];
type ChangeRow = [key: Buffer, location: Buffer | null, units: string, inTransit: string];

/** Rows stamped `atMs` itself have happened. Without it, the moment is now. */
export function readHoldings(context: Context, caller: Paced<Caller>, atMs?: number): Promise<Result<Holdings>> {
  const shopId = caller.shop.id;
  const read = async (snapshot: Database, pause: Pause): Promise<Result<Holdings>> => {
    const later = atMs === undefined ? [] : await seqRangesOf(snapshot, shopId, atMs + 1);
    const changes = await sumChanges(snapshot, shopId, later, pause);
    const limit = await countAtOnce(snapshot, shopId, SKU_ROWS);
    const [all, indexes] = [[] as Holding[], new Map<string, number>()];
    for (let [after, count] = ["", limit]; count === limit; ) {
      await pause();
      const rows = await readSkus(snapshot, shopId, after, limit, atMs);
      count = rows.length;
      for (const [keyBytes, actual, stored, inTransit, unitCost] of rows) {
        after = `${keyBytes}`;
        const units = unitsByLocation({ actual, levels: stored && JSON.parse(stored) }).set(IN_TRANSIT, inTransit);
        for (const [location, change] of changes.of(after)) units.set(location, (units.get(location) ?? 0) - change);
        const levels: number[] = [];
        for (const [location, held] of units) {
          if (held <= 0) continue;
          if (!indexes.has(location)) indexes.set(location, indexes.size);
          levels.push(indexes.get(location) as number, held);
        }
        if (levels.length > 0) all.push({ key: after, unitCost, levels: Int32Array.from(levels) });
      }
    }
    return { ok: true, all, locations: [...indexes.keys()] };
  };
  return orUnavailable(
    context,
    () =>
      context.placement.read(caller.shop.shard, ({ db }) => onSnapshot(db, (snapshot) => read(snapshot, caller.pause))),
    DEADLINE_MS,
  );
}

function readSkus(db: Database, shopId: number, afterKey: string, limit: number, atMs?: number): Promise<SkuRow[]> {
  const costThen = db
    .select({ unitCost: costChanges.unitCost })
    .from(costChanges, { forceIndex: "by_sku" })
    .where(and(eq(costChanges.shopId, shopId), eq(costChanges.skuKey, skus.key), lte(costChanges.atMs, atMs ?? 0)))
    .orderBy(desc(costChanges.id))
    .limit(1);
  const unitCost = atMs === undefined ? skus.unitCost : sql`(${costThen})`;
  const query = db
    .select({ key: skus.key, actual: skus.actual, levels: skus.levels, inTransit: skus.inTransit, unitCost })
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), gt(skus.key, afterKey)))
    .orderBy(skus.key)
    .limit(limit);
  return plainRows<SkuRow>(db, query);
}

async function sumChanges(db: Database, shopId: number, ranges: SeqRange[], pause: Pause): Promise<UnitSums> {
  const changes = new UnitSums();
  for (const [fromSeq, untilSeq] of ranges) {
    for (let [afterSeq, more] = [fromSeq - 1, true]; more; ) {
      await pause();
      const end = await endOfStretch(db, shopId, afterSeq, LEDGER_ROWS);
      const lastSeq = Math.min(end.lastSeq, untilSeq - 1);
      for (const [keyBytes, location, units, inTransit] of await readChanges(db, shopId, afterSeq, lastSeq)) {
        const key = `${keyBytes}`;
        changes.add(key, location ? `${location}` : MAIN, Number(units));
        changes.add(key, IN_TRANSIT, Number(inTransit));
      }
      [afterSeq, more] = [lastSeq, end.full && lastSeq === end.lastSeq];
    }
  }
  return changes;
}

function readChanges(db: Database, shopId: number, afterSeq: number, lastSeq: number): Promise<ChangeRow[]> {
  const query = db
    .select({
      key: ledger.skuKey,
      location: ledger.location,
      units: sql`SUM(COALESCE(${ledger.unitsChange}, ${ledger.actualChange}))`,
      inTransit: sql`SUM(IF(${inArray(ledger.kind, [...TRANSFER_KINDS])}, ${ledger.incomingChange}, 0))`,
    })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(
      and(
        eq(ledger.shopId, shopId),
        gt(ledger.seq, afterSeq),
        lte(ledger.seq, lastSeq),
        or(ne(ledger.actualChange, 0), isNotNull(ledger.unitsChange), isNotNull(ledger.incomingChange)),
      ),
    )
    .groupBy(ledger.skuKey, ledger.location);
  return plainRows<ChangeRow>(db, query);
}
