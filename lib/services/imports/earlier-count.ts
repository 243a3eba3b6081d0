// A count that is mended or saved anew has other bytes, and is known by the numbers that it repeats. Those are read
// from the earlier import's own rows, so remembering them costs a feed no write.
import type { Database } from "../../db/driver/database";
import { findImportOfPreview } from "../../db/queries/imports/imports";
import { CHUNK_ROWS, findKeptCounts, readAppliedChunks } from "../../db/queries/imports/previews";
import type { EarlierFile } from "../../stock/imports";

const COUNTS_COMPARED = 20;
/** A file is compared with counts of up to twice its size, or of this many rows, so that a short one stays quick. */
const ALWAYS_COMPARED_ROWS = 5_000;
/** Once a count fits, a closer one is sought among this many rows. */
const SEARCHED_ROWS = 40_000;

export interface EarlierCount extends Omit<EarlierFile, "answer" | "isAssumed"> {
  /** For each number that is repeated, the units that agreed with it then. */
  units: Map<string, number>;
}

/**
 * The count that has most of the file's numbers, and the newest of those. `sameFile` has the previews of these very
 * bytes, every row of which is repeated however it is read.
 */
export async function findEarlierCount(
  db: Database,
  shopId: number,
  file: Map<string, number>,
  sameFile: string[],
): Promise<EarlierCount | undefined> {
  const kept = await findKeptCounts(db, shopId);
  const same = kept.find(({ id }) => sameFile.includes(id));
  const maxChunks = Math.ceil(Math.max(2 * file.size, ALWAYS_COMPARED_ROWS) / CHUNK_ROWS);
  const candidates = same ? [same] : kept.filter(({ chunks }) => chunks <= maxChunks).slice(0, COUNTS_COMPARED);

  let best: EarlierCount | undefined;
  let rowsRead = 0;
  for (const { id, name, chunks } of candidates) {
    const record = await findImportOfPreview(db, shopId, id);
    // Its refused rows may be mended by now.
    const needed = Math.max(file.size / 2 - (record?.summary?.tally.refused ?? 0), (best?.repeated ?? 0) + 1);
    const units = new Map<string, number>();
    let possible = file.size;
    for await (const rows of readAppliedChunks(db, { shopId, id }, chunks)) {
      rowsRead += rows.length;
      for (const [target, count, then] of rows.flatMap(({ counted = [] }) => counted)) {
        if (same || file.get(target) === count) units.set(target, then);
        else if (file.has(target)) possible -= 1;
      }
      if (possible < needed) break;
    }
    if (same || units.size >= needed) best = { id, name, atMs: record?.startedAtMs ?? 0, repeated: units.size, units };
    if (best && (best.repeated === file.size || rowsRead >= SEARCHED_ROWS)) break;
  }
  return best;
}
