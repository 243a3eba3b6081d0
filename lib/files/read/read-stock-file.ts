import { codeProblem, readCode, withoutTextMark } from "../../stock/codes/codes";
import type { RowProblem, UnreadUnits } from "../../stock/imports";
import type { ReadOptions } from "../../stock/imports/options";
import { MAX_FILE_ROWS } from "../../stock/limits";
import { provenMark, settledMark } from "../../stock/numbers/counts";
import { costMark } from "../../stock/numbers/decimal";
import { skuKey } from "../../stock/records/sku";
import { type SheetRow, UnreadableFile } from "../formats/sheet";
import { inBatches } from "../pace";
import { type FileRow, NO_STOCK } from "./file-row";
import { filledRows } from "./find-header";
import { type FoundTable, findTable, type RecallPicks } from "./find-table";
import { isLoyverseCount, isOwnExport, isUnstampedExport, means } from "./headers";
import { markSumRows, parentMarker } from "./parent-rows";
import { type CountCells, countReader } from "./row-counts";
import { barcodesIn, costOf, detailCellsOf, ungroupBarcode } from "./row-details";
import { cleanName, nameReader, type RowNames } from "./row-names";
import { outsideProblem, shiftProblem, skuProblem } from "./row-problems";
import { watchUnreadUnits } from "./unread-units";

/** A comma, other than a decimal one as in `M3x0,5`. */
const LIST_COMMA = /(?<!\d),|,(?!\d{1,2}(?!\d))/;
const NO_NAMES: RowNames = { family: "", product: "", variant: "", location: "", isUntitled: false };

export interface StockFile extends Pick<FoundTable, "layout" | "headerRow" | "ignoredSheets" | "picks" | "isRecalled"> {
  /** One for every row with something in it, but the header. */
  rows: FileRow[];
  ignoredColumns: string[];
  isOwnExport: boolean;
  /** From before exports had stamps, or with that column cut off. */
  isUnstampedExport: boolean;
  /** The text above the header. */
  title: string;
  /** False for a file of details alone. */
  hasCounts: boolean;
  hasNewCounts: boolean;
  /** The locations that it names, each in its first spelling. */
  locations: string[];
  unreadUnits: UnreadUnits | null;
}

export interface ReadHooks {
  recall?: RecallPicks;
  /** Awaited between batches. It throws to stop the work. */
  checkWanted?(): void | Promise<void>;
}

