// Before anything is planned: which rows are a bundle's, and whether a column of parts is one at all.
import type { RowProblem } from "../../stock/imports";
import { skuKey } from "../../stock/records/sku";
import { inBatches } from "../pace";
import type { FileRow } from "../read/file-row";
import type { StockFile } from "../read/read-stock-file";
import { codesIn } from "./match-parts";
import { type Catalogue, LOOK_UP_SIZE } from "./shop-catalogue";

/** Words in place of a count stay refused, since they may be parts that a comma has moved there. */
const OF_A_COUNT: RowProblem["kind"][] = [
  "negative",
  "fraction",
  "ambiguous",
  "signed",
  "too_big",
  "sum_of_rows",
  "unread_units",
];
const HAS_QUANTITY = /\d\s?[*×]|[*×]\s?\d|\d\s?x\s|\sx\s?\d/i;
const CELLS_LOOKED_UP = 200;

/** So that no count of a bundle is taken for units, or is compared with an earlier file's. */
export async function setBundleCountsAside(rows: FileRow[], catalogue: Catalogue): Promise<void> {
  const keys = await catalogue.findBundleKeys();
  for await (const batch of inBatches(keys.size > 0 ? rows : [])) {
    for (const row of batch) if (keys.has(row.key)) setCountAside(row);
  }
}

export function setCountAside(row: FileRow): void {
  Object.assign(row, { count: null, currentCount: null, heldBack: undefined, parts: undefined });
  if (row.problem && OF_A_COUNT.includes(row.problem.kind)) row.problem = undefined;
}

/**
 * In another system's file, "Parts" or "Components" may be a number of pieces, or prose. Such a column is left unread,
 * unless the seller picked it. True if it was.
 */
export async function dropOtherPartsColumn(
  file: StockFile,
  catalogue: Catalogue,
  checkWanted: () => Promise<void>,
): Promise<boolean> {
  const { headers, columns } = file.layout;
  if (columns.parts.length === 0 || file.picks.parts || file.isOwnExport || !file.hasCounts) return false;
  const cells = [...new Set(file.rows.flatMap(({ details }) => details?.parts ?? []))];
  if (cells.length === 0) return false;
  const isBundleRow = ({ problem, details }: FileRow): boolean =>
    problem?.kind === "blank" && HAS_QUANTITY.test(details?.parts ?? "");
  if (file.rows.some(isBundleRow)) return false;
  const listed = new Set(file.rows.map(({ sku }) => skuKey(sku)));
  // A bare number is no sign, even where the shop's codes are numbers.
  const worded = cells.filter((text) => !/^\d{1,3}$/.test(text));
  for await (const some of inBatches(worded.slice(0, CELLS_LOOKED_UP), 5)) {
    await checkWanted();
    for await (const codes of inBatches(codesIn(some), LOOK_UP_SIZE)) {
      const keyOf = await catalogue.findKeys(codes);
      const isKnown = (await catalogue.findTakenKeys(codes.map(keyOf))).size > 0;
      if (isKnown || codes.some((code) => listed.has(skuKey(code)))) return false;
    }
  }
  for (const row of file.rows) {
    const { parts, ...others } = row.details ?? {};
    if (parts) row.details = Object.keys(others).length > 0 ? others : undefined;
  }
  file.ignoredColumns.push(...columns.parts.map((at) => headers[at] ?? ""));
  columns.parts = [];
  return true;
}
