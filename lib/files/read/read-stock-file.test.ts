import { describe, expect, it } from "vitest";
import { workbookOf, zipOf } from "../../../test/workbook";
import { MAX_FILE_ROWS, MAX_UNPACKED_BYTES } from "../../stock/limits";
import { readStockFile } from "./read-stock-file";

async function read(file, options = {}) {
  const { rows } = await readStockFile(Buffer.from(file), options);
  return rows.map(({ row, sku, count, problem }) => [row, sku, problem?.kind ?? count]);
}

function problemOf(file, options = {}) {
  return readStockFile(Buffer.from(file), options).then(
    () => null,
    (error) => error.problem ?? error,
  );
}

describe("a text file", () => {
  it.each([
    ["commas", "sku,qty\nA,1\nB,2"],
    ["semicolons, and commas in a name", "sku;name;qty\r\nA;x, y, z;1\r\nB;;2\r\n"],
    ["tabs and old Mac line ends", "sku\tname\tqty\rA\t\t1\rB\t\t2\r"],
    ["bars and mixed line ends", "SKU|Quantity\r\nA|1\nB|2\r\n"],
    ["padding around quotes", ' "SKU" , "Qty" \n "A" , "1"\n B , 2 \n'],
    ["Excel's separator line", "sep=;\nsku;qty\nA;1\nB;2\n"],
    ["a trailing separator and empty rows", "sku,qty\nA,1,\nB,2,\n,,\n\n"],
    ["UTF-16 with its mark", Buffer.from("\ufeffsku\tqty\nA\t1\nB\t2", "utf16le").swap16()],
  ])("reads with %s", async (_, file) => {
    expect(await read(file)).toEqual([
      [2, "A", 1],
      [3, "B", 2],
    ]);
  });

  it("numbers rows as a spreadsheet does, past a title, empty lines, line breaks in a cell and a repeated header", async () => {
    const file = 'Count, spring\n\nsku,name,qty\nA,"two\nlines",1\n\n,,\nsku,name,qty\nB,,2\nTotal,,3';
    expect(await read(file)).toEqual([
      [1, "Count", "title"],
      [4, "A", 1],
      [7, "sku", "header"],
      [8, "B", 2],
      [9, "Total", "total"],
    ]);
  });

  it("keeps codes as text, and refuses those that are ruined or unusable", async () => {
    const file = `sku,qty\n0017,1\n'4160,1\n12E3,1\n1.32063E+18,1\n#N/A,1\n,1\n"a\nb",1\n${"x".repeat(129)},1\n${"😀".repeat(128)},1`;
    const rows = await read(file);
    expect(rows.slice(0, 3).map(([, sku]) => sku)).toEqual(["0017", "4160", "12E3"]);
    expect(rows.map(([, , result]) => result)).toEqual([
      1,
      1,
      1,
      "ruined_code",
      "ruined_code",
      "no_sku",
      "unprintable_code",
      "long_code",
      1,
    ]);
  });

  it("takes no-break spaces and invisible characters for what they look like", async () => {
    expect(await read("sku,qty\nA\u200b1,1\nB\u00a02,2\n\u2060,3\n👩‍🍳,4")).toEqual([
      [2, "A1", 1],
      [3, "B 2", 2],
      [4, "", "no_sku"],
      [5, "👩‍🍳", 4],
    ]);
  });

  it.each([
    ["a marketplace writes them", 'name\tsku\tqty\n"Snug sleeve\tA\t1\nTray\tB\t2\nRuler 12"\tC\t3'],
    ["Excel does around a tab", 'name\tsku\tqty\n"Snug\tsleeve"\tA\t1\nTray\tB\t2\nRuler\tC\t3'],
    ["Excel writes them", 'name\tsku\tqty\n"""Snug"\t"A"\t1\n"Tray\nof\toak"\tB\t2\n"Ruler 12"""\tC\t3'],
  ])("reads quotation marks between tabs as %s", async (_, file) => {
    const counts = async (text) => (await read(text)).map(([, sku, count]) => `${sku} ${count}`);
    expect(await counts(file)).toEqual(["A 1", "B 2", "C 3"]);
    expect((await counts(`Listings\t\n${file}`)).slice(1)).toEqual(["A 1", "B 2", "C 3"]);
  });

  it("refuses a row whose stray quotation mark takes in others", async () => {
    expect(await read('name,sku,qty\n"Snug,A,1\nTray,B,2\nRuler 12",C,3\nCup,D,4')).toEqual([
      [2, "C", "swallows_rows"],
      [3, "D", 4],
    ]);
  });

  it("makes no SKU of a sum of codes", async () => {
    expect(await read("name,sku,qty\nTotal,OIL,1\nJug,101,2\nTotal,101,3")).toEqual([
      [2, "OIL", 1],
      [3, "101", 2],
      [4, "101", "total"],
    ]);
  });

  it("takes the decimal mark that is chosen", async () => {
    expect(await read("sku;qty\nA;2,500", { decimalMark: "." })).toEqual([[2, "A", 2500]]);
    expect(await read("sku;qty\nA;2,500\nB;2,000", { decimalMark: "," })).toEqual([
      [2, "A", "fraction"],
      [3, "B", 2],
    ]);
  });

  it("does not read 1 from an unquoted 1,250", async () => {
    expect(await read("sku,qty\nA,1,250")).toEqual([[2, "A", "extra_cells"]]);
  });

  it("settles 1.250 by the other counts, unless they disagree", async () => {
    expect((await read("sku;qty\nA;1.250\nB;4,0"))[0]).toEqual([2, "A", 1250]);
    expect((await read("sku;qty\nA;1.250\nB;4,0\nC;4.0"))[0]).toEqual([2, "A", "ambiguous"]);
  });

  it("reads a negative current count by the rules of any other", async () => {
    const { rows } = await readStockFile(Buffer.from("sku,current,new\nA,-3.0000,5\nB,(2),5\nC,-1.5,5"));
    expect(rows.map((row) => row.problem?.kind ?? row.currentCount)).toEqual([-3, -2, "negative"]);
  });

  it("tidies a name that is too long or on several lines", async () => {
    const { rows } = await readStockFile(Buffer.from(`sku,name,qty\nA,"a\n\tb",1\nB,${"😀".repeat(400)},1`));
    expect(rows.map((row) => row.product)).toEqual(["a b", "😀".repeat(255)]);
  });

  it("names the encoding as the cause, and reads the one that is chosen", async () => {
    const gbk = Buffer.concat([Buffer.from("sku,qty\n"), Buffer.from("b2e8b1ad", "hex"), Buffer.from(",3")]);
    expect(await problemOf(gbk)).toEqual({ kind: "encoding", encoding: "UTF-8" });
    expect(await read(gbk, { encoding: "gbk" })).toEqual([[2, "茶杯", 3]]);
    expect(await read(Buffer.from("sku,qty\n\x805,3", "latin1"), { encoding: "windows-1252" })).toEqual([[2, "€5", 3]]);
    expect(await read("\ufeffsku,qty\n茶杯,3", { encoding: "gbk" })).toEqual([[2, "茶杯", 3]]);
  });
});

