// What keeps a row from being read as a SKU's stock, whatever its count.
import { codeProblem } from "../../stock/codes/codes";
import type { RowProblem } from "../../stock/imports";
import type { ReadOptions } from "../../stock/imports/options";
import { type SheetRow, UNCALCULATED } from "../formats/sheet";
import { isNumber } from "./find-header";
import type { FoundTable } from "./find-table";
import type { CountCells } from "./row-counts";

const TOTAL = /^((grand |sub)?totals?|合计|总计|小计)[:：]?$/i;

/** For a row that is no part of the table. One that looks like stock must not be passed over quietly. */
export function outsideProblem(
  { row, cells }: SheetRow,
  { layout, columns, firstRow, headerRow }: FoundTable,
  code: string,
  { quantity }: CountCells,
): RowProblem | undefined {
  if (row < firstRow) return { kind: code && quantity.some(isNumber) ? "above_header" : "title" };
  const repeats = (at: number): boolean => cells[at] === layout.headers[at];
  return headerRow !== null && columns.sku.every(repeats) && columns.quantity.every(repeats)
    ? { kind: "header" }
    : undefined;
}

/** In text, a stray separator or quotation mark moves cells. The count would then be some other number. */
export function shiftProblem(
  cells: string[],
  { sheet: { separator }, layout, columns }: FoundTable,
): RowProblem | undefined {
  if (!separator) return undefined;
  const width = layout.headers.length;
  if (cells.slice(width).some(Boolean)) return { kind: "extra_cells" };
  if (!cells.some((cell) => cell.includes(separator) && /[\r\n]/.test(cell))) return undefined;
  const lines = cells.join(separator).split(/[\r\n]+/);
  const isRow = (parts: string[]): boolean =>
    parts.length === width && columns.quantity.some((at) => isNumber(parts[at] ?? ""));
  return lines.filter((line) => isRow(line.split(separator))).length > 1 ? { kind: "swallows_rows" } : undefined;
}

export function skuProblem(
  cell: string,
  cells: string[],
  { columns }: FoundTable,
  options: ReadOptions,
): RowProblem | undefined {
  if (cell === UNCALCULATED) return { kind: "uncalculated" };
  if (TOTAL.test(cell) && columns.product.every((at) => !cells[at])) return { kind: "total" };
  // A spreadsheet's row of sums adds up codes too, where they are numbers.
  if (isNumber(cell) && TOTAL.test(cells[0] ?? "") && cells.slice(1).every((each) => !each || isNumber(each)))
    return { kind: "total" };
  const problem = codeProblem(cell);
  if (problem?.kind !== "no_sku") return problem;
  if (cells.some((each) => TOTAL.test(each))) return { kind: "total" };
  return options.makeCodes ? undefined : problem;
}
