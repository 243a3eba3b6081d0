// What a file changes of a SKU besides its units. A blank cell changes nothing, and barcodes are only ever added.
import { barcodeKey, distinctBarcodes } from "../../stock/codes/barcode";
import { isRuined, UNPRINTABLE } from "../../stock/codes/codes";
import type { KeptDetails, RowProblem } from "../../stock/imports";
import type { DetailEdit, DetailRole, ReadOptions } from "../../stock/imports/options";
import { MAX_BARCODE_CHARACTERS, MAX_BARCODES, MAX_BIN_CHARACTERS, MAX_NAME_CHARACTERS } from "../../stock/limits";
import { readCount } from "../../stock/numbers/counts";
import { toMinor } from "../../stock/numbers/decimal";
import { averageCost, type Lot, meanCost } from "../../stock/numbers/money";
import { MAIN } from "../../stock/records/location";
import { skuKey } from "../../stock/records/sku";
import { textsOfEdit } from "../../stock/views/import-messages";
import { groupBy } from "../../util/group-by";
import { sumOf } from "../../util/sum-of";
import { detailsOfSku, takeOutdated } from "../export-stamp";
import type { FileRow } from "../read/file-row";
import type { StockFile } from "../read/read-stock-file";
import { barcodesIn } from "../read/row-details";
import type { LocationMatch } from "./match-locations";
import type { SiteCount } from "./plan-counts";
import type { KnownSku } from "./shop-catalogue";

/** Of one SKU, which its ledger row keeps. More are kept as one, at their average. */
const MAX_LOTS = 10;

export interface DetailRules
  extends Pick<ReadOptions, "mode" | "takeAllDetails">,
    Pick<StockFile, "hasCounts" | "isUnstampedExport"> {
  placing: LocationMatch;
  /** The SKU's code by `barcodeKey`. Each barcode that is given out is added. */
  owners: Map<string, string>;
}

export interface PlannedDetails {
  edit: DetailEdit;
  /** Cells that are not taken. They do not hold up the row's count. */
  leftOut: RowProblem[];
  /** What a delivery's units cost. Its `edit.unitCost` is then only the average that they will come to. */
  paid?: Lot[];
}

function isUsable(text: string, maxCharacters: number): boolean {
  return [...text].length <= maxCharacters && !UNPRINTABLE.test(text) && !isRuined(text) && !text.startsWith("#UNCALC");
}

export function planDetails(
  rows: FileRow[],
  sku: KnownSku | undefined,
  { placing, owners, mode, hasCounts }: DetailRules,
  counts: SiteCount[],
): PlannedDetails {
  const edit: DetailEdit = {};
  const leftOut: RowProblem[] = [];
  const textsOf = (role: DetailRole, from = rows): string[] => from.flatMap((row) => row.details?.[role] ?? []);

  /** A SKU's rows repeat its details, and a seller edits only one of them: what differs from `stored` is meant. */
  function newOf<Value>(
    role: DetailRole,
    values: Value[],
    stored: Value | null | undefined,
    key: (value: Value) => string = String,
  ) {
    const fresh = new Map(values.toReversed().map((value) => [key(value), value]));
    if (stored !== null && stored !== undefined) fresh.delete(key(stored));
    if (fresh.size > 1)
      leftOut.push({ kind: "rows_disagree", role, text: [...fresh.values()].reverse().slice(0, 5).join(", ") });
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
    const bin = newOf("bin", bins, sku?.bins?.get(location));
    if (bin) edit.bins = { ...edit.bins, [location]: bin };
  }

  const thresholds = textsOf("threshold").flatMap((text) => {
    const count = readCount(text);
    if (typeof count !== "number") leftOut.push({ kind: "bad_threshold", text });
    return typeof count === "number" ? count : [];
  });
  edit.lowStockThreshold = newOf("threshold", thresholds, sku?.lowStockThreshold);
  edit.supplier = newOf(
    "supplier",
    usable(textsOf("supplier"), "bad_supplier", MAX_NAME_CHARACTERS),
    sku?.supplier,
    skuKey,
  );

  const costs = rows.flatMap(({ cost }) => {
    if (typeof cost === "object") leftOut.push(cost);
    return typeof cost === "string" ? cost : [];
  });
  const isDelivery = mode === "add" && hasCounts;
  const lots = isDelivery || counts.some(({ hasRepeats }) => hasRepeats) ? lotsOf(counts) : [];
  // The price of goods that did not come says nothing of those on the shelf.
  const listedCost = (): string | undefined =>
    isDelivery && sku?.unitCost ? undefined : newOf("cost", costs, sku?.unitCost);
  const cost = lots.length > 0 ? costWithLots(lots, counts, sku, isDelivery) : listedCost();
  if (cost !== sku?.unitCost) edit.unitCost = cost;
  const paid = isDelivery && lots.length > 0 && cost !== undefined ? paidLots(lots, counts) : undefined;
  return { edit, leftOut: leftOut.slice(0, MAX_BARCODES), paid };
}

