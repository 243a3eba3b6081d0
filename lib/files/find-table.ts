import { readCount } from "../stock/counts";
import { COLUMN_ROLES, type Layout, MULTIPLE_ROLES, NO_COLUMN, type ReadOptions } from "../stock/imports";
import { MAX_FILE_ROWS } from "../stock/limits";
import { headerKey, type Recognised, recogniseColumns } from "./headers";
import { textSheets } from "./read-text";
import { workbookSheets } from "./read-xlsx";
import { MAX_SHEET_ROWS, type Sheet, type SheetRow, UnreadableFile } from "./sheet";

/** How many rows with something in them may stand above the header. */
const ROWS_SEARCHED = 30;
const MAX_HEADERS = 500;
const HEADERS_NAMED = 60;

export interface Table {
  sheet: Sheet;
  layout: Layout;
  columns: Recognised;
  firstRow: number;
}

interface Candidate {
  sheet: Sheet;
  header: SheetRow;
  score: number;
}

/** Finds the sheet or separator, the header row and the columns. */
export async function findTable(bytes: Buffer, options: ReadOptions): Promise<Table> {
  const sheets = await openSheets(bytes, options.encoding);
  const names = sheets.flatMap((sheet) => sheet.name ?? []);
  const { sheet, header } = await findHeader(chosenSheets(sheets, names, options.sheet), options);
  const headers = header.cells;
  const columns = recogniseColumns(headers);
  const { handle: _handle, parent: _parent, ...shown } = columns;
  const layout: Layout = { sheets: names, sheet: sheet.name, headers, columns: shown };
  const found = headers.filter(Boolean).slice(0, HEADERS_NAMED).join(", ");

  const chosen = new Set<number>();
  for (const role of COLUMN_ROLES) {
    const option = options[`${role}Column`];
    if (!option) continue;
    const positions = (headers.includes(option) ? [option] : choicesIn(option)).map((choice) => {
      const at = positionOf(choice, headers);
      if (at < 0) throw new UnreadableFile({ kind: "no_such_column", choice, found, layout });
      chosen.add(at);
      return at;
    });
    shown[role] = [...new Set(positions)].slice(0, MULTIPLE_ROLES.includes(role) ? undefined : 1);
  }
  for (const role of COLUMN_ROLES) {
    if (!options[`${role}Column`]) shown[role] = shown[role].filter((at) => !chosen.has(at));
  }
  if (shown.sku.length === 0 || shown.quantity.length === 0) {
    throw new UnreadableFile({ kind: "columns_unknown", found, layout });
  }
  // A file may have no header at all. The row taken for one then holds a count.
  const isData =
    columns.sku.length === 0 && shown.quantity.every((at) => typeof readCount(headers[at] ?? "") === "number");
  return { sheet, layout, columns: { ...columns, ...shown }, firstRow: header.row + (isData ? 0 : 1) };
}

/** The sheet's rows that have something in them. */
export async function* filledRows(sheet: Sheet): AsyncGenerator<SheetRow[]> {
  for await (const rows of sheet.read()) {
    if ((rows.at(-1)?.row ?? 0) > MAX_SHEET_ROWS)
      throw new UnreadableFile({ kind: "too_many_rows", max: MAX_FILE_ROWS });
    yield rows.filter(({ cells }) => cells.some(Boolean));
  }
}

async function openSheets(bytes: Buffer, encoding: string | undefined): Promise<Sheet[]> {
  const signature = bytes.toString("hex", 0, 4);
  if (signature === "d0cf11e0") throw new UnreadableFile({ kind: "old_excel" });
  return signature === "504b0304" ? workbookSheets(bytes) : textSheets(bytes, encoding);
}

function chosenSheets(sheets: Sheet[], names: string[], choice: string | undefined): Sheet[] {
  if (!choice || names.length === 0) return sheets;
  if (!names.includes(choice)) throw new UnreadableFile({ kind: "no_such_sheet", choice, found: names.join(", ") });
  return sheets.filter((sheet) => sheet.name === choice);
}

function choicesIn(option: string | undefined): string[] {
  return !option || option === NO_COLUMN ? [] : option.split("|");
}

function positionOf(choice: string, headers: string[]): number {
  const position = Number(/^#(\d+)$/.exec(choice)?.[1]);
  if (position) return position <= headers.length ? position - 1 : -1;
  return headers.includes(choice)
    ? headers.indexOf(choice)
    : headers.map(headerKey).indexOf(headerKey(choice) || choice);
}

/** The first row that names both a SKU and a quantity or, failing that, the one most like a header. */
async function findHeader(sheets: Sheet[], options: ReadOptions): Promise<Candidate> {
  const chosenHeaders = [options.skuColumn, options.quantityColumn]
    .flatMap(choicesIn)
    .filter((choice) => !choice.startsWith("#"));
  let best: Candidate | undefined;
  let failure: unknown;
  for (const sheet of sheets) {
    try {
      for await (const header of topRows(sheet)) {
        const { sku, quantity } = recogniseColumns(header.cells);
        const width = header.cells.filter(Boolean).length;
        if (sku.length > 0 && quantity.length > 0) return { sheet, header, score: width };
        const named = sku.length + chosenHeaders.filter((choice) => positionOf(choice, header.cells) >= 0).length;
        const score = width < 2 ? 0 : width + named * MAX_HEADERS;
        if (!best || score > best.score) best = { sheet, header, score };
      }
    } catch (error) {
      // Quotes that are wrong with one separator may be right with the next.
      const kind = error instanceof UnreadableFile && error.problem.kind;
      if (kind !== "open_quote" && kind !== "long_row") throw error;
      failure ??= error;
    }
  }
  if (best?.score) return best;
  throw failure ?? new UnreadableFile({ kind: best ? "no_table" : "empty" });
}

async function* topRows(sheet: Sheet): AsyncGenerator<SheetRow> {
  let left = ROWS_SEARCHED;
  for await (const rows of filledRows(sheet)) {
    for (const { row, cells } of rows) {
      yield { row, cells: Array.from(cells.slice(0, MAX_HEADERS), (cell = "") => cell) };
      if (--left === 0) return;
    }
  }
}
