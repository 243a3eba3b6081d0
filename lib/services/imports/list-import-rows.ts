import type { Database } from "../../db/driver/database";
import { readChunk } from "../../db/queries/imports/previews";
import type { Caller } from "../../engine/types";
import { findKnownSkus } from "../../files/plan/shop-catalogue";
import {
  IMPORT_ROWS_SHOWN,
  type ImportRow,
  keyOfRow,
  type ListedRow,
  ListImportRows,
  outcomesOf,
  type RowOutcome,
} from "../../stock/imports";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { defineRead } from "../use-case";
import { type OpenPreview, openPreview } from "./read-import";

/** The preview's rows with these outcomes, from the `offset`-th on. Reads only the chunks that hold some. */
export async function* rowsWith(
  db: Database,
  { preview, states }: OpenPreview,
  outcomes: readonly RowOutcome[],
  offset = 0,
): AsyncGenerator<ImportRow[]> {
  let toSkip = offset;
  for (const { position, tally } of states) {
    const count = outcomes.reduce((sum, outcome) => sum + tally[outcome], 0);
    if (count > toSkip) {
      const rows = await readChunk(db, preview, position);
      yield rows.filter((row) => outcomes.includes(row.outcome)).slice(toSkip);
    }
    toSkip = Math.max(0, toSkip - count);
  }
}

export const listImportRows = defineRead(
  { input: ListImportRows, role: "staff" },
  async (context, caller, { previewId, outcome, offset }): Promise<Result<{ rows: ListedRow[] }>> => {
    const opened = await openPreview(context, caller, previewId);
    if (!opened.ok) return opened;
    const rows: ImportRow[] = [];
    for await (const batch of rowsWith(context.dbOf(caller.shop), opened, outcomesOf(outcome), offset)) {
      if (rows.push(...batch) >= IMPORT_ROWS_SHOWN) break;
    }
    return { ok: true, rows: await withLiveNumbers(context, caller, rows.slice(0, IMPORT_ROWS_SHOWN)) };
  },
);

/** What to do about a count below pending depends on the SKU as it is now. */
async function withLiveNumbers({ dbOf }: Context, { shop }: Caller, rows: ListedRow[]): Promise<ListedRow[]> {
  const short = rows.filter((row) => row.problem?.kind === "below_pending");
  if (short.length === 0) return rows;
  const skus = await findKnownSkus(dbOf(shop), shop.id, short.map(keyOfRow));
  for (const row of short) {
    const sku = skus.get(keyOfRow(row));
    if (sku && !sku.archived) row.now = { actual: sku.actual, pending: sku.actual - sku.available };
  }
  return rows;
}
