import type { ImportMode } from "../../stock/imports/options";
import { MAX_FILE_ROWS } from "../../stock/limits";
import { readCount } from "../../stock/numbers/counts";
import { MAX_SHEET_ROWS, type Sheet, type SheetRow, UnreadableFile } from "../formats/sheet";
import { headerKey, recogniseColumns } from "./headers";

/** How many rows with something in them may stand above the header. */
const ROWS_SEARCHED = 30;
const MAX_HEADERS = 500;

export interface FoundHeader {
  sheet: Sheet;
  header: SheetRow;
}

interface Candidate extends FoundHeader {
  /** How many of the SKU, the quantity and the chosen headers it names. */
  named: number;
  width: number;
}

/** The first row that names both a SKU and a quantity or, failing that, the one most like a header. */
export async function findHeader(sheets: Sheet[], chosenHeaders: string[], mode?: ImportMode): Promise<FoundHeader> {
  let best: Candidate | undefined;
  let failure: unknown;
  let isEmpty = true;
  for (const sheet of sheets) {
    const candidates: Candidate[] = [];
    try {
      for await (const header of topRows(sheet)) {
        isEmpty = false;
        const { sku, quantity } = recogniseColumns(header.cells, mode);
        if (sku.length > 0 && quantity.length > 0) return { sheet, header };
        const chosen = chosenHeaders.filter((choice) => positionOf(choice, header.cells) >= 0);
        const width = header.cells.filter(Boolean).length;
        if (width > 1) candidates.push({ sheet, header, named: sku.length + quantity.length + chosen.length, width });
      }
    } catch (error) {
      // Quotes that are wrong with one separator may be right with the next.
      const kind = error instanceof UnreadableFile && error.problem.kind;
      if (kind !== "open_quote" && kind !== "long_row") throw error;
      failure ??= error;
    }
    // A row of data is no header, however wide. In a file of nothing else, the table starts at the first.
    for (const candidate of [...candidates.slice(0, 1), ...candidates.filter(isUnlikeData)]) {
      if (!best || isBetter(candidate, best)) best = candidate;
    }
  }
  if (best) return best;
  throw failure ?? new UnreadableFile({ kind: isEmpty ? "empty" : "no_table" });
}

function isBetter(candidate: Candidate, best: Candidate): boolean {
  return candidate.named === best.named ? candidate.width > best.width : candidate.named > best.named;
}

function isUnlikeData({ named, header }: Candidate, at: number, candidates: Candidate[]): boolean {
  const numbersOf = (row?: SheetRow): number[] =>
    row?.cells.flatMap((cell, column) => (isNumber(cell) ? [column] : [])) ?? [];
  const above = candidates[at - 1]?.header;
  const below = numbersOf(candidates[at + 1]?.header);
  const isAmongData = above?.row === header.row - 1 && numbersOf(above).some((column) => below.includes(column));
  return named > 0 || (numbersOf(header).length === 0 && !isAmongData);
}

/** Also one that is no good as a count. */
export function isNumber(cell: string): boolean {
  const count = readCount(cell);
  return typeof count === "number" || (count !== null && count.kind !== "not_a_number");
}

/** Of a header, or of a position such as `#3`. -1 if there is none. */
export function positionOf(choice: string, headers: string[]): number {
  const position = Number(/^#(\d+)$/.exec(choice)?.[1]);
  if (position) return position <= headers.length ? position - 1 : -1;
  return headers.includes(choice)
    ? headers.indexOf(choice)
    : headers.map(headerKey).indexOf(headerKey(choice) || choice);
}

/** The sheet's rows that have something in them. */
export async function* filledRows(sheet: Sheet): AsyncGenerator<SheetRow[]> {
  for await (const rows of sheet.read()) {
    if ((rows.at(-1)?.row ?? 0) > MAX_SHEET_ROWS)
      throw new UnreadableFile({ kind: "too_many_rows", max: MAX_FILE_ROWS });
    yield rows.filter(({ cells }) => cells.some(Boolean));
  }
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
