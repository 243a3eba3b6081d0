import { MAX_LINES } from "@/lib/stock/limits";
import { skuKey } from "@/lib/stock/sku";

export type Clipboard =
  /** Fills down from a cell. A blank leaves its row alone. */
  | { shape: "column"; texts: string[] }
  | { shape: "pairs"; pairs: [code: string, text: string][] }
  | { shape: "too_wide" | "too_long" }
  | { shape: "conflict"; code: string };

/** Whatever was meant as a number, good or bad. */
const NUMBER_LIKE = /^[\p{Nd}\s.,'’+\-−]+$/u;
/** `MUG-BLUE,40` or `MUG-BLUE 40`, as written outside a spreadsheet. */
const PLAIN_PAIR = /^(.*?\p{L}.*?)(?:\s*[,;，]\s*|\s+)(\S+)$/u;
const MAX_PLAIN_LINE = 200;

/** Reads what a spreadsheet, or a list in a message, puts on the clipboard. */
export function readClipboard(clipboard: string): Clipboard {
  const lines = clipboard.trimEnd().split(/\r\n|\r|\n/, MAX_LINES + 2);
  if (lines.length > MAX_LINES + 1) return { shape: "too_long" };
  const table = clipboard.includes("\t") ? lines.map((line) => line.split("\t")) : splitPlainLines(lines);
  const rows = withoutEmptyColumns(table.map((cells) => cells.map(unquote)));
  if (rows.some((cells) => cells.length > 2)) return { shape: "too_wide" };
  if (rows.every((cells) => cells.length < 2)) return { shape: "column", texts: rows.map(([text = ""]) => text) };
  return readPairs(rows.map(([left = "", right = ""]) => [left, right]));
}

function readPairs(rows: [string, string][]): Clipboard {
  const full = rows.filter(([left, right]) => left && right);
  // A heading has no digit in either cell, which a mistyped count is likely to have.
  const body = full.length > 1 && !/\p{Nd}/u.test(full[0]?.join("") ?? "") ? full.slice(1) : full;
  const countsFirst =
    body.every(([left]) => NUMBER_LIKE.test(left)) && !body.some(([, right]) => NUMBER_LIKE.test(right));
  const pairs = new Map<string, [string, string]>();
  for (const [left, right] of body) {
    const [code, text] = countsFirst ? [right, left] : [left, right];
    if ((pairs.get(skuKey(code))?.[1] ?? text) !== text) return { shape: "conflict", code };
    pairs.set(skuKey(code), [code, text]);
  }
  return pairs.size > MAX_LINES ? { shape: "too_long" } : { shape: "pairs", pairs: [...pairs.values()] };
}

function splitPlainLines(lines: string[]): string[][] {
  const pairs = lines.map((line) =>
    line.trim() ? PLAIN_PAIR.exec(line.trim().slice(0, MAX_PLAIN_LINE))?.slice(1) : [],
  );
  return pairs.every((pair) => pair !== undefined) ? pairs : lines.map((line) => [line]);
}

function withoutEmptyColumns(rows: string[][]): string[][] {
  const used = new Set(rows.flatMap((cells) => cells.flatMap((cell, column) => (cell ? column : []))));
  return rows.map((cells) => cells.filter((_, column) => used.has(column)));
}

/** A spreadsheet quotes a cell that holds a quotation mark. */
function unquote(cell: string): string {
  const text = cell.trim();
  return /^".*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}
