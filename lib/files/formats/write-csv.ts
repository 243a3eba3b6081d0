import { stringify } from "csv-stringify/sync";
import type { Cell, OutputTable } from "./sheet";
import { markForSpreadsheet } from "./text-mark";

/** A spreadsheet would run these as formulas. An apostrophe gets one of its own, which reading takes off again. */
const NEEDS_MARK = /^(\s*[=+\-@＝＋－＠]|')/;
/** Some spreadsheets split at semicolons and tabs too. */
const OPTIONS = { record_delimiter: "\r\n", quoted_match: /[;\t\r\n]/ };

export async function* writeCsv({ columns, batches }: OutputTable): AsyncGenerator<Uint8Array> {
  // Without the byte-order mark, Excel reads UTF-8 as the system's own encoding.
  yield Buffer.from(stringify([columns.map((column) => column.header)], { ...OPTIONS, bom: true }));
  for await (const rows of batches) {
    const texts = rows.map((cells) => cells.map(csvText));
    yield Buffer.from(stringify(texts, OPTIONS));
  }
}

function csvText(cell: Cell): string {
  if (cell === null) return "";
  if (typeof cell === "number") return String(cell);
  if (typeof cell === "string") return NEEDS_MARK.test(cell) ? `'${cell}` : cell;
  if ("decimal" in cell) return cell.decimal;
  return cell instanceof Date ? cell.toISOString().slice(0, 19).replace("T", " ") : markForSpreadsheet(cell.exact);
}
