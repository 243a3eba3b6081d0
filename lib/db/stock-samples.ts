import { type SQL, sql } from "drizzle-orm";
import type { StockPoint } from "../stock/sku-history";
import type { Database } from "./database";
import { ledger } from "./schema/ledger";
import type { SkuRow } from "./skus";

interface Sample extends StockPoint {
  seq: number;
}

/** Two rows of a SKU, with an unknown number of others between them. */
type Gap = [before: Sample, after: Sample];

const SLICES = 60;

/**
 * A SKU's balances over a period, oldest first, exact at both ends and to within a slice between them. The first may
 * be from before the period. The work follows the number of slices, not the length of the history: a gap between two
 * known rows is halved, by reading the rows on both sides of its middle, until it is empty or shorter than a slice.
 */
export async function sampleStock(db: Database, sku: SkuRow, fromMs: number, toMs: number): Promise<StockPoint[]> {
  const [first, last] = await readSamples(db, [rowAfter(sku, 0), rowUpTo(sku, sku.lastSeq)]);
  if (!first || !last) return [];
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
        [before, samples[2 * index] as Sample],
        [samples[2 * index + 1] as Sample, after],
      ])
      .filter(hidesDetail);
  }

  const upToEnd = [...found.values()].filter(({ atMs }) => atMs <= toMs).sort((a, b) => a.seq - b.seq);
  const opening = upToEnd.findLastIndex(({ atMs }) => atMs <= fromMs);
  return upToEnd.slice(Math.max(opening, 0)).map(({ seq, ...point }) => point);
}

function rowUpTo(sku: SkuRow, seq: number): SQL {
  return sql`${rowsOf(sku)} AND seq <= ${seq} ORDER BY seq DESC LIMIT 1`;
}

function rowAfter(sku: SkuRow, seq: number): SQL {
  return sql`${rowsOf(sku)} AND seq > ${seq} ORDER BY seq LIMIT 1`;
}

function rowsOf({ shopId, key }: SkuRow): SQL {
  return sql`FROM ${ledger} FORCE INDEX (by_sku) WHERE shop_id = ${shopId} AND sku_key = ${key}`;
}

/** In one statement, and in the order asked. */
async function readSamples(db: Database, rows: SQL[]): Promise<Sample[]> {
  const selects = rows.map(
    (row, place) => sql`(SELECT ${place} AS place, seq, at_ms AS atMs, actual, available ${row})`,
  );
  const [found] = await db.execute(sql`${sql.join(selects, sql` UNION ALL `)} ORDER BY place`);
  return (found as unknown as Sample[]).map(({ seq, atMs, actual, available }) => ({ seq, atMs, actual, available }));
}