/** Reads every row without a look at the shop. Throws `UnreadableFile`. */
export async function readStockFile(
  bytes: Buffer,
  options: ReadOptions = {},
  { recall, checkWanted }: ReadHooks = {},
): Promise<StockFile> {
  const table = await findTable(bytes, options, recall);
  const { layout, columns, headerRow, firstRow } = table;
  const names = nameReader(columns);
  const counts = countReader(table, options.mode === "add");
  const isOwn = isOwnExport(layout.headers);
  const isBarcodeColumn = columns.sku.some((at) => means(layout.headers[at], "barcode"));
  const markParent = parentMarker(table);
  const unread = isOwn || options.mode === "add" ? undefined : watchUnreadUnits(table);
  const isLoyverse = columns.quantity.some((at) => isLoyverseCount(layout.headers[at] ?? ""));
  const hasCounts = columns.quantity.length > 0;
  const rows: FileRow[] = [];
  const undecided: [FileRow, CountCells][] = [];
  /** Rows with a barcode and no code, and what else is wrong with each. */
  const barcoded = new Map<FileRow, RowProblem | undefined>();
  /** A count that proves each decimal mark. */
  const proofs = new Map<string | undefined, string>();
  const filledColumns = new Set<number>();
  const locations = new Map<string, string>();
  const costProofs = new Map<string | undefined, string>();
  const titles: string[] = [];
  let tableRows = 0;

  function readRow(sheetRow: SheetRow): FileRow {
    const { row, cells, values } = sheetRow;
    const [at = -1] = columns.sku;
    const cell = cells[at] ?? "";
    const countCells = counts.cellsOf(sheetRow);
    const counted = counts.read(countCells, options.decimalMark);
    const outside = outsideProblem(sheetRow, table, cell, countCells);
    const named = outside ? NO_NAMES : names.read(cells);
    const sku = readCode(isBarcodeColumn ? ungroupBarcode(cell) : cell);
    const written = withoutTextMark(cell.trim());
    const isList = !isOwn && written === cell && !values?.[at] && LIST_COMMA.test(sku);
    const isBlank = counted.count === null && counted.currentCount === null && !counted.problem;
    const details = outside ? undefined : detailCellsOf(sheetRow, columns);
    const problem: RowProblem | undefined =
      outside ??
      shiftProblem(cells, table) ??
      (isBlank && ((hasCounts && !details?.parts) || !details || !codeProblem(cell)) ? { kind: "blank" } : undefined) ??
      skuProblem(cell, cells, table, options);
    const fileRow: FileRow = {
      row,
      sku,
      key: skuKey(sku),
      written: written === sku ? undefined : written,
      codeNote: isList ? "list" : isBarcodeColumn && sku ? "barcode" : undefined,
      family: named.family,
      product: named.product,
      variant: named.variant,
      location: named.location,
      isUntitled: named.isUntitled,
      quantity: counted.quantity,
      current: counted.current,
      count: counted.count,
      currentCount: counted.currentCount,
      heldBack: counted.heldBack,
      parts: counted.parts,
      details,
      stamp: withoutTextMark(cells[columns.stamp[0] ?? -1] ?? ""),
      cost: undefined,
      problem: problem ?? counted.problem,
    };
    if (outside?.kind === "title") titles.push(cells.join(" "));
    if (outside) return fileRow;

    tableRows += 1;
    markParent(fileRow, cells);
    unread?.see(fileRow, sheetRow);
    if (details?.cost) costProofs.set(costMark([details.cost]), details.cost);
    const isPlaced = problem?.kind === "blank" && (details?.bin || details?.parts);
    const isStock = !problem || !NO_STOCK.includes(problem.kind) || isPlaced;
    for (const name of isStock ? (table.columnLocations ?? [named.location]) : []) {
      if (name && !locations.has(skuKey(name))) locations.set(skuKey(name), name);
    }
    if (fileRow.problem?.kind === "no_sku" && details?.barcode) barcoded.set(fileRow, counted.problem);
    if (counted.problem?.kind === "ambiguous") undecided.push([fileRow, countCells]);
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

  // A till's export may have a column for codes that the shop never filled in.
  for await (const batch of inBatches(columns.sku.some((at) => filledColumns.has(at)) ? [] : [...barcoded])) {
    for (const [row, problem] of batch) useBarcodeAsCode(row, problem);
  }
  const mark = settledMark(proofs.values());
  for await (const batch of inBatches(mark ? undecided : [])) {
    for (const [row, cells] of batch)
      if (row.problem?.kind === "ambiguous") Object.assign(row, counts.read(cells, mark));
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
  if (!isOwn) await markSumRows(rows, options.sumRows);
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
    isUnstampedExport: isUnstampedExport(layout.headers),
    title: cleanName([titles.join(" ")]),
    hasCounts,
    hasNewCounts: rows.some(({ count }) => count !== null),
    locations: [...locations.values()],
    unreadUnits: unread?.refuseRows() ?? null,
  };
}

/** A cost that is wrong or unclear refuses its row. */
function readRowCost(row: FileRow, cost: FileRow["cost"]): void {
  if (typeof cost !== "object") row.cost = cost;
  else if (!row.problem || (row.problem.kind === "blank" && row.sku !== "")) row.problem = cost;
}

function useBarcodeAsCode(row: FileRow, countProblem: RowProblem | undefined): void {
  const [sku = ""] = barcodesIn(row.details?.barcode);
  if (!codeProblem(sku)) Object.assign(row, { sku, key: skuKey(sku), codeNote: "barcode", problem: countProblem });
}

function giveCode(row: FileRow, sku: string): void {
  if (sku) Object.assign(row, { sku, key: skuKey(sku), codeNote: "made" });
  else row.problem = { kind: "no_sku" };
}

/** Those with a header, and those without one that hold something. */
function unreadColumns({ layout, columns, headerRow }: FoundTable, filled: Set<number>): string[] {
  const headers = headerRow === null ? [] : layout.headers;
  const { parent, handle, id, stamp } = columns;
  const read = new Set([
    ...Object.values(layout.columns).flat(),
    ...stamp,
    ...(parent.length > 0 ? [...parent, ...id] : handle),
  ]);
  const present = new Set([...filled, ...[...headers.keys()].filter((at) => headers[at])]);
  return [...present]
    .filter((at) => !read.has(at))
    .sort((left, right) => left - right)
    .map((at) => headers[at] || `#${at + 1}`);
}
