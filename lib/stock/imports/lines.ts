// A list of SKUs with quantities, as it was pasted or read from a file, and what its rows mean.

import type { FindSku } from "../codes/find-sku";
import { readCount, settledMark } from "../numbers/counts";
import { type CostProblem, costMark, readRoundedCost } from "../numbers/decimal";

/** `MUG-BLUE 40`, `MUG-BLUE x40` or `MUG-BLUE，40`, as written outside a spreadsheet. */
const PLAIN_PAIR = /^(.*[^\s:：，])[\s:：，]+[x×*]?\s?([+\-−]?\p{Nd}[\p{Nd}.,]*)$/u;

export interface LineCells {
  /** As a spreadsheet numbers it. */
  row: number;
  code: string;
  /** Undefined in a list without a header, for a row of one cell. */
  quantity: string | undefined;
  cost: string;
  /** The row as it was written, where a comma may have cut one of its numbers in two. */
  cut?: string;
  /** Likewise, where a comma is all that parts its cells. */
  whole?: string;
}

export interface LineTable {
  rows: LineCells[];
  /** The first cell of the header row, if one was recognised. */
  headings?: string;
  /** How many columns have anything in them. */
  width: number;
  isWorkbook: boolean;
}

export interface MatchedRow<Item> extends LineCells {
  found: ReturnType<FindSku<Item>>;
}

function plainPairOf({ code, quantity, whole }: LineCells): [code?: string, quantity?: string] {
  const [, own, count] = PLAIN_PAIR.exec(whole ?? (quantity === undefined ? code : "")) ?? [];
  return [own, count];
}

/** All that must be looked up before the rows can be matched. */
export function textsOf({ rows }: LineTable): string[] {
  return [...new Set(rows.flatMap((row) => [row.code, plainPairOf(row)[0] ?? ""]))].filter(Boolean);
}

/** Only the shop's codes can tell whether `MUG 2` is a code, or a code and its quantity. */
export function matchRows<Item>({ rows }: LineTable, find: FindSku<Item>): MatchedRow<Item>[] {
  return rows.map((row) => {
    const found = row.code ? find(row.code) : undefined;
    const [code, quantity] = found ? [] : plainPairOf(row);
    const paired = code ? find(code) : undefined;
    return paired && code ? { row: row.row, code, quantity, cost: "", found: paired } : { ...row, found };
  });
}

/** Headings have no digit in either cell, which a mistyped row is likely to have. */
export function mayBeHeadings({ code, quantity }: LineCells): boolean {
  return Boolean(quantity) && !/\p{Nd}/u.test(code + quantity);
}

export interface SkippedRow {
  row: number;
  text: string;
  why:
    | "headings"
    | "unknown_sku"
    | "archived"
    | "bad_quantity"
    | "other_cost"
    | "case_cost"
    | "cut"
    | CostProblem["kind"];
}

export interface SummedLine<Item> {
  /** The first that names it. */
  row: number;
  found: Item;
  units: number;
  unitCost: string | null;
}

/** Adds up the rows of each SKU. A code alone is one unit. Every row with a quantity is counted, or named. */
export function sumLines<Item extends { sku: { key: string; archived: boolean } }>(
  table: LineTable,
  find: FindSku<Item>,
): { lines: SummedLine<Item>[]; skipped: SkippedRow[] } {
  const rows = matchRows(table, find);
  const headings = rows[0] && !rows[0].found && !table.headings && mayBeHeadings(rows[0]) ? rows.shift() : undefined;
  const mark = costMark(rows.map(({ cost }) => cost)) ?? settledMark(rows.map(({ quantity = "" }) => quantity));
  const lines = new Map<string, SummedLine<Item>>();
  const skipped: SkippedRow[] = [];
  for (const { row, code, quantity: text = "1", cost, cut, found } of rows) {
    const quantity = readCount(text, mark);
    // A workbook's own numbers come with a dot.
    const unitCost = readRoundedCost(cost, table.isWorkbook && !cost.includes(",") ? "." : mark);
    const earlier = found && lines.get(found.sku.key);
    if (!found || found.sku.archived) skipped.push({ row, text: code, why: found ? "archived" : "unknown_sku" });
    else if (cut) skipped.push({ row, text: cut, why: "cut" });
    else if (typeof quantity !== "number") skipped.push({ row, text, why: "bad_quantity" });
    else if (unitCost && typeof unitCost === "object") skipped.push({ row, text: cost, why: unitCost.kind });
    else if (unitCost && found.units > 1) skipped.push({ row, text: cost, why: "case_cost" });
    else if (unitCost && earlier?.unitCost && unitCost !== earlier.unitCost)
      skipped.push({ row, text: cost, why: "other_cost" });
    else if (quantity > 0) {
      const units = quantity * found.units + (earlier?.units ?? 0);
      lines.set(found.sku.key, { row, found, ...earlier, units, unitCost: unitCost ?? earlier?.unitCost ?? null });
    }
  }
  // Other headings do no harm while the columns are in the usual order.
  if (headings && skipped.some(({ why }) => why === "bad_quantity"))
    skipped.unshift({ row: headings.row, text: headings.code, why: "headings" });
  return { lines: [...lines.values()], skipped };
}
