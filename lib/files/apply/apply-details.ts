import type { SkuEdit } from "../../stock/commands/catalogue";
import { type ImportRow, keyOfRow, type RowProblem } from "../../stock/imports";
import type { DetailEdit } from "../../stock/imports/options";
import { MAX_BARCODES } from "../../stock/limits";
import { skuKey } from "../../stock/records/sku";
import type { Refusal, Result } from "../../stock/results";
import type { KnownSku } from "../plan/shop-catalogue";

type EditedRow = ImportRow & { edit: DetailEdit };

interface Shop {
  find(keys: string[]): Promise<Map<string, KnownSku>>;
  edit(skus: SkuEdit[]): Promise<Result>;
  /** Called after rows have been changed in place. */
  save(): Promise<void>;
}

/** Applies what is still possible of the rows' details. Safe to repeat. Each round leaves less, so this ends. */
export async function applyDetails(rows: ImportRow[], { find, edit, save }: Shop): Promise<Result> {
  const edited = rows.filter((row): row is EditedRow => row.edit !== undefined && !row.problem);
  const replacing = edited.filter(({ replaces }) => replaces);
  if (replacing.length > 0) {
    const known = await find(replacing.map(keyOfRow));
    if (replacing.map((row) => dropOvertaken(row, known.get(keyOfRow(row)))).includes(true)) await save();
  }
  while (edited.length > 0) {
    const result = await edit(
      edited.map((row) => ({ ...row.edit, ...(row.paid && { unitCost: undefined }), code: row.sku })),
    );
    if (result.ok) break;
    if (!edited.map((row, index) => dropRefused(row, index, result)).includes(true)) return result;
    await save();
  }
  return { ok: true };
}

/** A detail replaces only what the preview showed. True if one of the row's was edited since. */
function dropOvertaken(row: EditedRow, sku: KnownSku | undefined): boolean {
  const { edit, replaces = {} } = row;
  const dropped: RowProblem[] = [];
  function dropIfEdited<Value>(
    now: Value | null | undefined,
    was: Value | null | undefined,
    wanted: Value | undefined,
  ): boolean {
    const isEdited =
      wanted !== undefined && (now ?? null) !== (was ?? null) && skuKey(String(now)) !== skuKey(String(wanted));
    if (isEdited) dropped.push({ kind: "edited_since", text: String(wanted) });
    return isEdited;
  }
  // A delivery's cost is averaged in, and the units that it came with are added whatever has happened since.
  for (const field of ["lowStockThreshold", "supplier", ...(row.by ? [] : ["unitCost" as const])] as const) {
    if (dropIfEdited(sku?.[field], replaces[field], edit[field])) delete edit[field];
  }
  for (const [location, bin] of Object.entries(edit.bins ?? {})) {
    if (dropIfEdited(sku?.bins?.get(location), replaces.bins?.[location], bin)) delete edit.bins?.[location];
  }
  return leaveOut(row, dropped);
}

export function leaveOut(row: ImportRow, dropped: RowProblem[]): boolean {
  if (dropped.length > 0) row.leftOut = [...(row.leftOut ?? []), ...dropped];
  return dropped.length > 0;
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
  return leaveOut(row, dropped);
}
