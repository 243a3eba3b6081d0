import type { SkuEdit } from "../stock/catalogue-commands";
import type { DetailEdit, ImportRow, RowProblem } from "../stock/imports";
import { MAX_BARCODES } from "../stock/limits";
import type { Refusal, Result } from "../stock/results";

type EditedRow = ImportRow & { edit: DetailEdit };

/** Applies what is still possible of the rows' details. Safe to repeat. Each round leaves less, so this ends. */
export async function applyDetails(
  rows: ImportRow[],
  edit: (skus: SkuEdit[]) => Promise<Result>,
  save: () => Promise<void>,
): Promise<Result> {
  const edited = rows.filter((row): row is EditedRow => row.edit !== undefined && !row.problem);
  while (edited.length > 0) {
    const result = await edit(edited.map((row) => ({ ...row.edit, code: row.sku })));
    if (result.ok) break;
    if (!edited.map((row, index) => dropRefused(row, index, result)).includes(true)) return result;
    await save();
  }
  return { ok: true };
}

/** True if the refusal was about this row. */
function dropRefused(row: EditedRow, index: number, refusal: Refusal): boolean {
  const { edit } = row;
  const { addBarcodes = [], bins = {} } = edit;
  const dropped: RowProblem[] = [];
  if (refusal.code === "location_not_found" && Object.hasOwn(bins, refusal.id)) {
    delete bins[refusal.id];
    dropped.push({ kind: "unknown_location", text: refusal.id });
  } else if (refusal.code === "invalid_request" && refusal.issues[0]?.path === `skus.${index}.addBarcodes`) {
    for (const text of addBarcodes.splice(0)) dropped.push({ kind: "too_many_barcodes", text, max: MAX_BARCODES });
  } else if (refusal.code === "barcode_taken") {
    for (const line of refusal.lines) {
      if (line.code !== "barcode_taken" || !addBarcodes.includes(line.barcode)) continue;
      addBarcodes.splice(addBarcodes.indexOf(line.barcode), 1);
      dropped.push({ kind: "barcode_taken", text: line.barcode, takenBy: line.takenBy });
    }
  }
  if (dropped.length > 0) row.leftOut = [...(row.leftOut ?? []), ...dropped];
  return dropped.length > 0;
}
