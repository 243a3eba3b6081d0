import { codeProblem, readCode, withoutTextMark } from "../stock/codes";
import { provenMark, settledMark } from "../stock/counts";
import { costMark } from "../stock/decimal";
import type { DetailCells, ReadOptions, RowProblem } from "../stock/imports";
import { MAX_FILE_ROWS } from "../stock/limits";
import { skuKey } from "../stock/sku";
import { filledRows, isNumber } from "./find-header";
import { findTable, type Recall, type Table } from "./find-table";
import { headerKey, isLoyverseCount, isOwnExport } from "./headers";
import { inBatches } from "./pace";
import { type CountCells, countReader, type RowCounts } from "./row-counts";
import { costOf, detailCellsOf } from "./row-details";
import { nameReader, type RowNames } from "./row-names";
import { type SheetRow, UNCALCULATED, UnreadableFile } from "./sheet";

const TOTAL = /^((grand |sub)?totals?|合计|总计|小计)[:：]?$/i;
/** A comma, other than a decimal one as in `M3x0,5`. */
const LIST_COMMA = /(?<!\d),|,(?!\d{1,2}(?!\d))/;
/** eBay's row for a whole listing, as `Size=S;M`, repeats the units of its variations. */
const SEVERAL_VARIATIONS = /=[^|]*;/;
/** Rows that hold no SKU's stock, and are skipped. */
export const NO_STOCK: RowProblem["kind"][] = ["blank", "total", "title", "header", "parent"];
const NO_NAMES: RowNames = { family: "", product: "", variant: "", location: "" };

export interface FileRow extends RowNames, RowCounts {
  /** As a spreadsheet numbers it. */
  row: number;
  sku: string;
  key: string;
  /** The code with its invisible characters, if it has some. */
  written: string | undefined;
  /** `list`: the cell seems to hold several codes. */
  codeNote: "made" | "list" | undefined;
  details: DetailCells | undefined;
  /** Or why it is not taken. */
  cost: string | RowProblem | undefined;
}

export interface StockFile extends Pick<Table, "layout" | "headerRow" | "ignoredSheets" | "picks" | "isRecalled"> {
  /** One for every row with something in it, but the header. */
  rows: FileRow[];
  ignoredColumns: string[];
  isOwnExport: boolean;
  /** False for a file of details alone. */
  hasCounts: boolean;
  /** The locations that it names, each in its first spelling. */
  locations: string[];
}

export interface Reading {
  recall?: Recall;
  /** Awaited between batches. It throws to stop the work. */
  checkWanted?(): void | Promise<void>;
}

