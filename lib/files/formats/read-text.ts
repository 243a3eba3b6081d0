import { finished } from "node:stream/promises";
import { parse } from "csv-parse";
import { inSlices } from "../pace";
import { cutCell, type Sheet, type SheetRow, UnreadableFile } from "./sheet";

const SEPARATORS = [",", "\t", ";", "|"];
const BYTE_ORDER_MARKS = { efbbbf: "utf-8", fffe: "utf-16le", feff: "utf-16be" };
const MAX_ROW_LENGTH = 1024 * 1024;

/** The text as each separator would split it. The header decides between them. */
export function textSheets(bytes: Buffer, chosenEncoding = "utf-8"): Sheet[] {
  const start = bytes.toString("hex", 0, 3);
  const encoding = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1] ?? chosenEncoding;
  return SEPARATORS.map((separator) => ({
    name: null,
    separator,
    async *read() {
      const isUnquoted = separator === "\t" && bytes.includes('"') && (await keepsRowsOnLines(decode(bytes, encoding)));
      yield* split(decode(bytes, encoding), separator, isUnquoted);
    },
  }));
}

/**
 * Marketplaces write tab-separated text without quoting, so a title may start with a quotation mark. Excel quotes a
 * cell for its line break, which leaves a line too short, or for its tab, which leaves it right only if that is obeyed.
 */
async function keepsRowsOnLines(texts: AsyncIterable<string>): Promise<boolean> {
  const widths = new Set<number>();
  let narrowest = 0;
  let line = { tabs: 0, quotedTabs: 0, quotes: 0 };
  function isRow({ tabs, quotedTabs, quotes }: typeof line): boolean {
    const needsQuotes = quotes % 2 === 0 && !widths.has(tabs) && widths.has(tabs - quotedTabs);
    return quotes === 0 || (tabs >= narrowest && !needsQuotes);
  }
  for await (const text of texts) {
    for (const mark of text.match(/["\t]|[\r\n]+/g) ?? []) {
      if (mark === '"') line.quotes += 1;
      else if (mark === "\t") {
        line.tabs += 1;
        line.quotedTabs += line.quotes % 2;
      } else {
        if (!isRow(line)) return false;
        if (line.tabs > 0 && (line.quotes === 0 || narrowest === 0)) {
          widths.add(line.tabs);
          narrowest = Math.min(narrowest || line.tabs, line.tabs);
        }
        line = { tabs: 0, quotedTabs: 0, quotes: 0 };
      }
    }
  }
  return isRow(line);
}

async function* decode(bytes: Buffer, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    for await (const slice of inSlices(bytes)) {
      const text = decoder.decode(slice, { stream: true });
      // UTF-16 without its mark is valid UTF-8, full of these.
      if (text.includes("\0")) throw new TypeError("Not text");
      yield text;
    }
    yield decoder.decode();
  } catch {
    throw new UnreadableFile({ kind: "encoding", encoding: decoder.encoding.toUpperCase() });
  }
}

async function* split(
  texts: AsyncIterable<string>,
  delimiter: string,
  isUnquoted: boolean,
): AsyncGenerator<SheetRow[]> {
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    quote: !isUnquoted,
    relax_quotes: true,
    ltrim: true,
    skip_empty_lines: true,
    on_record: (cells) => {
      // Excel obeys a first line such as `sep=;` and does not show it.
      if (lastRow() === 1 && /^sep=.?$/i.test(cells.join(""))) hiddenRows = 1;
      else rows.push({ row: lastRow(), cells: cells.map(isUnquoted ? unquote : unpad) });
      return null;
    },
  });
  const rows: SheetRow[] = [];
  let hiddenRows = 0;
  const lastRow = (): number => parser.info.records + parser.info.empty_lines - hiddenRows;

  let rowLength = 0;
  for await (const text of texts) {
    const rowBefore = lastRow();
    await new Promise((resolve) => parser.write(text, resolve));
    rowLength = lastRow() === rowBefore ? rowLength + text.length : 0;
    if (rowLength > MAX_ROW_LENGTH) throw new UnreadableFile({ kind: "long_row", row: lastRow() + 1 });
    // An empty row for each batch lets the reader count blank lines towards its limit.
    yield rows.length > 0 ? rows.splice(0) : [{ row: lastRow(), cells: [] }];
  }
  // With the options above, a quote left open is the parser's only error.
  await finished(parser.end().resume()).catch(() => {
    throw new UnreadableFile({ kind: "open_quote", row: lastRow() + 1 });
  });
  yield rows;
}

/** The parser takes a closing quote that spaces follow for part of the value. */
function unpad(cell: string): string {
  const text = cell.trimEnd();
  const padded = text.length < cell.length && text.startsWith('"') && text.endsWith('"');
  return cutCell(padded ? text.slice(1, -1) : text);
}

/** Quotes that are around a whole cell, and doubled within it, are a writer's and not the title's. */
function unquote(cell: string): string {
  const text = cell.trimEnd();
  const inner = /^"(.*)"$/s.exec(text)?.[1];
  const isQuoted = inner !== undefined && !inner.replaceAll('""', "").includes('"');
  return cutCell(isQuoted ? inner.replaceAll('""', '"').trim() : text);
}
