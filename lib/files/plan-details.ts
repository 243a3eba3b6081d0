// What a file changes of a SKU besides its units. A blank cell changes nothing, and barcodes are only ever added.
import { barcodeKey, distinctBarcodes } from "../stock/barcode";
import { isRuined, readCode, UNPRINTABLE } from "../stock/codes";
import { readCount } from "../stock/counts";
import type { DetailEdit, DetailRole, RowProblem } from "../stock/imports";
import { MAX_BARCODE_CHARACTERS, MAX_BARCODES, MAX_BIN_CHARACTERS, MAX_NAME_CHARACTERS } from "../stock/limits";
import { averageCost } from "../stock/money";
import { skuKey } from "../stock/sku";
import type { Placing } from "./match-locations";
import type { FileRow } from "./read-stock-file";
import type { KnownSku } from "./shop-catalogue";

export interface DetailRules {
  placing: Placing;
  /** The SKU's code by `barcodeKey`. Each barcode that is given out is added. */
  owners: Map<string, string>;
}

export interface PlannedDetails {
  edit: DetailEdit;
  /** Cells that are not taken. They do not hold up the row's count. */
  leftOut: RowProblem[];
}

export function barcodesIn(text: string | undefined): string[] {
  if (!text) return [];
  const pieces = isRuined(text) ? [text] : text.split(/[,;|\r\n，；、]/);
  // Some programs write a whole number as 123.0, and "none" as 0.
  return pieces.map((piece) => readCode(piece).replace(/^(\d+)\.0+$/, "$1")).filter((piece) => !/^0*$/.test(piece));
}

function isUsable(text: string, maxCharacters: number): boolean {
  return [...text].length <= maxCharacters && !UNPRINTABLE.test(text) && !isRuined(text) && !text.startsWith("#UNCALC");
}

/** `bought` is the units that the import adds, whose cost is averaged in as a receipt's is. */
export function planDetails(
  rows: FileRow[],
  sku: KnownSku | undefined,
  { placing, owners }: DetailRules,
  bought: number,
): PlannedDetails {
  const edit: DetailEdit = {};
  const leftOut: RowProblem[] = [];
  const textsOf = (role: DetailRole, from = rows): string[] => from.flatMap((row) => row.details?.[role] ?? []);

  /** A SKU's rows repeat its details, and a seller edits only one of them: what differs from `stored` is meant. */
  function newOf<Value>(values: Value[], stored: Value | null | undefined, key: (value: Value) => string = String) {
    const fresh = new Map(values.toReversed().map((value) => [key(value), value]));
    if (stored !== null && stored !== undefined) fresh.delete(key(stored));
    if (fresh.size > 1)
      leftOut.push({ kind: "rows_disagree", text: [...fresh.values()].reverse().slice(0, 5).join(", ") });
    return fresh.size === 1 ? [...fresh.values()][0] : undefined;
  }
  function usable(texts: string[], kind: "bad_barcode" | "bad_bin" | "bad_supplier", max: number): string[] {
    const bad = texts.find((text) => !isUsable(text, max));
    if (bad) leftOut.push({ kind, text: bad, max });
    return texts.filter((text) => isUsable(text, max));
  }

  const own = sku?.barcodes ?? [];
  const ownKeys = new Set([...own, ...own.flatMap(barcodesIn)].map(barcodeKey));
  const listed = [...new Set(textsOf("barcode").flatMap(barcodesIn))].filter((each) => !ownKeys.has(barcodeKey(each)));
  const fresh = usable(listed, "bad_barcode", MAX_BARCODE_CHARACTERS).slice(0, 2 * MAX_BARCODES);
  for (const text of distinctBarcodes(fresh)) {
    const takenBy = owners.get(barcodeKey(text));
    if (takenBy !== undefined) leftOut.push({ kind: "barcode_taken", text, takenBy });
    else if (own.length + (edit.addBarcodes?.length ?? 0) >= MAX_BARCODES) {
      leftOut.push({ kind: "too_many_barcodes", text, max: MAX_BARCODES });
    } else {
      edit.addBarcodes = [...(edit.addBarcodes ?? []), text];
      owners.set(barcodeKey(text), rows[0]?.sku ?? "");
    }
  }

  const binsAt = new Map<string, string[]>();
  for (const row of rows) {
    for (const bin of usable(textsOf("bin", [row]), "bad_bin", MAX_BIN_CHARACTERS)) {
      const site = placing.siteOf(row.parts?.length === 1 ? (row.parts[0]?.location ?? "") : row.location);
      if ("id" in site)
        binsAt
          .set(site.id, binsAt.get(site.id) ?? [])
          .get(site.id)
          ?.push(bin);
      else if (site.kind !== "location_left_out") leftOut.push(site);
    }
  }
  for (const [location, bins] of binsAt) {
    const bin = newOf(bins, sku?.bins?.get(location));
    if (bin) edit.bins = { ...edit.bins, [location]: bin };
  }

  const thresholds = textsOf("threshold").flatMap((text) => {
    const count = readCount(text);
    if (typeof count !== "number") leftOut.push({ kind: "bad_threshold", text });
    return typeof count === "number" ? count : [];
  });
  edit.lowStockThreshold = newOf(thresholds, sku?.lowStockThreshold);
  edit.supplier = newOf(usable(textsOf("supplier"), "bad_supplier", MAX_NAME_CHARACTERS), sku?.supplier, skuKey);

  const costs = rows.flatMap(({ cost }) => {
    if (typeof cost === "object") leftOut.push(cost);
    return typeof cost === "string" ? cost : [];
  });
  const paid = newOf(costs, bought > 0 ? null : sku?.unitCost);
  const owned = sku && bought > 0 && { units: sku.owned, unitCost: sku.unitCost };
  const cost = paid && owned ? averageCost(owned, { units: bought, unitCost: paid }) : paid;
  if (cost !== sku?.unitCost) edit.unitCost = cost;
  return { edit, leftOut: leftOut.slice(0, MAX_BARCODES) };
}
