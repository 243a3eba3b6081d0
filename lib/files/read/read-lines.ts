// Lines from a file or a paste: a code, a quantity and perhaps a cost, with or without a header.

import { type LineCells, type LineTable, mayBeHeadings } from "../../stock/imports/lines";
import type { ImportMode } from "../../stock/imports/options";
import { type Sheet, type SheetRow, UnreadableFile } from "../formats/sheet";
import { filledRows } from "./find-header";
import { openSheets } from "./find-table";
import { headerKey, recogniseColumns } from "./headers";

/** A supplier's whole order form may be sent, with quantities on a few rows. */
const MAX_ROWS = 20_000;
const HEADER_ROWS = 30;
/** Where a file has several of one meaning, the earliest here wins. */
const HEADERS = {
  code: "barcode, ean, upc, gtin, 条码, 条形码, item, code",
  quantity: "order quantity, order qty, quantity ordered, qty ordered, ordered, 订购数量, 订货数量, 采购数量, 调拨数量",
  cost: "unit cost, cost, cost price, cost per item, purchase price, unit price, price, 单位成本, 成本, 成本价, 采购价, 进价, 单价",
};

/** Whatever was meant as a number, good or bad. */
const NUMBER_LIKE = /^[\p{Nd}\s.,'’+\-−]+$/u;

type LineColumns = [code: number, quantity: number, cost: number];

/** Throws `UnreadableFile`. */
export async function readLineTable(bytes: Buffer, mode: ImportMode): Promise<LineTable> {
  let best: { rows: SheetRow[]; splits: number; isWorkbook: boolean; sheet: Sheet } | undefined;
  let failure: unknown;
  for (const sheet of (await openSheets(bytes, undefined)).filter(({ isHidden }) => !isHidden)) {
    const rows = await rowsOf(sheet).catch((error: unknown) => {
      // Quotes that are wrong with one separator may be right with the next.
      if (!(error instanceof UnreadableFile && error.problem.kind === "open_quote")) throw error;
      failure = error;
      return [];
    });
    const isWorkbook = sheet.name !== null;
    for (const [index, { cells }] of rows.slice(0, HEADER_ROWS).entries()) {
      const columns = columnsOf(cells, mode);
      if (!columns) continue;
      const isCut = (own: string[]): boolean => sheet.separator === "," && own.slice(cells.length).some(Boolean);
      const body = rows.slice(index + 1);
      const lines = body.map((row) => cellsOf(row, columns, isCut));
      return { rows: lines, headings: cells.find(Boolean), width: usedColumns(body).length, isWorkbook };
    }
    // A later separator wins a tie with the comma, which may be a decimal mark.
    const splits = rows.filter(({ cells }) => cells.length > 1).length;
    if (rows.length > 0 && (!best || splits > best.splits || (!isWorkbook && splits > 0 && splits === best.splits)))
      best = { rows, splits, isWorkbook, sheet };
  }
  if (!best) throw failure ?? new UnreadableFile({ kind: "empty" });
  return withoutHeader(best.rows, best.sheet, mode);
}

function withoutHeader(rows: SheetRow[], { name, separator }: Sheet, mode: ImportMode): LineTable {
  const isWorkbook = name !== null;
  // As in `MUG,1,000` and `MUG,40,4,50`.
  const isCut = ([, , cost = "", next = ""]: string[]): boolean =>
    separator === "," && (/^0\d\d$/.test(cost) || /^\d+(\.\d+)?$/.test(next));
  const used = usedColumns(rows);
  // The codes' column can be empty throughout. Quantities must not then pass for codes.
  const [left = 0, next = -1] = used.length > 1 ? used : [...new Set([0, ...used])];
  // Counts may stand apart from their codes. What follows an empty column of quantities is a cost.
  const right = mode === "add" && next >= 0 ? left + 1 : next;
  const cost = right + 1 || -1;
  const read = (columns: LineColumns): LineCells[] =>
    rows.map((row) => ({
      ...cellsOf(row, columns, isCut),
      // Beside a column of quantities, an empty cell orders nothing.
      ...((right < 0 || (!isWorkbook && row.cells.length === 1)) && { code: row.cells[0] ?? "", quantity: undefined }),
      ...(separator === "," && row.cells.length > 1 && { whole: row.cells.join() }),
    }));
  const lines = read([left, right, cost]);
  const filled = lines.filter((line) => line.code && line.quantity && !mayBeHeadings(line));
  const isReversed =
    filled.length > 0 && filled.every(({ code, quantity = "" }) => isShortNumber(code) && !NUMBER_LIKE.test(quantity));
  return { rows: isReversed ? read([right, left, cost]) : lines, width: used.length, isWorkbook };
}

/** Shorter than a barcode. */
function isShortNumber(text: string): boolean {
  return text.length < 8 && NUMBER_LIKE.test(text);
}

function usedColumns(rows: SheetRow[]): number[] {
  const used = new Set<number>();
  for (const { cells } of rows) cells.forEach((cell, column) => void (cell && used.add(column)));
  return [...used].sort((a, b) => a - b);
}

async function rowsOf(sheet: Sheet): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  for await (const batch of filledRows(sheet)) {
    if (rows.push(...batch) > MAX_ROWS) throw new UnreadableFile({ kind: "too_many_rows", max: MAX_ROWS });
  }
  return rows;
}

function columnsOf(cells: string[], mode: ImportMode): LineColumns | undefined {
  const headers = Array.from(cells, (cell = "") => cell);
  // A cost's header may name its currency, as "Unit cost (USD)".
  const keys = headers.map((header) => headerKey(header.replace(/[(（].*[)）]\s*$/, "")));
  const find = (names: string): number | undefined =>
    names
      .split(",")
      .map((name) => keys.indexOf(headerKey(name)))
      .find((at) => at >= 0);
  const known = recogniseColumns(headers, mode);
  const [code, quantity] = [known.sku[0] ?? find(HEADERS.code), find(HEADERS.quantity) ?? known.quantity[0]];
  return code === undefined || quantity === undefined ? undefined : [code, quantity, find(HEADERS.cost) ?? -1];
}

function cellsOf(
  { row, cells, values }: SheetRow,
  [code, quantity, cost]: LineColumns,
  isCut: (cells: string[]) => boolean,
): LineCells {
  const exact = (at: number): string => values?.[at] ?? cells[at] ?? "";
  return {
    row,
    code: cells[code] ?? "",
    quantity: exact(quantity),
    cost: exact(cost),
    cut: isCut(cells) ? cells.join() : undefined,
  };
}
