import { posix } from "node:path";
import { type CellFormat, cellFormat, plainNumber, shownNumber, shownText } from "./cell-format";
import { cutCell, MAX_CELL_LENGTH, MAX_SHEET_COLUMNS, type Sheet, type SheetRow, UNCALCULATED } from "./sheet";
import { type Attributes, asUnreadable, openPackage, type XlsxPackage, type XmlVisitor } from "./xlsx-package";

const MAX_SHEETS = 100;

interface Workbook {
  xlsx: XlsxPackage;
  strings: string[];
  styles: CellFormat[];
  /** Its writer asks for every formula to be worked out on opening, having put 0 for those that it could not. */
  awaitsCalculation: boolean;
}

/** The sheets, in the order of their tabs. */
export async function workbookSheets(bytes: Buffer): Promise<Sheet[]> {
  try {
    const xlsx = await openPackage(bytes);
    const bookPath = (await readLinks(xlsx, "")).find((link) => link.type === "officeDocument")?.path ?? "";
    const links = await readLinks(xlsx, bookPath);
    const workbook: Workbook = { xlsx, strings: [], styles: [], awaitsCalculation: false };
    const stringsPath = links.find((link) => link.type === "sharedStrings")?.path;
    const stylesPath = links.find((link) => link.type === "styles")?.path;
    if (stringsPath) workbook.strings = await readStrings(xlsx, stringsPath);
    if (stylesPath) workbook.styles = await readStyles(xlsx, stylesPath);

    const sheets: Sheet[] = [];
    await xlsx.visit(bookPath, {
      open(tag, { name = "", state = "visible", ...rest }) {
        if (tag === "calcPr") workbook.awaitsCalculation = ["1", "true"].includes(rest.fullCalcOnLoad ?? "");
        if (tag !== "sheet" || sheets.length === MAX_SHEETS) return;
        const id = Object.entries(rest).find(([attribute]) => attribute.endsWith(":id"))?.[1];
        const path = links.find((link) => link.id === id && link.type === "worksheet")?.path;
        if (path)
          sheets.push({ name: cutCell(name), isHidden: state !== "visible", read: () => readRows(workbook, path) });
      },
    });
    if (sheets.every((sheet) => sheet.isHidden)) throw new Error("No sheets");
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

async function readStyles(xlsx: XlsxPackage, path: string): Promise<CellFormat[]> {
  const formats = new Map<number, string>();
  const styles: CellFormat[] = [];
  let inCellStyles = false;
  await xlsx.visit(path, {
    open(tag, { numFmtId, formatCode = "" }) {
      const id = Number(numFmtId);
      if (tag === "numFmt") formats.set(id, cutCell(formatCode));
      if (tag === "cellXfs") inCellStyles = true;
      if (tag === "xf" && inCellStyles) styles.push(cellFormat(id, formats.get(id)));
    },
    close(tag) {
      if (tag === "cellXfs") inCellStyles = false;
    },
  });
  return styles;
}

async function* readRows(workbook: Workbook, path: string): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  const gatherer = textGatherer();
  let current: SheetRow = { row: 0, cells: [] };
  let cell: Attributes = {};
  let isFormula = false;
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
        isFormula = false;
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        if (column >= MAX_SHEET_COLUMNS) throw new Error("A cell is outside the sheet");
      } else if (tag === "f") isFormula = true;
    },
    close(tag) {
      gatherer.close(tag);
      if (tag === "row") rows.push(current);
      if (tag !== "c") return;
      const value = gatherer.take();
      if (isFormula && isPlaceholder(workbook, cell, value)) current.cells[column] = UNCALCULATED;
      else if (value !== "") putCell(current, column, cellText(workbook, cell, value));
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

/** A formula whose result is text may well give none. */
function isPlaceholder({ awaitsCalculation }: Workbook, { t: type }: Attributes, value: string): boolean {
  return value === "" ? type !== "str" : awaitsCalculation && value === "0";
}

interface CellText {
  shown: string;
  value?: string;
}

function putCell(row: SheetRow, column: number, { shown, value }: CellText): void {
  const text = shown.trim();
  row.cells[column] = text;
  if (value === undefined || value === text) return;
  row.values ??= [];
  row.values[column] = value;
}

function cellText({ strings, styles }: Workbook, { t: type = "n", s: style }: Attributes, value: string): CellText {
  const format = styles[Number(style ?? 0)];
  if (type === "b") return { shown: value === "1" ? "TRUE" : "FALSE" };
  // Neither a code nor a count is a date, so it reads as the spreadsheet's own errors do.
  if (type === "d" || (type === "n" && format?.isDate)) return { shown: "#DATE!" };
  if (type !== "n") return { shown: shownText(type === "s" ? (strings[Number(value)] ?? "#REF!") : value, format) };
  const plain = plainNumber(Number(value));
  // A fourth decimal keeps the count 1.234 from being taken for one with a thousands mark.
  return { shown: shownNumber(plain, format), value: plain.replace(/\.\d{3}$/, "$&0") };
}
