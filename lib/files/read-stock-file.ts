import { isRuined, withoutTextMark } from "../stock/codes";
import { UNPRINTABLE } from "../stock/commands";
import { type DecimalMark, provenMark, readCount } from "../stock/counts";
import type { Layout, ReadOptions, RowCells, RowProblem } from "../stock/imports";
import { MAX_FILE_ROWS, MAX_ID_CHARACTERS, MAX_NAME_CHARACTERS } from "../stock/limits";
import { skuKey } from "../stock/sku";
import { filledRows, findTable, type Table } from "./find-table";
import { inBatches } from "./pace";
import { type SheetRow, UnreadableFile } from "./sheet";

const TOTAL = /^((grand |sub)?totals?|合计|总计|小计)[:：]?$/i;
/** Joins the cells of several quantity columns. No cell holds it: the text reader refuses it, and XML forbids it. */
const CELL_BREAK = "\0";

export interface FileRow extends RowCells {
  key: string;
  /** What the rows of one product share: its handle, or else its name. */
  family: string;
  /** The quantity and current cells as numbers; null where blank. */
  count: number | null;
  currentCount: number | null;
  problem: RowProblem | undefined;
}

export interface StockFile {
  layout: Layout;
  rows: FileRow[];
}

/** Reads every row without a look at the shop. Throws `UnreadableFile`. */
export async function readStockFile(bytes: Buffer, options: ReadOptions = {}): Promise<StockFile> {
  const table = await findTable(bytes, options);
  const readRow = rowReader(table);
  const rows: FileRow[] = [];
  const marks = new Set<DecimalMark | undefined>();
  for await (const batch of filledRows(table.sheet)) {
    for (const sheetRow of batch) {
      if (sheetRow.row < table.firstRow || repeatsHeader(sheetRow, table)) continue;
      const row = readRow(sheetRow);
      rows.push(row);
      for (const cell of [row.current, ...row.quantity.split(CELL_BREAK)]) marks.add(provenMark(cell));
    }
    if (rows.length > MAX_FILE_ROWS) throw new UnreadableFile({ kind: "too_many_rows", max: MAX_FILE_ROWS });
  }
  if (rows.length === 0) throw new UnreadableFile({ kind: "no_rows" });

  marks.delete(undefined);
  const mark = marks.size === 1 ? [...marks][0] : undefined;
  for await (const batch of inBatches(rows)) for (const row of batch) readCounts(row, mark);
  return { layout: table.layout, rows };
}

function repeatsHeader({ row, cells }: SheetRow, { layout, columns, firstRow }: Table): boolean {
  return row > firstRow && [...columns.sku, ...columns.quantity].every((at) => cells[at] === layout.headers[at]);
}

/** Remembers the products above, which a variant's row leaves out. */
function rowReader({ columns, layout }: Table): (row: SheetRow) => FileRow {
  const titles = new Map<string, string>();
  let above = { family: "", product: "" };

  return ({ row, cells }) => {
    const texts = (positions: number[]): string[] => positions.map((at) => cells[at] ?? "");
    const [code = ""] = texts(columns.sku);
    const name = (positions: number[]): string => cleanName(texts(positions));
    const sku = withoutTextMark(code);
    const title = name(columns.product);
    const parent = name(columns.parent);
    const handle = columns.parent.length > 0 ? parent || sku : name(columns.handle);
    if (handle && title && !titles.has(handle)) titles.set(handle, title);

    if (handle) above = { family: `handle:${handle}`, product: titles.get(handle) ?? handle };
    else if (title) above = { family: `name:${skuKey(title)}`, product: title };
    // In text, a separator inside a value shifts the cells after it. The count would then be some other number.
    const shifted = layout.sheet === null && cells.slice(layout.headers.length).some(Boolean);
    return {
      row,
      sku,
      key: skuKey(sku),
      family: above.family,
      product: above.product,
      variant: name(columns.variant) || (parent ? title : ""),
      location: name(columns.location),
      current: texts(columns.current).join(""),
      quantity: texts(columns.quantity).join(CELL_BREAK),
      count: null,
      currentCount: null,
      problem: shifted ? { kind: "extra_cells" } : codeProblem(code, sku, cells, title),
    };
  };
}

/** A name is only a label, so one that is too long or on several lines is tidied, not refused. */
function cleanName(cells: string[]): string {
  if (cells.length === 0) return "";
  const parts = cells.map(withoutTextMark).filter((part) => part !== "" && part !== "Default Title");
  const name = parts.join(" / ").replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
  return (name.length > MAX_NAME_CHARACTERS ? [...name].slice(0, MAX_NAME_CHARACTERS).join("") : name).trim();
}

function codeProblem(cell: string, sku: string, cells: string[], title: string): RowProblem | undefined {
  if (sku === "") return { kind: cells.some((each) => TOTAL.test(each)) ? "total" : "no_sku" };
  if (TOTAL.test(cell) && title === "") return { kind: "total" };
  if (isRuined(cell)) return { kind: "ruined_code", text: cell };
  if (UNPRINTABLE.test(sku)) return { kind: "unprintable_code" };
  if (sku.length > MAX_ID_CHARACTERS && [...sku].length > MAX_ID_CHARACTERS)
    return { kind: "long_code", max: MAX_ID_CHARACTERS };
  return undefined;
}

function readCounts(row: FileRow, mark: DecimalMark | undefined): void {
  const cells = row.quantity.split(CELL_BREAK);
  let problem: RowProblem | undefined;
  for (const cell of cells) {
    const count = readCount(cell, mark);
    if (typeof count === "number") row.count = (row.count ?? 0) + count;
    else problem ??= count ?? undefined;
  }
  if (cells.length > 1) row.quantity = problem ? cells.join(" + ") : String(row.count ?? "");

  const current = readCount(row.current, mark);
  if (typeof current === "number") row.currentCount = current;
  // Other systems let stock go below zero, and a new count is how a seller mends that.
  else if (current?.kind === "negative" && row.count !== null) {
    const units = readCount(current.text.normalize("NFKC").replace(/[-−–()]/g, ""), mark);
    if (typeof units === "number") row.currentCount = -units;
    else problem ??= current;
  } else problem ??= current ?? undefined;

  const isBlank = row.count === null && row.currentCount === null && !problem;
  if (isBlank && row.problem?.kind !== "extra_cells") row.problem = { kind: "blank" };
  else row.problem ??= problem;
}
