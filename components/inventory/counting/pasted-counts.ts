// What a paste means for the grid, where a SKU has one count and rows are never added up.
import { codeProblem, readCode } from "@/lib/stock/codes/codes";
import type { FindSku } from "@/lib/stock/codes/find-sku";
import { type LineTable, matchRows, mayBeHeadings } from "@/lib/stock/imports/lines";
import { readCount, settledMark } from "@/lib/stock/numbers/counts";

/** A word, and then something more. */
const MAY_BE_PAIR = /\p{L}.*[\s,;，:：]\S/u;
const MAX_PAIR_CHARACTERS = 200;

/** The cells of a single column, which has no codes and fills down. A blank leaves its row alone. */
export function columnOf(pasted: string): string[] | undefined {
  const cells = pasted.trimEnd().split(/\r\n|\r|\n/);
  const filled = cells.map((cell) => cell.trim()).filter(Boolean);
  const arePairs = filled.length > 0 && filled.every((cell) => MAY_BE_PAIR.test(cell.slice(0, MAX_PAIR_CHARACTERS)));
  return pasted.includes("\t") || arePairs ? undefined : cells.map((cell) => cell.trim());
}

/** The codes of the rows that were left out for each reason, or the rows' numbers where they have none. */
export type LeftOut = Record<
  "headings" | "repeated" | "noCount" | "noCode" | "unknown" | "archived" | "bundle",
  string[]
>;

export type PastedCounts<Line> = { counts: [Line, text: string][]; leftOut: LeftOut } | { conflict: string };

export function countsOf<Line extends { sku: { key: string; code: string; archived: boolean; bundle?: object } }>(
  table: LineTable,
  find: FindSku<Line>,
): PastedCounts<Line> {
  const headings = table.headings ? [table.headings] : [];
  const leftOut: LeftOut = { headings, repeated: [], noCount: [], noCode: [], unknown: [], archived: [], bundle: [] };
  const rows = matchRows(table, find);
  const mark = settledMark(rows.map(({ quantity = "" }) => quantity));
  const counts = new Map<string, [Line, string]>();
  for (const [index, row] of rows.entries()) {
    const { found, quantity = "" } = row;
    const [code, count] = [readCode(row.code), readCount(quantity, mark)];
    const text = found && found.units > 1 && typeof count === "number" ? `${count * found.units}` : quantity;
    // One SKU may be listed by its code and by its barcode.
    const earlier = found && counts.get(found.sku.key)?.[1];
    if (!found && codeProblem(row.code)) leftOut.noCode.push(`${row.row}`);
    else if (count === null) leftOut.noCount.push(code);
    else if (!found) leftOut[index === 0 && !table.headings && mayBeHeadings(row) ? "headings" : "unknown"].push(code);
    else if (found.sku.archived) leftOut.archived.push(code);
    else if (found.sku.bundle) leftOut.bundle.push(code);
    else if (earlier === text) leftOut.repeated.push(code);
    else if (earlier !== undefined) return { conflict: found.sku.code };
    else counts.set(found.sku.key, [found, text]);
  }
  return { counts: [...counts.values()], leftOut };
}
