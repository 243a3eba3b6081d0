import { posix } from "node:path";
import { cutCell, MAX_CELL_LENGTH, MAX_SHEET_COLUMNS, type Sheet, type SheetRow } from "./sheet";
import { type Attributes, asUnreadable, openPackage, type XlsxPackage, type XmlVisitor } from "./xlsx-package";

/** A spreadsheet keeps this many digits of a number, and drops the rest. */
const KEPT_DIGITS = 15;
const MAX_SHEETS = 100;
/** The ranges of built-in formats that show a date or a time. */
const DATE_FORMAT_IDS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
] as const;

/** What a cell's format does to its number: shows a date, or pads it with zeros to a width. */
type NumberStyle = "date" | number;

interface Workbook {
  xlsx: XlsxPackage;
  strings: string[];
  styles: NumberStyle[];
}

/** The visible sheets, in the order of their tabs. */
export async function workbookSheets(bytes: Buffer): Promise<Sheet[]> {
  try {
    const xlsx = await openPackage(bytes);
    const bookPath = (await readLinks(xlsx, "")).find((link) => link.type === "officeDocument")?.path ?? "";
    const links = await readLinks(xlsx, bookPath);
    const workbook: Workbook = { xlsx, strings: [], styles: [] };
    const stringsPath = links.find((link) => link.type === "sharedStrings")?.path;
    const stylesPath = links.find((link) => link.type === "styles")?.path;
    if (stringsPath) workbook.strings = await readStrings(xlsx, stringsPath);
    if (stylesPath) workbook.styles = await readStyles(xlsx, stylesPath);

    const sheets: Sheet[] = [];
    await xlsx.visit(bookPath, {
      open(tag, { name = "", state = "visible", ...rest }) {
        if (tag !== "sheet" || state !== "visible" || sheets.length === MAX_SHEETS) return;
        const id = Object.entries(rest).find(([attribute]) => attribute.endsWith(":id"))?.[1];
        const path = links.find((link) => link.id === id && link.type === "worksheet")?.path;
        if (path) sheets.push({ name: cutCell(name), read: () => readRows(workbook, path) });
      },
    });
    if (sheets.length === 0) throw new Error("No sheets");
    return sheets;
  } catch (error) {
    throw asUnreadable(error);
  }
}

/** The parts that the part at `path` refers to. The package itself has the empty path. */
async function readLinks(xlsx: XlsxPackage, path: string): Promise<{ id: string; type: string; path: string }[]> {
  const folder = posix.dirname(path);
  const links: { id: string; type: string; path: string }[] = [];
  await xlsx.visit(posix.join(folder, "_rels", `${posix.basename(path)}.rels`), {
    open(tag, { Id = "", Type = "", Target = "" }) {
      if (tag !== "Relationship") return;
      links.push({ id: Id, type: posix.basename(Type), path: posix.resolve("/", folder, Target).slice(1) });
    },
  });
  return links;
}

/** Gathers the text of a cell or a shared string: all of its runs, but not its formula or its phonetic guide. */
function textGatherer(): Required<XmlVisitor> & { take(): string } {
  let gathered = "";
  let inValue = false;
  let inGuide = false;
  return {
    open(tag) {
      if (tag === "rPh") inGuide = true;
      inValue = !inGuide && (tag === "t" || tag === "v");
    },
    text(text) {
      if (inValue && gathered.length <= MAX_CELL_LENGTH) gathered += text;
    },
    close(tag) {
      if (tag === "rPh") inGuide = false;
      inValue = false;
    },
    take() {
      const text = gathered.replace(/_x([\da-f]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
      gathered = "";
      return cutCell(text);
    },
  };
}

async function readStrings(xlsx: XlsxPackage, path: string): Promise<string[]> {
  const strings: string[] = [];
  const gatherer = textGatherer();
  await xlsx.visit(path, {
    ...gatherer,
    close(tag) {
      gatherer.close(tag);
      if (tag === "si") strings.push(gatherer.take());
    },
  });
  return strings;
}

async function readStyles(xlsx: XlsxPackage, path: string): Promise<NumberStyle[]> {
  const formats = new Map<number, string>();
  const styles: NumberStyle[] = [];
  let inCellStyles = false;
  await xlsx.visit(path, {
    open(tag, { numFmtId, formatCode = "" }) {
      const id = Number(numFmtId);
      if (tag === "numFmt") formats.set(id, cutCell(formatCode));
      if (tag === "cellXfs") inCellStyles = true;
      if (tag === "xf" && inCellStyles) styles.push(numberStyle(id, formats.get(id)));
    },
    close(tag) {
      if (tag === "cellXfs") inCellStyles = false;
    },
  });
  return styles;
}

function numberStyle(id: number, format: string | undefined): NumberStyle {
  if (format === undefined) return DATE_FORMAT_IDS.some(([first, last]) => id >= first && id <= last) ? "date" : 0;
  if (/^0+$/.test(format)) return format.length;
  const withoutLiterals = format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, "");
  return /[dmy]/i.test(withoutLiterals) && !/[0#]/.test(withoutLiterals) ? "date" : 0;
}

async function* readRows(workbook: Workbook, path: string): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  const gatherer = textGatherer();
  let current: SheetRow = { row: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  const visitor: XmlVisitor = {
    ...gatherer,
    open(tag, attributes) {
      gatherer.open(tag, attributes);
      if (tag === "row") {
        current = { row: Number(attributes.r) || current.row + 1, cells: [] };
        column = -1;
      } else if (tag === "c") {
        cell = attributes;
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        if (column >= MAX_SHEET_COLUMNS) throw new Error("A cell is outside the sheet");
      }
    },
    close(tag) {
      gatherer.close(tag);
      if (tag === "row") rows.push(current);
      if (tag !== "c") return;
      const value = gatherer.take();
      if (value !== "") current.cells[column] = cellText(workbook, cell, value).trim();
    },
  };
  try {
    for await (const _ of workbook.xlsx.stream(path, visitor)) yield rows.splice(0);
  } catch (error) {
    throw asUnreadable(error);
  }
}

/** 0 for `A7`, 26 for `AA7`. */
function columnOf(reference: string): number {
  let column = 0;
  for (const letter of reference.replace(/\d+$/, "")) column = column * 26 + Number.parseInt(letter, 36) - 9;
  return column - 1;
}

function cellText({ strings, styles }: Workbook, { t: type = "n", s: style }: Attributes, value: string): string {
  if (type === "s") return strings[Number(value)] ?? "#REF!";
  if (type === "b") return value === "1" ? "TRUE" : "FALSE";
  if (type !== "n" && type !== "d") return value;
  const shown = styles[Number(style ?? 0)] ?? 0;
  // Neither a code nor a count is a date, so it reads as the spreadsheet's own errors do.
  if (type === "d" || shown === "date") return "#DATE!";
  const number = Number(Number(value).toPrecision(KEPT_DIGITS));
  if (Math.abs(number) >= 10 ** KEPT_DIGITS) return number.toExponential(5).toUpperCase();
  // A fourth decimal keeps 1.234 from being taken for a number with a thousands mark.
  if (!Number.isInteger(number)) return String(number).replace(/\.\d{3}$/, "$&0");
  return String(number).padStart(number < 0 ? 0 : shown, "0");
}
