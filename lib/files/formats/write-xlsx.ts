import { once } from "node:events";
import { PassThrough, type Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { ZipFile } from "yazl";
import { DAY_MS } from "../../stock/limits";
import { type Cell, MAX_SHEET_ROWS, type OutputTable } from "./sheet";
import { markForReader } from "./text-mark";

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
/** 1970-01-01, in days since a spreadsheet's own first day. */
const UNIX_EPOCH_DAY = 25_569;

/** Positions in `cellXfs` below. */
const STYLE = { text: 1, header: 2, time: 3 };
const STYLES = `<styleSheet xmlns="${MAIN}">
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/**
 * Text is written inline, so nothing is held back. Rows that one sheet cannot hold go on to the next. Each part takes one
 * batch, though it may then be empty: filling a part of compressed bytes would take many, and keep orders waiting.
 */
export async function* writeXlsx(
  { name, columns, batches }: OutputTable,
  sheetRows = MAX_SHEET_ROWS,
): AsyncGenerator<Uint8Array> {
  const zip = new ZipFile();
  const compressed: Buffer[] = [];
  const output = (zip.outputStream as Readable).on("data", (chunk: Buffer) => compressed.push(chunk));
  const source = batches[Symbol.asyncIterator]();
  let waiting: Cell[][] = [];

  async function* sheetXml(): AsyncGenerator<string> {
    yield sheetStart(columns);
    for (let rowCount = 1; ; ) {
      const rows = waiting.splice(0, sheetRows - rowCount);
      yield rows.map((cells) => rowXml(cells, ++rowCount)).join("");
      if (waiting.length > 0) break;
      const next = await source.next();
      if (next.done) break;
      waiting = next.value;
    }
    yield "</sheetData></worksheet>";
  }

  const sheetNames: string[] = [];
  do {
    const number = sheetNames.push(sheetNames.length === 0 ? name : `${name} ${sheetNames.length + 1}`);
    const sheet = new PassThrough();
    zip.addReadStream(sheet, `xl/worksheets/sheet${number}.xml`, { compressionLevel: 3 });
    for await (const xml of sheetXml()) {
      if (!sheet.write(xml)) await once(sheet, "drain");
      yield Buffer.concat(compressed.splice(0));
    }
    sheet.end();
  } while (waiting.length > 0);
  for (const [path, xml] of Object.entries(packageParts(sheetNames)))
    zip.addBuffer(Buffer.from(DECLARATION + xml), path);
  zip.end();
  await finished(output);
  yield Buffer.concat(compressed);
}

function sheetStart(columns: OutputTable["columns"]): string {
  const widths = columns.map(({ width, isText }, index) => {
    // The whole column is text, so that a code typed into a new row keeps its zeros too.
    const style = isText ? ` style="${STYLE.text}"` : "";
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"${style}/>`;
  });
  const frozenHeader = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const headers = columns.map((column) => column.header);
  return (
    `${DECLARATION}<worksheet xmlns="${MAIN}">` +
    `<sheetViews><sheetView workbookViewId="0">${frozenHeader}</sheetView></sheetViews>` +
    `<cols>${widths.join("")}</cols><sheetData>${rowXml(headers, 1, STYLE.header)}`
  );
}

/** For up to 26 columns. */
function rowXml(cells: Cell[], row: number, textStyle = STYLE.text): string {
  const xml = cells.map((cell, index) => {
    if (cell === null) return "";
    const start = `<c r="${String.fromCharCode(65 + index)}${row}"`;
    if (typeof cell === "number") return `${start}><v>${cell}</v></c>`;
    if (typeof cell === "object" && "decimal" in cell) return `${start}><v>${cell.decimal}</v></c>`;
    if (cell instanceof Date)
      return `${start} s="${STYLE.time}"><v>${cell.getTime() / DAY_MS + UNIX_EPOCH_DAY}</v></c>`;
    const text = typeof cell === "string" ? cell.replace(/^'/, "''") : markForReader(cell.exact);
    if (text === "") return "";
    return `${start} s="${textStyle}" t="inlineStr"><is><t xml:space="preserve">${escapeText(text)}</t></is></c>`;
  });
  return `<row r="${row}">${xml.join("")}</row>`;
}

/** What XML cannot hold is written `_x0001_`, and so is the underscore of any text that looks like that. */
function escapeText(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n]|[\uFFFE\uFFFF]|_(?=x[\da-f]{4}_)/giu, (character) => {
      return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
    })
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function packageParts(sheetNames: string[]): Record<string, string> {
  const eachSheet = (xml: (number: number, name: string) => string): string =>
    sheetNames.map((name, index) => xml(index + 1, escapeText(name))).join("");
  const link = (id: string, type: string, target: string): string =>
    `<Relationship Id="${id}" Type="${LINKS}/${type}" Target="${target}"/>`;
  const links = (xml: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${xml}</Relationships>`;
  const partType = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const sheets = eachSheet((number, name) => `<sheet name="${name}" sheetId="${number}" r:id="sheet${number}"/>`);
  return {
    "xl/styles.xml": STYLES,
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><bookViews><workbookView/></bookViews><sheets>${sheets}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links(
      link("styles", "styles", "styles.xml") +
        eachSheet((number) => link(`sheet${number}`, "worksheet", `worksheets/sheet${number}.xml`)),
    ),
    "_rels/.rels": links(link("workbook", "officeDocument", "xl/workbook.xml")),
    "[Content_Types].xml":
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="xml" ContentType="application/xml"/>' +
      `${partType("workbook", "sheet.main")}${partType("styles", "styles")}` +
      `${eachSheet((number) => partType(`worksheets/sheet${number}`, "worksheet"))}</Types>`,
  };
}
