import type { Database } from "../../db/database";
import type { Caller } from "../../engine/types";
import { type LineCells, readLineCells } from "../../files/read-lines";
import { UnreadableFile } from "../../files/sheet";
import { readCount, settledMark } from "../../stock/counts";
import { costMark, readCost } from "../../stock/decimal";
import { MAX_LINES } from "../../stock/limits";
import type { Result } from "../../stock/results";
import type { ReadLines, SkippedRow } from "../../stock/views/deliveries";
import { fileRefusal } from "../../stock/views/import-messages";
import type { Context } from "../context";
import { takeUpload, type Upload } from "../imports/take-upload";
import { orUnavailable } from "../or-unavailable";
import { findSkuFacts } from "./sku-facts";

/** `MUG-BLUE 40`, `MUG-BLUE x40` or `MUG-BLUE，40`, as written outside a spreadsheet. */
const PLAIN_PAIR = /^(.*[^\s:：，])[\s:：，]+[x×*]?\s?(\d[\d.,]*)$/;
/** What a comma has cut from `MUG-BLUE 1,000`. */
const THOUSANDS = "000";
/** Repeated codes are added up, so there may be more rows than lines. */
const MAX_ROWS = 5 * MAX_LINES;

/** Changes nothing. Every row with a quantity becomes a line, or is named with its reason. */
export function readLines(context: Context, caller: Caller, upload: Upload): Promise<Result<ReadLines>> {
  return takeUpload<ReadLines>(context, caller, upload, async (bytes) => {
    try {
      const { rows, isWorkbook } = await readLineCells(bytes);
      const wanted = rows.filter(
        ({ quantity }) => quantity === undefined || quantity === THOUSANDS || (readCount(quantity) ?? 0) !== 0,
      );
      if (wanted.length === 0) return fileRefusal({ kind: "no_rows" });
      if (wanted.length > MAX_ROWS) return fileRefusal({ kind: "too_many_rows", max: MAX_ROWS });
      return await orUnavailable(context, () => linesOf(context.db, caller.shop.id, wanted, isWorkbook));
    } catch (error) {
      if (error instanceof UnreadableFile) return fileRefusal(error.problem);
      throw error;
    }
  });
}

async function linesOf(
  db: Database,
  shopId: number,
  rows: LineCells[],
  isWorkbook: boolean,
): Promise<Result<ReadLines>> {
  const pairs = rows.map(({ code, quantity }) => (quantity === undefined ? PLAIN_PAIR.exec(code) : null));
  const texts = [...rows.map(({ code }) => code), ...pairs.map((pair) => pair?.[1] ?? "")];
  const found = await findSkuFacts(db, shopId, texts);
  const mark = costMark(rows.map(({ cost }) => cost)) ?? settledMark(rows.map(({ quantity = "" }) => quantity));

  const lines = new Map<string, ReadLines["lines"][number]>();
  const skipped: SkippedRow[] = [];
  for (const [index, { row, code, quantity: cell, cost, cut }] of rows.entries()) {
    const facts = found[index] ?? found[rows.length + index];
    const text = cell ?? (found[index] ? "1" : (pairs[index]?.[2] ?? ""));
    const quantity = readCount(text, mark);
    // A workbook's own numbers come with a dot.
    const unitCost = readCost(cost, isWorkbook && !cost.includes(",") ? "." : mark);
    const earlier = facts && lines.get(facts.sku);
    if (!facts) skipped.push({ row, text: code, why: "unknown_sku" });
    else if (cut) skipped.push({ row, text: cut, why: "cut" });
    else if (typeof quantity !== "number") skipped.push({ row, text, why: "bad_quantity" });
    else if (unitCost && typeof unitCost === "object") skipped.push({ row, text: cost, why: unitCost.kind });
    else if (unitCost && earlier?.unitCost && unitCost !== earlier.unitCost)
      skipped.push({ row, text: cost, why: "other_cost" });
    else if (quantity > 0) {
      const sum = quantity + (earlier?.quantity ?? 0);
      lines.set(facts.sku, { facts, quantity: sum, unitCost: unitCost ?? earlier?.unitCost ?? null });
    }
  }
  return { ok: true, lines: [...lines.values()], skipped };
}