/** Reads every row without a look at the shop. Throws `UnreadableFile`. */
export async function readStockFile(
  bytes: Buffer,
  options: ReadOptions = {},
  { recall, checkWanted }: Reading = {},
): Promise<StockFile> {
  const table = await findTable(bytes, options, recall);
  const { layout, columns, headerRow, firstRow } = table;
  const names = nameReader(columns);
  const counts = countReader(table, options.mode === "add");
  const isOwn = isOwnExport(layout.headers);
  const isEbay = columns.variant.some((at) => headerKey(layout.headers[at] ?? "") === "variationdetails");
  const isLoyverse = columns.quantity.some((at) => isLoyverseCount(layout.headers[at] ?? ""));
  const hasCounts = columns.quantity.length > 0;
  const rows: FileRow[] = [];
  const undecided: [FileRow, CountCells][] = [];
  /** A count that proves each decimal mark. */
  const proofs = new Map<string | undefined, string>();
  const filledColumns = new Set<number>();
  const locations = new Map<string, string>();
  const costProofs = new Map<string | undefined, string>();
  let tableRows = 0;

  function readRow(sheetRow: SheetRow): FileRow {
    const { row, cells, values } = sheetRow;
    const [at = -1] = columns.sku;
    const cell = cells[at] ?? "";
    const countCells = counts.cellsOf(sheetRow);
    const counted = counts.read(countCells, options.decimalMark);
    const outside = outsideProblem(sheetRow, table, cell, countCells);
    const named = outside ? NO_NAMES : names.read(cells);
    const sku = readCode(cell);
    const written = withoutTextMark(cell.trim());
    const isList = !isOwn && written === cell && !values?.[at] && LIST_COMMA.test(sku);
    const isBlank = counted.count === null && counted.currentCount === null && !counted.problem;
    const details = outside ? undefined : detailCellsOf(sheetRow, columns);
    const problem: RowProblem | undefined =
      outside ??
      shiftProblem(cells, table) ??
      (isBlank && (hasCounts || !details || !codeProblem(cell)) ? { kind: "blank" } : undefined) ??
      (isEbay && SEVERAL_VARIATIONS.test(named.variant) ? { kind: "parent" } : undefined) ??
      skuProblem(cell, cells, table, options);
    const fileRow: FileRow = {
      row,
      sku,
      key: skuKey(sku),
      written: written === sku ? undefined : written,
      codeNote: isList ? "list" : undefined,
      family: named.family,
      product: named.product,
      variant: named.variant,
      location: named.location,
      quantity: counted.quantity,
      current: counted.current,
      count: counted.count,
      currentCount: counted.currentCount,
      heldBack: counted.heldBack,
      parts: counted.parts,
      details,
      cost: undefined,
      problem: problem ?? counted.problem,
    };
    if (outside) return fileRow;

    tableRows += 1;
    if (details?.cost) costProofs.set(costMark([details.cost]), details.cost);
    const isStock = !problem || !NO_STOCK.includes(problem.kind) || (problem.kind === "blank" && details?.bin);
    for (const name of isStock ? (table.columnLocations ?? [named.location]) : []) {
      if (name && !locations.has(skuKey(name))) locations.set(skuKey(name), name);
    }
    if (fileRow.problem?.kind === "ambiguous") undecided.push([fileRow, countCells]);
    for (const text of [...countCells.quantity, ...countCells.current]) proofs.set(provenMark(text), text);
    // Loyverse writes every count with three decimals.
    if (isLoyverse && countCells.quantity.some((text) => text.endsWith(".000"))) proofs.set(".", "0.0");
    cells.forEach((text, column) => void (text && filledColumns.add(column)));
    return fileRow;
  }

  for await (const batch of filledRows(table.sheet)) {
    await checkWanted?.();
    for (const sheetRow of batch) if (sheetRow.row !== headerRow) rows.push(readRow(sheetRow));
    if (rows.length - firstRow >= MAX_FILE_ROWS || tableRows > MAX_FILE_ROWS)
      throw new UnreadableFile({ kind: "too_many_rows", max: MAX_FILE_ROWS });
  }
  if (tableRows === 0) throw new UnreadableFile({ kind: "no_rows" });

  const mark = settledMark(proofs.values());
  for await (const batch of inBatches(mark ? undecided : [])) {
    for (const [row, cells] of batch) Object.assign(row, counts.read(cells, mark));
  }
  const markOfCosts = options.decimalMark ?? costMark(costProofs.values()) ?? mark;
  for await (const batch of inBatches(rows)) {
    for (const row of batch) {
      if (row.details?.cost) readRowCost(row, costOf(row.details.cost, markOfCosts));
      names.findParent(row);
      if (options.makeCodes && row.sku === "" && !(row.problem && NO_STOCK.includes(row.problem.kind))) {
        giveCode(row, names.makeCode(row));
      }
    }
  }
  const { ignoredSheets, picks, isRecalled } = table;
  const ignoredColumns = unreadColumns(table, filledColumns);
  return {
    layout,
    headerRow,
    rows,
    ignoredColumns,
    ignoredSheets,
    picks,
    isRecalled,
    isOwnExport: isOwn,
    hasCounts,
    locations: [...locations.values()],
  };
}

/** A cost that is wrong or unclear refuses its row. One that another system worked out to many places does not. */
function readRowCost(row: FileRow, cost: FileRow["cost"]): void {
  if (typeof cost !== "object" || cost.kind === "cost_too_precise") row.cost = cost;
  else if (!row.problem || (row.problem.kind === "blank" && row.sku !== "")) row.problem = cost;
}

function giveCode(row: FileRow, sku: string): void {
  if (sku) Object.assign(row, { sku, key: skuKey(sku), codeNote: "made" });
  else row.problem = { kind: "no_sku" };
}

/** For a row that is no part of the table. One that looks like stock must not be passed over quietly. */
function outsideProblem(
  { row, cells }: SheetRow,
  { layout, columns, firstRow, headerRow }: Table,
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
function shiftProblem(cells: string[], { sheet: { separator }, layout, columns }: Table): RowProblem | undefined {
  if (!separator) return undefined;
  const width = layout.headers.length;
  if (cells.slice(width).some(Boolean)) return { kind: "extra_cells" };
  if (!cells.some((cell) => cell.includes(separator) && /[\r\n]/.test(cell))) return undefined;
  const lines = cells.join(separator).split(/[\r\n]+/);
  const isRow = (parts: string[]): boolean =>
    parts.length === width && columns.quantity.some((at) => isNumber(parts[at] ?? ""));
  return lines.filter((line) => isRow(line.split(separator))).length > 1 ? { kind: "swallows_rows" } : undefined;
}

function skuProblem(cell: string, cells: string[], { columns }: Table, options: ReadOptions): RowProblem | undefined {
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

/** Those with a header, and those without one that hold something. */
function unreadColumns({ layout, columns, headerRow }: Table, filled: Set<number>): string[] {
  const headers = headerRow === null ? [] : layout.headers;
  const { parent, handle, id } = columns;
  const read = new Set([...Object.values(layout.columns).flat(), ...(parent.length > 0 ? [...parent, ...id] : handle)]);
  const present = new Set([...filled, ...[...headers.keys()].filter((at) => headers[at])]);
  return [...present]
    .filter((at) => !read.has(at))
    .sort((left, right) => left - right)
    .map((at) => headers[at] || `#${at + 1}`);
}
