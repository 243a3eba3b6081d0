// Finds a time in a shop's ledger. Times have no index, but between two resets of the clock they never fall.
import { and, eq, gte, lt, max, min, or, type SQL, sql } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import type { Database } from "../../driver/database";
import { clockResets, ledger } from "../../schema/ledger";
import { shops } from "../../schema/shops";

export type SeqRange = [fromSeq: number, untilSeq: number];

/** The whole ledger, cut wherever the clock was set back. Nearly always one range. */
export async function steadyRanges(db: Database, shopId: number): Promise<SeqRange[]> {
  const resets = await db
    .select({ seq: clockResets.seq })
    .from(clockResets)
    .innerJoin(shops, eq(shops.shard, clockResets.shard))
    .where(eq(shops.id, shopId))
    .orderBy(clockResets.seq);
  const starts = [0, ...resets.map(({ seq }) => seq)];
  return starts.map((fromSeq, index) => [fromSeq, starts[index + 1] ?? Number.MAX_SAFE_INTEGER]);
}

/** Where the rows from `fromMs` until `untilMs` lie, oldest first. Either end may be open. */
export async function seqRangesOf(
  db: Database,
  shopId: number,
  fromMs?: number,
  untilMs?: number,
): Promise<SeqRange[]> {
  if (fromMs === undefined && untilMs === undefined) return [[0, Number.MAX_SAFE_INTEGER]];
  const ranges: SeqRange[] = [];
  for (const steady of await steadyRanges(db, shopId)) {
    const [fromSeq, untilSeq] = await Promise.all([
      fromMs === undefined ? steady[0] : seqAt(db, shopId, steady, fromMs),
      untilMs === undefined ? steady[1] : seqAt(db, shopId, steady, untilMs),
    ]);
    if (fromSeq < untilSeq) ranges.push([fromSeq, untilSeq]);
  }
  return ranges;
}

/** A `seq` that no row from `fromMs` on comes before. */
export async function firstSeqSince(db: Database, shopId: number, fromMs: number): Promise<number> {
  return (await seqRangesOf(db, shopId, fromMs))[0]?.[0] ?? 0;
}

export function withinRanges(seq: AnyMySqlColumn, ranges: SeqRange[]): SQL {
  return or(...ranges.map(([fromSeq, untilSeq]) => and(gte(seq, fromSeq), lt(seq, untilSeq)))) ?? sql`FALSE`;
}

/** The `seq` that parts a steady range's rows before `atMs` from the rest. */
async function seqAt(db: Database, shopId: number, range: SeqRange, atMs: number): Promise<number> {
  const inRange = and(eq(ledger.shopId, shopId), withinRanges(ledger.seq, [range]));
  const [ends] = await db
    .select({ first: min(ledger.seq), last: max(ledger.seq) })
    .from(ledger)
    .where(inRange);
  let low = ends?.first ?? range[0];
  let high = (ends?.last ?? low - 1) + 1;
  const end = high;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [next] = await db
      .select({ seq: ledger.seq, atMs: ledger.atMs })
      .from(ledger, { forceIndex: "PRIMARY" })
      .where(and(inRange, gte(ledger.seq, middle)))
      .orderBy(ledger.seq)
      .limit(1);
    if (next && next.atMs < atMs) low = next.seq + 1;
    else high = middle;
  }
  // Only the last range can still grow.
  return low === end && range[1] !== Number.MAX_SAFE_INTEGER ? range[1] : low;
}
