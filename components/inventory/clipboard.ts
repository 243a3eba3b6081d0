import { codeProblem, readCode } from "@/lib/stock/codes";
import { readCount } from "@/lib/stock/counts";
import { MAX_LINES } from "@/lib/stock/limits";
import { skuKey } from "@/lib/stock/sku";

/** `code` is the cell as it was copied, and `row` counts from 1. */
export interface PastedRow {
  row: number;
  code: string;
  text: string;
}

/** Every row that is not empty is in one of these. */
export interface PastedTable {
  pairs: PastedRow[];
  noCount: PastedRow[];
  /** The code is missing, or can be no SKU's. */
  noCode: PastedRow[];
  /** Says what an earlier row says. */
  repeated: PastedRow[];
}

export type Clipboard =
  /** Fills down from a cell. A blank leaves its row alone. */
  | { shape: "column"; texts: string[] }
  | ({ shape: "pairs" } & PastedTable)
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
  if (!table) return { shape: "column", texts: lines.map(unquote) };

  const rows = table.map((cells) => cells.map(unquote));
  const used = [...new Set(rows.flatMap((cells) => cells.flatMap((cell, column) => (cell ? column : []))))];
  if (used.length > 2) return { shape: "too_wide" };
  // One of two columns can be empty throughout. Codes that are numbers must not then pass for counts.
  const [left = 0, right = 1] = [...new Set(used.length < 2 ? [0, ...used] : used)].sort((a, b) => a - b);
  return readPairs(rows.map((cells, index) => ({ row: index + 1, code: cells[left] ?? "", text: cells[right] ?? "" })));
}

/** Headings have no digit in either cell, which a mistyped count is likely to have. */
export function mayBeHeadings({ code, text }: PastedRow): boolean {
  return !/\p{Nd}/u.test(code + text);
}

function readPairs(rows: PastedRow[]): Clipboard {
  const body = rows.filter((row) => row.code && row.text && !mayBeHeadings(row));
  const countsFirst =
    body.length > 0 && body.every(({ code, text }) => NUMBER_LIKE.test(code) && !NUMBER_LIKE.test(text));
  const table: PastedTable = { pairs: [], noCount: [], noCode: [], repeated: [] };
  const textByKey = new Map<string, string>();
  for (const copied of rows.filter(({ code, text }) => code || text)) {
    const row = countsFirst ? { ...copied, code: copied.text, text: copied.code } : copied;
    const code = readCode(row.code);
    const earlier = textByKey.get(skuKey(code));
    if (codeProblem(row.code)) table.noCode.push(row);
    else if (readCount(row.text) === null) table.noCount.push(row);
    else if (earlier === row.text) table.repeated.push(row);
    else if (earlier !== undefined) return { shape: "conflict", code };
    else {
      table.pairs.push(row);
      textByKey.set(skuKey(code), row.text);
    }
  }
  const counts = table.pairs.filter((row, index) => index > 0 || !mayBeHeadings(row));
  return counts.length > MAX_LINES ? { shape: "too_long" } : { shape: "pairs", ...table };
}

/** Undefined where the lines are not all pairs. */
function splitPlainLines(lines: string[]): string[][] | undefined {
  const pairs = lines.map((line) =>
    line.trim() ? line.length <= MAX_PLAIN_LINE && PLAIN_PAIR.exec(line.trim())?.slice(1) : [],
  );
  return pairs.every((pair) => Array.isArray(pair)) && pairs.some((pair) => pair.length > 0) ? pairs : undefined;
}

/** A spreadsheet quotes a cell that holds a quotation mark. */
function unquote(cell: string): string {
  const text = cell.trim();
  return /^".*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}
