import type { Caller } from "../../engine/types";
import { type Cell, columnsOf, type Download, writeTable } from "../../files/write-table";
import type { FileFormat, ImportRow, RowProblem } from "../../stock/imports";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { rowsWith } from "./list-import-rows";
import { openPreview } from "./read-import";

const WIDTHS = { sku: 24, product: 32, variant: 18, location: 14, current: 18, quantity: 16, row: 18, problem: 100 };

export interface RefusedRowsWording {
  header(name: keyof typeof WIDTHS): string;
  problem(problem: RowProblem): string;
}

/** A stock file of the refused rows alone, each with its reason. Sent again unmended, it is refused again. */
export async function exportRefusedRows(
  context: Context,
  caller: Caller,
  { previewId, format, wording }: { previewId: string; format: FileFormat; wording: RefusedRowsWording },
): Promise<Result<{ download: Download }>> {
  const opened = await openPreview(context, caller, previewId);
  if (!opened.ok) return opened;
  const columns = columnsOf(WIDTHS, wording.header);
  const refused = rowsWith(context, opened, ["refused"]);
  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const rows of refused) {
      yield rows.map((row) => [...cellsOf(row), row.row, row.problem ? wording.problem(row.problem) : null]);
    }
  }
  return { ok: true, download: writeTable({ name: "refused-rows", columns, batches: batches() }, format) };
}

function cellsOf({ sku, product, variant, location, current, quantity, before, problem }: ImportRow): Cell[] {
  // A text mark would pass a ruined code off as a real one.
  const code = problem?.kind === "ruined_code" ? sku : { exact: sku };
  // Its cells were shifted, so what stood in the quantity column was not the count.
  if (problem?.kind === "extra_cells") return [code, product, variant, location, null, "?"];
  // The count that went stale stays beside the new one, so that the seller has to look at it.
  const seen = problem?.kind === "stale" ? String(before) : current;
  return [code, product, variant, location, asTyped(seen), asTyped(quantity)];
}

function asTyped(count: string): Cell {
  return /^\d{1,10}$/.test(count) ? Number(count) : { exact: count };
}
