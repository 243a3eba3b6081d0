import { z } from "zod";
import { Id, Name } from "./commands";
import { FILE_FORMATS } from "./limits";

/** What a column can mean. `quantity` is the new count; `current` is the count that the file's author last saw. */
export const COLUMN_ROLES = ["sku", "quantity", "current", "product", "variant", "location"] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];
/** Several quantity columns are added up, and several variant columns joined. */
export const MULTIPLE_ROLES: readonly ColumnRole[] = ["quantity", "variant"];
/** Positions, from 0. */
export type Columns = Record<ColumnRole, number[]>;

/** What the screen offers. The API and the command take any label of the Encoding Standard. */
export const ENCODINGS = [
  "utf-8",
  "gb18030",
  "big5",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "shift_jis",
  "euc-kr",
  "macintosh",
  "utf-16le",
] as const;

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

export const NO_COLUMN = "-";
const ColumnChoice = z
  .string()
  .describe("A header, or a position as `#3`; `-` for none. Join several with `|`.")
  .optional();

export const ReadOptions = z.strictObject({
  encoding: z
    .string()
    .refine(isEncoding, "Must name a text encoding, as gb18030 or windows-1252")
    .optional()
    .describe("Of a text file without a byte-order mark, if not UTF-8."),
  sheet: z.string().optional().describe("Of a workbook. By default, the first that has a SKU and a quantity column."),
  skuColumn: ColumnChoice,
  quantityColumn: ColumnChoice,
  currentColumn: ColumnChoice,
  productColumn: ColumnChoice,
  variantColumn: ColumnChoice,
  locationColumn: ColumnChoice,
});
export type ReadOptions = z.output<typeof ReadOptions>;

export const PreviewImport = ReadOptions.extend({ name: Name.default("stock file").describe("For the ledger.") });
export type PreviewImport = z.output<typeof PreviewImport>;

export const OfPreview = z.strictObject({ previewId: Id });

export const OUTCOMES = ["changed", "created", "refused", "skipped", "unchanged"] as const;
export type Outcome = (typeof OUTCOMES)[number];
export type Tally = Record<Outcome, number>;

export const ListImportRows = OfPreview.extend({
  outcome: z.enum(OUTCOMES).optional(),
  offset: z.coerce.number().int().min(0).default(0),
});
export type ListImportRows = z.output<typeof ListImportRows>;
export const IMPORT_ROWS_SHOWN = 50;

/** How a file's table was found and read. */
export interface Layout {
  /** A workbook's visible sheets, and the one that was read. Empty and null for a text file. */
  sheets: string[];
  sheet: string | null;
  headers: string[];
  columns: Columns;
}

/** Why a row is skipped or refused. */
export type RowProblem =
  | { kind: "blank" | "total" | "archived" | "no_sku" | "extra_cells" | "unprintable_code" | "created_since" | "gone" }
  | { kind: "not_a_number" | "negative" | "fraction" | "ambiguous" | "signed" | "ruined_code"; text: string }
  | { kind: "too_big" | "long_code"; max: number }
  | { kind: "twice" | "other_row_refused"; otherRow: number }
  | { kind: "current_differs" | "left_differs" | "stale"; expected: number; actual: number }
  | { kind: "below_pending"; requested: number; pending: number };

/** Why a whole file is refused. */
export type FileProblem =
  | { kind: "empty" | "no_rows" | "no_table" | "old_excel" | "broken_workbook" }
  | { kind: "encoding"; encoding: string }
  | { kind: "open_quote" | "long_row"; row: number }
  | { kind: "too_many_bytes" | "unpacks_huge" | "too_many_rows"; max: number }
  | { kind: "no_such_sheet"; choice: string; found: string }
  | { kind: "no_such_column"; choice: string; found: string; layout: Layout }
  | { kind: "columns_unknown"; found: string; layout: Layout };

/** A row's cells as text, which is enough to write it out again for the seller to mend. */
export interface RowCells {
  /** As a spreadsheet numbers it. */
  row: number;
  sku: string;
  product: string;
  variant: string;
  location: string;
  current: string;
  quantity: string;
}

/** One SKU's planned change, or one row that is left out. */
export interface ImportRow extends RowCells {
  outcome: Outcome;
  /** The rows of the SKU's other locations, whose counts are added into this one. */
  otherRows?: number[];
  /** Absent for a SKU that the shop does not have. */
  before?: number;
  /** Absent where the file asks for no count. */
  after?: number;
  /** Where a created SKU goes. */
  productId?: string;
  /** The created SKU is an archived one coming back. */
  restored?: boolean;
  problem?: RowProblem;
}

export interface ImportSummary {
  previewId: string;
  name: string;
  layout: Layout;
  tally: Tally;
  /** An import is applied a chunk at a time, and is finished when these two meet. */
  chunks: number;
  chunksApplied: number;
}

export interface RowMessage {
  row: number;
  sku: string;
  kind: RowProblem["kind"];
  message: string;
}

/** What the API and the command answer. */
export interface ImportReport extends Pick<Tally, "created" | "changed" | "unchanged"> {
  previewId: string;
  applied: boolean;
  sheet: string | null;
  columns: Record<ColumnRole, string[]>;
  skipped: RowMessage[];
  refused: RowMessage[];
  changes: { row: number; sku: string; before: number | null; after: number; note?: string }[];
}

export function tallyOf(rows: readonly Pick<ImportRow, "outcome">[]): Tally {
  const tally = { refused: 0, changed: 0, created: 0, skipped: 0, unchanged: 0 };
  for (const { outcome } of rows) tally[outcome] += 1;
  return tally;
}

export type FileFormat = (typeof FILE_FORMATS)[number];
export const OfFormat = z.object({ format: z.enum(FILE_FORMATS) });