describe("columns", () => {
  const file = "Spring count\nRef;Label;Barn;Stall\nA;Jug;4;5\nB;Cup;;not stocked\nC;Pot;1;x";

  it("are listed where they are not recognised, or where two share a header", async () => {
    expect(await problemOf(file)).toMatchObject({ kind: "columns_unknown", found: "Ref, Label, Barn, Stall" });
    expect(await problemOf("sku,qty,qty\nA,1,2")).toMatchObject({ kind: "columns_unknown" });
    expect(await problemOf(file, { skuColumn: "Nope" })).toMatchObject({ kind: "no_such_column", choice: "Nope" });
  });

  it("can be chosen by header or position, and several counts add up", async () => {
    expect(await read(file, { skuColumn: "ref", quantityColumn: "Barn|#4" })).toEqual([
      [1, "Spring count", "title"],
      [3, "A", 9],
      [4, "B", "blank"],
      [5, "C", "not_a_number"],
    ]);
  });

  it("can be chosen in a file without a header, whose first row then counts", async () => {
    expect(await read("A,1\nB,2", { skuColumn: "#1", quantityColumn: "#2" })).toEqual([
      [1, "A", 1],
      [2, "B", 2],
    ]);
  });

  it("are not taken from a wider row of data", async () => {
    const picks = { skuColumn: "#1", quantityColumn: "#2" };
    expect(await read("Ref,Tally,\nA,1,\nB,2,dented\nC,3,", picks)).toEqual([
      [2, "A", 1],
      [3, "B", 2],
      [4, "C", 3],
    ]);
  });

  it("are named where they are not read", async () => {
    const { ignoredColumns } = await readStockFile(Buffer.from("sku,price,qty,,\nA,9,1,,boxed"));
    expect(ignoredColumns).toEqual(["price", "#5"]);
  });

  it("never take a yes-or-no column for the count", async () => {
    expect(await problemOf("SKU,Name,In stock?\nA,Mug,1")).toMatchObject({ kind: "columns_unknown" });
    expect(await problemOf("SKU,Qty,New\nA,40,1")).toMatchObject({ kind: "columns_unknown" });
    expect(await read("SKU,Qty,New?\nA,40,1")).toEqual([[2, "A", 40]]);
    expect(await read("SKU,Current,New\nA,40,37")).toEqual([[2, "A", 37]]);
  });

  it("prefer what is on hand to what is available", async () => {
    expect(await read("SKU,Available,On hand\nA,1,3")).toEqual([[2, "A", 3]]);
    expect(await read("SKU,Available,Actual (current)\nA,1,3")).toEqual([[2, "A", 3]]);
  });
});

