// What comes of reading a stock file: its rows, its findings and its problems.

import { z } from "zod";
import type { CodeProblem } from "../codes/codes";
import { Id } from "../commands";
import { FILE_FORMATS } from "../limits";
import type { CountProblem } from "../numbers/counts";
import type { CostProblem } from "../numbers/decimal";
import type { Lot } from "../numbers/money";
import type { Part } from "../records/bundle";
import { skuKey } from "../records/sku";
import type { Columns, DetailCells, DetailEdit, DetailRole, HeldRole, ImportMode, ReadOptions } from "./options";

export const OfPreview = z.strictObject({ previewId: Id });

export const OUTCOMES = ["changed", "created", "refused", "skipped", "unchanged"] as const;
export type RowOutcome = (typeof OUTCOMES)[number];
export type OutcomeCounts = Record<RowOutcome, number>;

/** The rows that change something, or were meant to. */
const TO_CHECK: readonly RowOutcome[] = ["changed", "created", "refused"];

export function outcomesOf(filter: ListImportRows["outcome"]): readonly RowOutcome[] {
  return filter === undefined ? OUTCOMES : filter === "to_check" ? TO_CHECK : [filter];
}

export const ListImportRows = OfPreview.extend({
  outcome: z.enum([...OUTCOMES, "to_check"]).optional(),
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

/** A location as the file names it. `added`: the shop has one that sells, into which this is added up. */
export interface FileLocation {
  name: string;
  id: string | null;
  how: "matched" | "mapped" | "created" | "added" | "unknown" | "left_out";
}

/** Columns that are not read, though they look like this role's and would lower the count of some rows. */
export interface UnreadUnits {
  role: HeldRole;
  columns: number[];
  rows: number;
}

/** A delivery note or a count that was applied before, and that this file is much like. */
export interface EarlierFile {
  /** Its first preview. */
  id: string;
  name: string;
  atMs: number;
  /** How many of its rows the file repeats, and what becomes of their units. */
  repeated: number;
  answer: NonNullable<ReadOptions["addedBefore"]>;
  /** Nobody gave that answer. */
  isAssumed: boolean;
  /** A note that is known by its name or title, and not by its rows. */
  isNamesake?: boolean;
}

/** A row of a delivery note: its `targetOf`, its code and its price. */
export type NoteLine = [target: string, sku: string, price: string | null];

/** An open purchase order or transfer, and how many of the SKUs that a file adds to it awaits. */
export interface AwaitingDelivery {
  id: string;
  skus: number;
}

/** SKUs that a file seems to have under a new code. */
export interface ChangedCodes {
  count: number;
  /** The first few. */
  named: [former: string, code: string][];
  /** Nobody is asked, and they are taken as new SKUs. */
  isCreated: boolean;
}

/** What a preview has to tell or ask the seller, besides its rows. */
export interface FileFindings {
  mode: ImportMode;
  /** Null in a file without a header. */
  headerRow: number | null;
  /** By header, or as `#3`. */
  ignoredColumns: string[];
  ignoredSheets: string[];
  /** The columns are those that the seller picked for an earlier file. */
  isRecalled: boolean;
  /** The columns that the seller picked, to recall for the next file. */
  picks: Partial<Columns>;
  /** Most codes are new to a shop that has stock, as when the wrong column is read. */
  isMostlyNew: boolean;
  /** SKUs that come back from the archive. */
  restored: number;
  /** Units in the file's counts that may not be sold, and are taken off. */
  unitsTakenOff: number;
  /** Rows that `addRepeats` and `makeCodes` would let in, and a count that `decimalMark` would settle. */
  repeatedRows: number;
  codelessRows: number;
  ambiguousCount: string | null;
  /** Rows that wait for `sumRows`. */
  sumRows: number;
  unreadUnits: UnreadUnits | null;
  /** The mode that the file seems to be meant for, if it is read in the other. */
  suggestedMode: ImportMode | null;
  /** Rows whose current count differs from the shop's, in a file that has no new count at all. */
  uncountedRows: number;
  earlierFile: EarlierFile | null;
  /** SKUs with the same number as in that count, whose units have moved since. */
  movedSkus: number;
  /** Rows with fewer units than that note added. */
  lowerRows: number;
  /** Rows with another price for the units that it added. */
  repricedRows: number;
  /** The first of its additions that the file no longer has. */
  droppedLines: { sku: string; units: number }[];
  /** Of a file that adds, what a mended one is compared with besides its units: the text above it, and its first rows. */
  title: string;
  noteLines: NoteLine[];
  /** Those that await the most first. */
  awaitedBy: AwaitingDelivery[];
  /** New codes that differ from one of the shop's only in punctuation. */
  lookalikes: number;
  /** Absent where there are none. */
  changedCodes?: ChangedCodes;
  /** SKUs that become bundles, bundles that get other parts, and bundles with a count. Absent where all are 0. */
  bundles?: { made: number; changed: number; counted: number };
  /** A column is headed as one of parts, and names none. */
  isPartsUnread?: true;
  /** Refused rows that an answer would let in. */
  waitingRows: number;
  /** SKUs whose details differ from an export's and are kept: as the shop's are newer, or as they may be. */
  keptSkus: number;
  unsureSkus: number;
  /** With `mode` and `placedBy`, what it takes to read the file in the same way again. */
  answers: Pick<ReadOptions, "encoding" | "addRepeats" | "decimalMark" | "makeCodes" | "sumRows" | "changedCodes">;
  placedBy: Pick<ReadOptions, "location" | "locationMap" | "createLocations">;
  /** At most as many as a shop may have. */
  locations: FileLocation[];
  /** Rows that `location` would let in. */
  unplacedRows: number;
  /** Units that stay at `main` while the import gives their SKUs a shop's first other locations. */
  unitsLeftAtMain: number;
  /** SKUs whose details change, and those with a cell that is not taken although their row is. */
  editedSkus: number;
  skusWithCellsLeftOut: number;
}

/** What the seller must say before the dashboard applies a file, as a wrong guess would invent or lose stock. */
export function openQuestionOf(findings: FileFindings): "mode" | "note" | "count" | "codes" | "awaited" | undefined {
  if (findings.suggestedMode === "add") return "mode";
  if (findings.earlierFile?.isAssumed) return findings.mode === "add" ? "note" : "count";
  if (findings.changedCodes?.isCreated === false && !findings.answers.changedCodes) return "codes";
  return findings.awaitedBy.length > 0 ? "awaited" : undefined;
}

/** An export's cells that differ from the shop's and are not taken. `overtaken`: typed, but over an older value. */
export interface KeptDetails {
  kind: "untouched" | "maybe_untouched" | "overtaken";
  details: DetailCells;
}

/** Why a row is skipped or refused. */
export type RowProblem =
  | CodeProblem
  | CountProblem
  | { kind: "blank" | "total" | "archived" | "extra_cells" | "created_since" | "gone" | "recoded" }
  | { kind: "title" | "header" | "above_header" | "parent" | "sum_of_rows" | "swallows_rows" | "uncalculated" }
  | {
      kind: "several_codes" | "which_sku" | "changed_code" | "changed_codes" | "code_taken" | "too_many_codes";
      text: string;
    }
  | { kind: "unread_units" | "case_barcode"; text: string; units: number }
  | { kind: "added_before" | "added_more"; units: number }
  | { kind: "edited_since" | "repriced"; text: string }
  | { kind: "rows_disagree"; text: string; role: DetailRole }
  | { kind: "twice" | "other_row_refused"; otherRow: number }
  | { kind: "current_differs" | "left_differs" | "stale"; expected: number; actual: number }
  | { kind: "no_location" | "no_such_sku" | "moved_since" }
  | { kind: "unknown_location" | "location_left_out" | "bad_threshold"; text: string }
  | { kind: `cost_${CostProblem["kind"] | "stale"}`; text: string }
  | { kind: "bad_barcode" | "bad_bin" | "bad_supplier" | "too_many_barcodes"; text: string; max: number }
  | { kind: "barcode_taken"; text: string; takenBy: string }
  | { kind: "below_pending"; requested: number; pending: number }
  | BundleProblem;

type BundleProblem =
  | { kind: "bundle_count" | "bundle_archived" | "part_of_itself" | "takes_preorders" }
  | { kind: "part_unknown" | "part_twice" | "part_changed" | "is_part"; text: string }
  | { kind: "part_quantity"; text: string; part: string }
  | { kind: "parts_ambiguous"; text: string; other: string }
  | { kind: "parts_disagree"; row: number; otherRow: number }
  | { kind: "too_many_parts"; max: number }
  | { kind: "part_too_common"; text: string; max: number }
  | { kind: "has_units"; units: number; incoming: number; waiting: number }
  | UnfitPart;

/** Why a SKU that the shop or the file has can be no part. */
export type UnfitPart =
  | { kind: "part_is_bundle" | "part_archived"; text: string }
  | { kind: "part_not_made"; text: string; otherRow: number };

/** Why a whole file is refused. */
export type FileProblem =
  | { kind: "empty" | "no_rows" | "no_table" | "old_excel" | "broken_workbook" }
  | { kind: "unfinished"; previewId: string }
  | { kind: "other_format"; format: string }
  | { kind: "encoding"; encoding: string }
  | { kind: "open_quote" | "long_row"; row: number }
  | { kind: "too_many_bytes" | "unpacks_huge" | "too_many_rows"; max: number }
  | { kind: "no_such_sheet"; choice: string; found: string }
  | { kind: "no_such_column"; choice: string; found: string; layout: Layout }
  | { kind: "columns_unknown" | "no_sku_column" | "units_to_add" | "location_required"; found: string; layout: Layout };

/** A row's cells as text, which is enough to write it out again for the seller to mend. */
interface RowCells {
  /** As a spreadsheet numbers it. */
  row: number;
  sku: string;
  product: string;
  variant: string;
  location: string;
  current: string;
  quantity: string;
}

/** Of a count's units, those that the file says may not be sold. */
export interface HeldBack {
  unavailable: number;
  committed: number;
}

export type LocationCells = Pick<RowCells, "location" | "current" | "quantity">;

/** A SKU's units at one location. */
export interface Level {
  location: string;
  before: number;
  after: number;
  /** Where the import adds. */
  by?: number;
}

/** For a SKU at a location, by `targetOf`: the file's number, and the units that agree with it. */
export type Counted = [target: string, count: number, units: number];

/** A code is made of the row's names or is its barcode, unless a SKU is found by those, or by an alias. */
export type CodeSource = "made" | "barcode" | "by_names" | "by_barcode" | "by_alias";

export interface KeyedPart extends Part {
  key: string;
}

/** The parts that a SKU gets, and those that it had at the preview. */
export interface Recipe {
  parts: KeyedPart[];
  replaces?: KeyedPart[];
}

/** One SKU's planned change, or one row that is left out. */
export interface ImportRow extends RowCells {
  outcome: RowOutcome;
  /** See `keyOfRow`. */
  key?: string;
  /** The code that the SKU gets in place of `sku`. */
  newCode?: string;
  /** The SKU's other rows, which this one stands for too. */
  otherRows?: number[];
  /** How many rows are added up into one count. */
  addedUp?: number;
  /** Absent where the shop has one selling location, and the row is about that alone. */
  levels?: Level[];
  /** Of a refused row that has a column for each location. */
  parts?: LocationCells[];
  details?: DetailCells;
  /** The details that differ from the shop's, and why others are not taken. */
  edit?: DetailEdit;
  leftOut?: RowProblem[];
  /** What the shop has in place of each that is not a barcode. */
  replaces?: DetailEdit;
  notTaken?: KeptDetails[];
  /** It is one, or becomes one, and so has no actual to show. */
  isBundle?: true;
  recipe?: Recipe;
  /** The shop's code from which this new one differs only in punctuation. */
  looksLike?: string;
  /** The units of it that an earlier import of the note added. */
  addedBefore?: number;
  /** The SKU's counts, taken or not, by which a later file is known to repeat them. */
  counted?: Counted[];
  /** What becomes of those that repeat an earlier file's, though their units have moved since. */
  moved?: EarlierFile["answer"];
  /** Some of them are at the same location. */
  hasRepeats?: boolean;
  /** As the file has it. */
  heldBack?: HeldBack;
  /** What that takes off the file's `count`. */
  takenOff?: HeldBack & { count: number };
  /** The units to add, where the import adds. */
  by?: number;
  /** What they cost. The engine then averages it in, and `edit.unitCost` is only a forecast. */
  paid?: Lot[];
  /** Absent where the file has the code. */
  codeSource?: CodeSource;
  /** The units by which some of the file's locations are below 0. */
  oversold?: number;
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

/** Of the SKU that the row was planned for. It is stored only where it does not follow from the code. */
export function keyOfRow({ key, sku }: ImportRow): string {
  return key ?? skuKey(sku);
}

export interface ListedRow extends ImportRow {
  /** The SKU as it is now, for a row that is refused as below pending. */
  now?: { actual: number; pending: number };
}

export interface ImportSummary {
  previewId: string;
  name: string;
  layout: Layout;
  findings: FileFindings;
  tally: OutcomeCounts;
  /** When applying began. From then on stock may have changed, whatever `chunksApplied` says. */
  startedAtMs: number | null;
  /** When another import of the same bytes began. */
  sameFileAtMs: number | null;
  sameFileMode?: ImportMode;
  /** An import is applied a chunk at a time, and is finished when these two meet. */
  chunks: number;
  chunksApplied: number;
}

export function isFinished({ chunks, chunksApplied }: ImportSummary): boolean {
  return chunksApplied === chunks;
}

export function tallyOf(rows: readonly Pick<ImportRow, "outcome">[]): OutcomeCounts {
  const tally = { refused: 0, changed: 0, created: 0, skipped: 0, unchanged: 0 };
  for (const { outcome } of rows) tally[outcome] += 1;
  return tally;
}

export type FileFormat = (typeof FILE_FORMATS)[number];
export const OfFormat = z.object({ format: z.enum(FILE_FORMATS) });
