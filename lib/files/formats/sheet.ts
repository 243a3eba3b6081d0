import type { FileProblem } from "../../stock/imports";

export interface SheetRow {
  /** As a spreadsheet numbers it. */
  row: number;
  /** As the seller sees them. */
  cells: string[];
  /** A workbook's numbers without their formats, which may round a count. Only where they differ. */
  values?: string[];
}

/** One way to see a file as rows: a workbook's sheet, or text split at one separator. */
export interface Sheet {
  /** Null for text. */
  name: string | null;
  isHidden?: boolean;
  /** Of text. */
  separator?: string;
  /** Starts at the top on each call. Batches are small, and the event loop runs between them. */
  read(): AsyncIterable<SheetRow[]>;
}

/** `exact` is text that must come back from a spreadsheet letter for letter, as a SKU code must. `decimal` is money. */
export type Cell = string | number | Date | null | { exact: string } | { decimal: string };

export interface OutputTable {
  /** Names the file and its sheet. */
  name: string;
  columns: { header: string; width: number; isText?: boolean }[];
  /** Read only as fast as the bytes are taken. */
  batches: AsyncIterable<Cell[][]>;
}

/** The most that a spreadsheet holds. */
export const MAX_SHEET_ROWS = 1_048_576;
export const MAX_SHEET_COLUMNS = 16_384;
/** Past every limit on a code or name, so a cell that is cut here is still seen to be too long. */
export const MAX_CELL_LENGTH = 600;

/** Stands for a formula without a result, as a spreadsheet's own errors stand for theirs. */
export const UNCALCULATED = "#UNCALCULATED!";

export class UnreadableFile extends Error {
  readonly problem: FileProblem;

  constructor(problem: FileProblem) {
    super(problem.kind);
    this.problem = problem;
  }
}

/** Copies, since V8 keeps the whole of a string alive for as long as a slice of it lives. */
export function cutCell(text: string): string {
  return text.length > MAX_CELL_LENGTH ? Buffer.from(text.slice(0, MAX_CELL_LENGTH)).toString() : text;
}
