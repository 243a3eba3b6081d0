import type { Layout } from "../../stock/imports";
import {
  COLUMN_ROLES,
  type Columns,
  DETAIL_ROLES,
  MULTIPLE_ROLES,
  NO_COLUMN,
  type ReadOptions,
} from "../../stock/imports/options";
import { textSheets } from "../formats/read-text";
import { workbookSheets } from "../formats/read-xlsx";
import { type Sheet, UnreadableFile } from "../formats/sheet";
import { findHeader, isNumber, positionOf } from "./find-header";
import {
  currentPerLocation,
  type HintColumns,
  locationOfColumn,
  means,
  type RecognisedColumns,
  recogniseColumns,
} from "./headers";
import { cleanName } from "./row-names";

const HEADERS_NAMED = 60;
/** A compound file, or the bare records that Excel 2 to 4 wrote, and some programs still do. */
const OLD_WORKBOOK = /^(d0cf11e0|090[0248](0[468]|10)00)$/;

export interface FoundTable {
  sheet: Sheet;
  layout: Layout;
  columns: RecognisedColumns;
  /** The location of each quantity column, in a file that has a column for each. */
  columnLocations: string[] | undefined;
  /** Null in a file without a header. */
  headerRow: number | null;
  firstRow: number;
  ignoredSheets: string[];
  picks: Partial<Columns>;
  isRecalled: boolean;
}

/** Gives the columns that were picked for an earlier file with these headers. */
export type RecallPicks = (headers: string[], isRecognised: boolean) => Promise<Partial<Columns> | undefined>;

/** Finds the sheet or separator, the header row and the columns. */
export async function findTable(bytes: Buffer, options: ReadOptions, recall?: RecallPicks): Promise<FoundTable> {
  const sheets = await openSheets(bytes, options.encoding);
  const visible = sheets.filter((sheet) => !sheet.isHidden);
  const names = visible.flatMap((sheet) => sheet.name ?? []);
  const chosenHeaders = [options.skuColumn, options.quantityColumn]
    .flatMap(choicesIn)
    .filter((choice) => !choice.startsWith("#"));
  const { sheet, header } = await findHeader(chosenSheets(visible, names, options.sheet), chosenHeaders, options.mode);
  const headers = header.cells;
  const { handle, parent, id, stock, stamp, ...recognised } = recogniseColumns(headers, options.mode);
  const hints: HintColumns = { handle, parent, id, stock, stamp };
  const layoutWith = (picks: Partial<Columns>): Layout => {
    return { sheets: names, sheet: sheet.name, headers, columns: withPicks(recognised, picks, headers) };
  };
  const isNamed = ({ product }: Columns): boolean => product.length + handle.length > 0;
  const isReadable = (columns: Columns): boolean =>
    columns.quantity.length > 0
      ? columns.sku.length > 0 || (options.makeCodes === true && isNamed(columns))
      : columns.sku.length > 0 && isOfDetails(columns, headers, options);

  const chosen = chosenColumns(options, layoutWith({}));
  const recalled = await recall?.(headers, isReadable(layoutWith(chosen).columns));
  const picks = { ...withoutColumnsOf(chosen, recalled), ...chosen };
  const layout = layoutWith(picks);
  const { columns } = layout;
  if (!isReadable(columns)) {
    const isNote =
      columns.quantity.length === 0 && options.mode !== "add" && headers.some((each) => means(each, "received"));
    const kind = isNote
      ? "units_to_add"
      : columns.quantity.length > 0 && isNamed(columns)
        ? "no_sku_column"
        : "columns_unknown";
    throw new UnreadableFile({ kind, found: listed(headers), layout });
  }
  // A file may have no header at all. The row taken for one then holds a count.
  const isData =
    recognised.sku.length === 0 &&
    columns.quantity.length > 0 &&
    columns.quantity.every((at) => isNumber(headers[at] ?? ""));
  return {
    sheet,
    layout,
    columns: { ...hints, ...columns },
    columnLocations: locationsOfColumns(layout, options),
    headerRow: isData ? null : header.row,
    firstRow: header.row + (isData ? 0 : 1),
    ignoredSheets: sheets.flatMap((other) => (other === sheet ? [] : (other.name ?? []))),
    picks,
    isRecalled: Object.keys(picks).length > Object.keys(chosen).length,
  };
}