/** Takes the cells off an export's rows that would undo a later edit. Names those that differ from the shop's. */
export function keepNewerDetails(rows: FileRow[], sku: KnownSku, rules: DetailRules): KeptDetails[] {
  if (rules.takeAllDetails) return [];
  const outdated = rows.flatMap((row) => takeOutdated(row, sku, rules));
  return [...new Set(outdated.map(({ kind }) => kind))].flatMap((kind) => {
    const ofKind = outdated.filter((each) => each.kind === kind);
    const { edit, leftOut } = planDetails(ofKind, sku, { ...rules, mode: "set", owners: new Map() }, []);
    const details = textsOfEdit(edit);
    for (const cell of leftOut) if (cell.kind === "rows_disagree") details[cell.role] = cell.text;
    const parts = ofKind.find((each) => each.details?.parts)?.details?.parts;
    if (parts !== detailsOfSku(sku, MAIN).parts) details.parts = parts;
    return Object.values(details).some(Boolean) ? { kind, details } : [];
  });
}

export function replacedBy({ bins, lowStockThreshold, supplier, unitCost }: DetailEdit, sku: KnownSku): DetailEdit {
  return {
    bins: bins && Object.fromEntries(Object.keys(bins).map((location) => [location, sku.bins?.get(location) ?? null])),
    lowStockThreshold: lowStockThreshold === undefined ? undefined : sku.lowStockThreshold,
    supplier: supplier && sku.supplier,
    unitCost: unitCost && sku.unitCost,
  };
}

function lotsOf(counts: SiteCount[]): Lot[] {
  return counts
    .flatMap(({ entries }) => entries)
    .flatMap(({ row: { cost }, count }) =>
      typeof cost === "string" && count !== null && count > 0 ? { units: count, unitCost: cost } : [],
    );
}

/** A lot for each cost. A mended note adds only some of its units, and those come at its average. */
function paidLots(lots: Lot[], counts: SiteCount[]): Lot[] {
  const [added, priced] = [sumOf(counts, ({ units }) => units), sumOf(lots, ({ units }) => units)];
  const byCost = [...groupBy(lots, ({ unitCost }) => unitCost)];
  if (priced > added || byCost.length > MAX_LOTS) return [{ units: Math.min(added, priced), unitCost: meanCost(lots) }];
  return byCost.map(([unitCost, own]) => ({ units: sumOf(own, ({ units }) => units), unitCost }));
}

/** Lots differ in cost, as where some of the goods are free. Units without one are taken to cost what the SKU does. */
function costWithLots(
  lots: Lot[],
  counts: SiteCount[],
  sku: KnownSku | undefined,
  isDelivery: boolean,
): string | undefined {
  const units = sumOf(counts, (count) => count.units);
  const priced = {
    units: Math.min(
      units,
      sumOf(lots, (lot) => lot.units),
    ),
    unitCost: meanCost(lots),
  };
  const rest = { units: units - priced.units + (isDelivery ? (sku?.owned ?? 0) : 0), unitCost: sku?.unitCost ?? null };
  const isOnlyFreePriced = priced.units < units && rest.unitCost === null && toMinor(priced.unitCost) === 0n;
  return priced.units === 0 || isOnlyFreePriced ? undefined : averageCost(rest, priced);
}
