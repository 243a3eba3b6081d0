import { format } from "mysql2/promise";
import type { StockPoint } from "../../stock/views/sku-history";
import { type Database, selectRaw } from "../driver/database";
import { type SeqRange, steadyRanges } from "./ledger/times";
import type { SkuRow } from "./skus";

interface LedgerSample extends StockPoint {
  seq: number;
}

/** Two rows of a SKU, with an unknown number of others between them. */
type Gap = [before: LedgerSample, after: LedgerSample];

const SLICES = 30;
const ROWS_OF_SKU = "FROM ledger FORCE INDEX (by_sku) WHERE shop_id = ? AND sku_key = ?";

/**
 * A SKU's balances over a period, oldest first, exact at both ends and to within a slice between them. The first may
 * be from before the period. The work follows the number of slices, not the length of the history: a gap between two
 * known rows is halved, by reading the rows on both sides of its middle, until it is empty or shorter than a slice.
 */
export async function sampleStock(db: Database, sku: SkuRow, fromMs: number, toMs: number): Promise<StockPoint[]> {
  let samples: LedgerSample[] = [];
  for (const range of await steadyRanges(db, sku.shopId)) {
    const later = (await sampleRange(db, sku, range, fromMs, toMs)).filter(({ atMs }) => atMs <= toMs);
    // Rows from before the clock was set back have no place among those after.
    samples = [...samples.filter(({ atMs }) => atMs <= (later[0]?.atMs ?? toMs)), ...later];
  }
  const opening = samples.findLastIndex(({ atMs }) => atMs <= fromMs);
  return samples.slice(Math.max(opening, 0)).map(({ atMs, actual, available }) => ({ atMs, actual, available }));
}

async function sampleRange(
  db: Database,
  sku: SkuRow,
  [fromSeq, untilSeq]: SeqRange,
  fromMs: number,
  toMs: number,
): Promise<LedgerSample[]> {
  const [first, last] = await readSamples(db, [
    rowAfter(sku, fromSeq - 1),
    rowUpTo(sku, Math.min(sku.lastSeq, untilSeq - 1)),
  ]);
  if (!first || !last || first.seq > last.seq) return [];
  const sliceMs = Math.max(toMs - Math.max(fromMs, first.atMs), 0) / SLICES;
  const hidesDetail = ([before, after]: Gap): boolean => {
    if (after.atMs <= fromMs || before.atMs > toMs) return false;
    const spansAnEnd = before.atMs <= fromMs || after.atMs > toMs;
    return spansAnEnd || after.atMs - before.atMs > sliceMs;
  };

  const found = new Map([first, last].map((sample) => [sample.seq, sample]));
  let gaps = [[first, last] as Gap].filter(hidesDetail);
  while (gaps.length > 0) {
    const middles = gaps.map(([before, after]) => Math.floor((before.seq + after.seq) / 2));
    const samples = await readSamples(
      db,
      middles.flatMap((seq) => [rowUpTo(sku, seq), rowAfter(sku, seq)]),
    );
    for (const sample of samples) found.set(sample.seq, sample);
    gaps = gaps
      .flatMap(([before, after], index): Gap[] => [
        [before, samples[2 * index] as LedgerSample],
        [samples[2 * index + 1] as LedgerSample, after],
      ])
      .filter(hidesDetail);
  }

  return [...found.values()].sort((a, b) => a.seq - b.seq);
}

function rowUpTo({ shopId, key }: SkuRow, seq: number): string {
  return format(`${ROWS_OF_SKU} AND seq <= ? ORDER BY seq DESC LIMIT 1`, [shopId, key, seq]);
}

function rowAfter({ shopId, key }: SkuRow, seq: number): string {
  return format(`${ROWS_OF_SKU} AND seq > ? ORDER BY seq LIMIT 1`, [shopId, key, seq]);
}

/** In one statement, and in the order asked. */
function readSamples(db: Database, rows: string[]): Promise<LedgerSample[]> {
  const selects = rows.map((row, place) => `(SELECT ${place} AS place, seq, at_ms AS atMs, actual, available ${row})`);
  return selectRaw<LedgerSample>(db, `${selects.join(" UNION ALL ")} ORDER BY place`);
}