/** A file of details needs no quantity. But a column that is not recognised may be one, so the seller must then say. */
function isOfDetails(columns: Columns, headers: string[], { quantityColumn }: ReadOptions): boolean {
  const read = Object.values(columns).flat();
  const isAllRead = headers.every((header, at) => !header || read.includes(at) || means(header, "stamp"));
  const hasDetails = DETAIL_ROLES.some((role) => columns[role].length > 0);
  return hasDetails && columns.current.length === 0 && (isAllRead || quantityColumn === NO_COLUMN);
}

/** Several columns that were picked by hand are locations too, unless the seller gives one for them all. */
function locationsOfColumns({ headers, columns }: Layout, options: ReadOptions): string[] | undefined {
  const { quantity, current, location, unavailable, committed, available } = columns;
  const isPaired = current.length === 0 || current.length === quantity.length;
  if (!isPaired || [location, unavailable, committed, available].flat().length > 0) return undefined;
  const areLocations = quantity.length > 1 && options.location === undefined;
  const names = quantity.map((at) =>
    cleanName([locationOfColumn(headers, at) ?? (areLocations ? headers[at] || `#${at + 1}` : "")]),
  );
  return names.length > 0 && names.every(Boolean) ? names : undefined;
}

export async function openSheets(bytes: Buffer, encoding: string | undefined): Promise<Sheet[]> {
  const signature = bytes.toString("hex", 0, 4);
  if (OLD_WORKBOOK.test(signature)) throw new UnreadableFile({ kind: "old_excel" });
  return signature === "504b0304" ? workbookSheets(bytes) : textSheets(bytes, encoding);
}

function chosenSheets(sheets: Sheet[], names: string[], choice: string | undefined): Sheet[] {
  if (!choice || names.length === 0) return sheets;
  if (!names.includes(choice)) throw new UnreadableFile({ kind: "no_such_sheet", choice, found: names.join(", ") });
  return sheets.filter((sheet) => sheet.name === choice);
}

function listed(headers: string[]): string {
  return headers.filter(Boolean).slice(0, HEADERS_NAMED).join(", ");
}

function choicesIn(option: string | undefined): string[] {
  return !option || option === NO_COLUMN ? [] : option.split("|");
}

function chosenColumns(options: ReadOptions, layout: Layout): Partial<Columns> {
  const { headers } = layout;
  const chosen: Partial<Columns> = {};
  for (const role of COLUMN_ROLES) {
    const option = options[`${role}Column`];
    if (!option) continue;
    const positions = (headers.includes(option) ? [option] : choicesIn(option)).map((choice) => {
      const at = positionOf(choice, headers);
      if (at < 0) throw new UnreadableFile({ kind: "no_such_column", choice, found: listed(headers), layout });
      return at;
    });
    chosen[role] = [...new Set(positions)].slice(0, MULTIPLE_ROLES.includes(role) ? undefined : 1);
  }
  return chosen;
}

/** A column that is picked for one role leaves any other. */
function withoutColumnsOf(picks: Partial<Columns>, columns: Partial<Columns> = {}): Partial<Columns> {
  const picked = Object.values(picks).flat();
  const kept = Object.entries(columns).map(([role, all]) => [role, all.filter((at) => !picked.includes(at))]);
  return Object.fromEntries(kept);
}

function withPicks(recognised: Columns, picks: Partial<Columns>, headers: string[]): Columns {
  const columns = { ...recognised, ...withoutColumnsOf(picks, recognised), ...picks };
  if (!picks.current && columns.current.length === 0) columns.current = currentPerLocation(headers, columns.quantity);
  // Nothing is to be taken off a count of what is available.
  if (columns.quantity.some((at) => means(headers[at], "available", "fulfillable"))) {
    for (const role of ["unavailable", "committed", "available"] as const) columns[role] = picks[role] ?? [];
  }
  return columns;
}