describe("a workbook", () => {
  const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
  const rows = (...cells) => cells.map((row) => `<row>${row}</row>`).join("");
  const header = text("sku") + text("qty");

  it("reads shared and rich text, formulas' values and sparse cells", async () => {
    const strings =
      "<si><t>sku</t></si><si><t>qty</t></si><si><r><t>R&amp;</t></r><r><t>D&#128512;</t></r><rPh><t>x</t></rPh></si>";
    const xml =
      '<row r="3"><c r="B3" t="s"><v>0</v></c><c r="AA3" t="s"><v>1</v></c></row>' +
      '<x:row r="9"><x:c r="B9" t="s"><x:v>2</x:v></x:c><c r="C9"/><c r="AA9"><f>2*3</f><v>6.0000000000000009</v></c></x:row>';
    expect(await read(await workbookOf([{ name: "S", rows: xml }], strings))).toEqual([[9, "R&D😀", 6]]);
  });

  it("reads a number as it is shown, and refuses what a spreadsheet has converted", async () => {
    const styles =
      '<numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="16"/></cellXfs>';
    const xml = rows(
      header,
      number(17, 1) + number(1),
      number("5012345678900") + number(1),
      number("1320633609858970000") + number(1),
      number(45_000, 2) + number(1),
      text("A") + number(45_000, 2),
      text("B") + number(1.234),
      text("C") + text("4,0"),
    );
    const found = await read(await workbookOf([{ name: "S", rows: xml }], "", styles));
    expect(found.slice(0, 2)).toEqual([
      [2, "0017", 1],
      [3, "5012345678900", 1],
    ]);
    expect(found.slice(2).map(([, , result]) => result)).toEqual([
      "ruined_code",
      "ruined_code",
      "not_a_number",
      "fraction",
      4,
    ]);
  });

  it("reads a code under its number format, and a count without it", async () => {
    const formats = ["&quot;JUG-&quot;000", "00\\-00", "0.00", "0&quot; pcs&quot;"];
    const styles = `<numFmts>${formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join("")}</numFmts>
      <cellXfs><xf numFmtId="0"/>${formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join("")}</cellXfs>`;
    const xml = rows(
      header,
      number(7, 1) + number(1, 4),
      number(123, 2) + number(2),
      number(4.5, 3) + number(2.6, 4),
      number(200.125) + number(4),
    );
    expect(await read(await workbookOf([{ name: "S", rows: xml }], "", styles))).toEqual([
      [2, "JUG-007", 1],
      [3, "01-23", 2],
      [4, "4.50", "fraction"],
      [5, "200.125", 4],
    ]);
  });

  it("refuses a formula that was never calculated, and no other that gives 0", async () => {
    const xml = rows(header, `${text("A")}<c><f>2*3</f></c>`, `${text("B")}<c><f>1-1</f><v>0</v></c>`);
    const sheets = [{ name: "S", rows: xml }];
    const results = async (file) => (await read(await file)).map(([, , result]) => result);
    expect(await results(workbookOf(sheets))).toEqual(["uncalculated", 0]);
    // As a program writes it that has no formula engine.
    const unopened = workbookOf(sheets, "", "", '<calcPr fullCalcOnLoad="1"/>');
    expect(await results(unopened)).toEqual(["uncalculated", "uncalculated"]);
  });

  it("is named where it is in another format", async () => {
    const problem = await problemOf(await zipOf({ mimetype: "", "content.xml": "<x/>" }));
    expect(problem).toEqual({ kind: "other_format", format: "OpenDocument (.ods)" });
  });

  it("reads the first visible sheet that holds stock, or the one that is chosen", async () => {
    const stock = (sku) => rows(header, text(sku) + number(1));
    const file = await workbookOf([
      { name: "Old", state: "hidden", rows: stock("OLD") },
      { name: "Notes", rows: rows(text("Read") + text("me")) },
      { name: "May", rows: stock("MAY1") },
      { name: "June", rows: stock("JUN1") },
    ]);
    expect(await read(file)).toEqual([[2, "MAY1", 1]]);
    expect((await readStockFile(file)).ignoredSheets).toEqual(["Old", "Notes", "June"]);
    expect(await read(file, { sheet: "June" })).toEqual([[2, "JUN1", 1]]);
    expect(await problemOf(file, { sheet: "Old" })).toMatchObject({ kind: "no_such_sheet", found: "Notes, May, June" });
  });

  it("is refused where it is cut short, is another kind of zip, or unpacks huge", async () => {
    const file = await workbookOf([{ name: "S", rows: rows(header) }]);
    expect(await problemOf(file.subarray(0, -30))).toEqual({ kind: "broken_workbook" });
    expect(await problemOf(await zipOf({ "a.txt": "a" }))).toEqual({ kind: "broken_workbook" });
    expect(await problemOf(await zipOf({ big: Buffer.alloc(MAX_UNPACKED_BYTES + 1) }))).toEqual({
      kind: "unpacks_huge",
      max: 200,
    });
  });

  it("is refused where a part is larger than it claims", async () => {
    const file = await workbookOf([{ name: "S", rows: rows(header, text("A") + number(1)) }]);
    const directoryEntry = file.lastIndexOf("xl/worksheets/0.xml") - 46;
    file.writeUInt32LE(10, directoryEntry + 24);
    expect(await problemOf(file)).toEqual({ kind: "broken_workbook" });
  });
});

it.each(
  [
    ["nothing", "", "empty"],
    ["only empty lines", "\ufeff\r\n \r\n", "empty"],
    ["only a header", "sku,qty\n", "no_rows"],
    ["prose", "Dear supplier\nPlease send more mugs.", "no_table"],
    ["a picture", Buffer.from("89504e470d0a1a0a0000", "hex"), "encoding"],
    ["UTF-16 without its mark", Buffer.from("sku,qty\nA,1", "utf16le"), "encoding"],
    ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), "old_excel"],
    ["a workbook of Excel 4", Buffer.from("090406000000100000000a000000", "hex"), "old_excel"],
    ["an open quote", 'sku,name,qty\nA,"Mug,1\nB,Cup,2', "open_quote"],
    ["an endless row", `sku,qty\n${",".repeat(2_000_000)}`, "long_row"],
    ["endless empty lines", "\n".repeat(2_000_000), "too_many_rows"],
    ["a row too many", `sku,qty\n${"A,1\n".repeat(MAX_FILE_ROWS + 1)}`, "too_many_rows"],
  ].map(([name, file, kind]) => ({ name, file, kind })),
)("refuses a file of $name", async ({ file, kind }) => {
  expect(await problemOf(file)).toMatchObject({ kind });
});
