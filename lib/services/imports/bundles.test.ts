import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import {
  addLocation,
  applyPreview,
  caller,
  choose,
  context,
  exported,
  kinds,
  known,
  losingAnswer,
  manyRows,
  order,
  preview,
  refusedRows,
  send,
  stock,
  switchToNewShop,
  warnings,
} from "../../../test/imports";
import { traderFor } from "../../../test/trader";
import { importStepId } from "../../stock/imports/note";
import { undoChange } from "../undo/undo-change";

const SHOP = 'sku,qty,parts\nBOX,,"2 x BEAN, 1 x MUG"\nBEAN,7,\nMUG,5,';
const trader = () => traderFor(context, caller);
const partsOf = async (code) => (await known(code)).parts?.map(({ sku, quantity }) => `${quantity} ${sku}`);
const tableOf = (file) => parse(file, { bom: true, columns: true });

it("makes a bundle of parts that the same file creates further down, and says so first", async () => {
  const summary = await choose(SHOP);
  expect(summary.findings.bundles).toEqual({ made: 1, changed: 0, counted: 0 });
  expect(await stock()).toEqual({});
  const report = await applyPreview(summary);
  expect(report).toMatchObject({ created: 3, refused: [], skipped: [] });
  expect(report.changes.at(-1)).toMatchObject({
    row: 2,
    parts: [
      { sku: "BEAN", quantity: 2 },
      { sku: "MUG", quantity: 1 },
    ],
    note: "A bundle of 2 × BEAN, 1 × MUG.",
  });
  await order("BOX", 2, true);
  expect(await stock()).toEqual({ BEAN: 3, MUG: 3, BOX: 0 });
});

it("changes parts from a file without counts, and leaves them for a blank cell or another order", async () => {
  await send(SHOP);
  expect(await send("商品编码,组成商品\nbox,MUG+bean×2")).toMatchObject({ unchanged: 1 });
  await send("SKU,Components,Supplier\nBOX,,Acme");
  expect(await partsOf("BOX")).toEqual(["2 BEAN", "1 MUG"]);
  expect((await send("SKU,Parts\nBOX,BEAN*3\nBEAN+MUG,BEAN+MUG")).changes).toMatchObject([
    { note: "Parts: 2 × BEAN, 1 × MUG → 3 × BEAN." },
    { before: null, note: "A bundle of 1 × BEAN, 1 × MUG." },
  ]);
  expect(await partsOf("BOX")).toEqual(["3 BEAN"]);
});

it("refuses each row that cannot be a bundle by name, and again when the refused rows are sent unmended", async () => {
  await send(`${SHOP}\nOLD,0,\nFULL,4,\nLID,0,\nJAR,,LID\nSOON,0,\nA,1,\nB,1,\nA+B,1,`);
  await send(manyRows(51, 1));
  await context.engine.archiveSkus(caller, ["OLD"]);
  await trader().takePreorders("SOON", 5);
  const before = await stock();
  const rows = [
    ["K1,,BEEN*2", "part_unknown"],
    ["K2,,OLD", "part_archived"],
    ["K3,,BOX;MUG", "part_is_bundle"],
    ["K4,,K1", "part_not_made"],
    ["K5,,K5;MUG", "part_of_itself"],
    ["K6,,MUG;2 x mug", "part_twice"],
    ["K7,,0 x MUG", "part_quantity"],
    ["K8,,MUG*1.5", "part_quantity"],
    ["K9,,A+B", "parts_ambiguous"],
    [`K10,,${Array.from({ length: 51 }, (_, at) => `S${at}`).join(";")}`, "too_many_parts"],
    ["NEW,-1,", "negative"],
    ["K11,,NEW", "part_not_made"],
    ["K12,,MUG", "parts_disagree"],
    ["K12,,BEAN", "parts_disagree"],
    ["K13,,2 x BEAN,1 x MUG", "extra_cells"],
    ["FULL,0,S1", "has_units"],
    ["LID,,S1", "is_part"],
    ["SOON,,S1", "takes_preorders"],
  ];
  const report = await send(`sku,qty,parts\n${rows.map(([row]) => row).join("\n")}`);
  expect(kinds(report.refused)).toEqual(rows.map(([, kind], at) => `${at + 2} ${kind}`));
  expect(report.refused[0].message).toContain("“BEEN”");
  expect(report.refused[8].message).toContain('“1 × "A+B"” or “1 × A; 1 × B”');
  expect((await send(await refusedRows(report))).refused).toHaveLength(rows.length);
  expect(await stock()).toEqual(before);
});

it.each([
  ["has units", "TEA,,MUG", "4 has_units"],
  ["has units and names its own bundle", "TEA,,DUO", "4 part_is_bundle"],
  ["names an unknown part", "LID,,MUGG", "4 part_unknown"],
  ["names a bundle that the file makes", "LID,,PAIR", "4 part_is_bundle"],
])("takes a SKU as a part where the row that would make it a bundle %s", async (_, mistake, refusal) => {
  await send("sku,qty\nTEA,4\nMUG,5\nLID,0");
  const report = await send(`sku,qty,parts\nDUO,,TEA*2;LID\nPAIR,,MUG*2\n${mistake}\nSET,,LID;TEA`);
  expect(kinds(report.refused)).toEqual([refusal]);
  expect([await partsOf("DUO"), await partsOf("SET")]).toEqual([
    ["2 TEA", "1 LID"],
    ["1 LID", "1 TEA"],
  ]);
});

it("refuses a part that the file does make a bundle, and rows that name each other", async () => {
  await send("sku,qty\nMUG,5\nLID,0\nA,0\nB,0");
  const report = await send("sku,qty,parts\nJAR,,LID\nLID,,MUG\nA,,B\nB,,A");
  expect(kinds(report.refused)).toEqual(["2 part_is_bundle", "4 part_is_bundle", "5 part_is_bundle"]);
  expect(await partsOf("LID")).toEqual(["1 MUG"]);
});

it("refuses a bundle in the preview once its part is in 1,000 others", async () => {
  await send(SHOP);
  const report = await preview(manyRows(1_000, "MUG").replace("qty", "parts"));
  expect(report).toMatchObject({ created: 999, refused: [{ sku: "S999", kind: "part_too_common" }] });
});

it.each(["set", "add"])("leaves out a bundle's count in mode %s, and takes the other rows", async (mode) => {
  await send(`${SHOP}\nDUO,,MUG*2\nGONE,,MUG`);
  await context.engine.archiveSkus(caller, ["GONE"]);
  const report = await send("Variant SKU,Variant Inventory Qty\nBOX,3\nBEAN,10\nDUO,-2\nGONE,4", { mode });
  expect(kinds(report.skipped)).toEqual(["2 bundle_count", "4 bundle_count", "5 bundle_archived"]);
  expect(warnings(report)).toContain("bundle_counts");
  expect(await stock()).toEqual({ BEAN: mode === "add" ? 17 : 10, MUG: 5, BOX: 0, DUO: 0 });
  expect(kinds((await send("sku,qty,parts\nTRIO,9,MUG*3", { mode })).cellsLeftOut)).toEqual(["2 bundle_count"]);
  expect(await known("TRIO")).toMatchObject({ actual: 0, made: 1 });
});

it("knows a mended count, however many of its rows are bundles", async () => {
  await send(`${SHOP}\nDUO,,MUG*2\nTRIO,,MUG*3`);
  const count = "sku,qty\nBOX,3\nDUO,2\nTRIO,1\nMUG,6";
  await send(count);
  await order("MUG", 1, true);
  expect((await choose(`${count}\n`)).findings.movedSkus).toBe(1);
});

it("refuses only the rows that the shop has overtaken since the preview", async () => {
  await send(`${SHOP}\nEMPTY,0,\nLATER,0,\nLID,0,\nDUO,,MUG*2`);
  const previewed = await preview("sku,qty,parts\nLATER,4,\nBEAN,9,\nBOX,,MUG\nEMPTY,,MUG\nDUO,,LID\nJAR,,LID");
  await trader().bundle("LATER", { MUG: 1 });
  await trader().bundle("BOX", { BEAN: 5 });
  await send("sku,qty\nEMPTY,2");
  await context.engine.archiveSkus(caller, ["LID"]);
  const report = await applyPreview(previewed);
  expect(kinds(report.refused)).toEqual(["2 bundle_count", "4 edited_since", "5 has_units", "6 part_changed"]);
  expect(kinds(report.cellsLeftOut)).toEqual(["7 part_changed"]);
  expect(await stock()).toMatchObject({ BEAN: 9, LATER: 0, EMPTY: 2 });
  expect(await partsOf("BOX")).toEqual(["5 BEAN"]);
});

it("goes on after a lost answer, with parts that are in another chunk", async () => {
  const file = `sku,qty,parts\nK1,,S449*2\nK2,,S0+S449\nK3,,S1\n${manyRows(450, "4,").slice("sku,qty\n".length)}`;
  expect(await send(file, {}, losingAnswer("defineSku"))).toMatchObject({ code: "unavailable" });
  expect(await send(file)).toMatchObject({ continued: true, created: 453, refused: [], cellsLeftOut: [] });
  expect(await partsOf("K2")).toEqual(["1 S0", "1 S449"]);
  expect(await send(file, { id: "again" })).toMatchObject({ unchanged: 453 });
});

it("finds a part by an alias, and by the code that the file gives it", async () => {
  await send("sku,qty,barcode\nBEAN,7,4006381333931\nMUG,5,");
  await trader().rename("MUG", "CUP");
  await send("sku,qty,barcode,parts\nBOX,,,COFFEE*2+MUG\nCOFFEE,7,4006381333931,", { changedCodes: "rename" });
  expect(await partsOf("BOX")).toEqual(["2 COFFEE", "1 CUP"]);
});

it("leaves another system's column of that name unread, unless it is picked", async () => {
  const file = "sku,qty,components\nPUZZLE,3,500\nSHELF,2,4 x boards and 16 x screws\n500,1,";
  const report = await send(file);
  expect(report).toMatchObject({ created: 3, refused: [], ignoredColumns: ["components"], columns: { parts: [] } });
  expect(warnings(report)).toEqual(["parts_unread"]);
  expect((await send(file, { partsColumn: "components", id: "picked" })).refused).toHaveLength(2);
  expect(kinds((await send("sku,qty,parts\nBOX,,2 x BEEN")).refused)).toEqual(["2 part_unknown"]);
});

it.each([
  ["csv", "en", false],
  ["xlsx", "zh", true],
])("a %s export in %s comes back unchanged, also into an empty shop", async (format, locale, hasBarn) => {
  await send(`${SHOP}\nA+B,2,\nA,1,\nB,1,\n2,1,\n0017,3,\nODD,,"2 x ""0017"", ""A+B"""`);
  if (hasBarn) await addLocation("barn");
  const file = await exported({}, format, locale);
  expect(await send(file)).toMatchObject({ unchanged: 9, skipped: [], refused: [], cellsLeftOut: [], warnings: [] });
  expect(await send(await exported({ q: "BOX" }, format, locale))).toMatchObject({ unchanged: 1 });
  const before = await stock();
  await switchToNewShop();
  expect(await send(file)).toMatchObject({ created: 9, skipped: [], refused: [], cellsLeftOut: [] });
  expect(await stock()).toEqual(before);
  expect(await partsOf("ODD")).toEqual(["2 0017", "1 A+B"]);
});

it("exports Parts and Waiting only where they are in use, and no actual for a bundle", async () => {
  await send("sku,qty\nBEAN,7\nMUG,5\nTEA,1");
  const headers = async () => Object.keys(tableOf(await exported())[0]).filter((name) => /Parts|Waiting/.test(name));
  expect(await headers()).toEqual([]);
  await send("sku,parts\nBOX,BEAN*2+MUG");
  expect(await headers()).toEqual(["Parts"]);
  await trader().takePreorders("TEA", 5);
  await trader().place("o1", { TEA: 4 }, { preorder: true });
  const file = await exported();
  expect(tableOf(file).map((row) => [row.SKU, row["Actual (current)"], row.Available, row.Waiting, row.Parts])).toEqual(
    [
      ["BEAN", "7", "7", "0", ""],
      ["BOX", "", "3", "", "2 × BEAN; 1 × MUG"],
      ["MUG", "5", "5", "0", ""],
      ["TEA", "1", "0", "3", ""],
    ],
  );
  expect(await send(file)).toMatchObject({ unchanged: 4, warnings: [] });
});

it("takes an export's parts only where they were typed over the shop's", async () => {
  await send(`${SHOP}\nDUO,,MUG*2\nTRIO,,MUG*3\nWAS,,MUG*4`);
  const file = String(await exported());
  await trader().bundle("BOX", { BEAN: 1 });
  await trader().bundle("TRIO", { BEAN: 3 });
  await trader().bundle("WAS", null);
  const report = await send(file.replace("2 × MUG", "BEAN*2").replace("3 × MUG", "MUG*9"));
  expect(report.cellsLeftOut).toMatchObject([{ sku: "TRIO", kind: "overtaken" }]);
  expect(await Promise.all(["BOX", "DUO", "TRIO", "WAS"].map(partsOf))).toEqual([
    ["1 BEAN"],
    ["2 BEAN"],
    ["3 BEAN"],
    undefined,
  ]);
});

it("an undo archives the bundles that the import made and leaves other parts, and the file can come again", async () => {
  await send("sku,qty,parts\nTEA,4,\nDUO,,TEA*2");
  const file = `${SHOP}\nDUO,,TEA*4`;
  const { previewId } = await send(file);
  const undone = await undoChange(context, caller, { step: importStepId(previewId, 0), archive: true });
  expect(undone).toMatchObject({ ok: true, archived: 3 });
  expect(await stock()).toEqual({ TEA: 4, DUO: 0 });
  expect(await partsOf("DUO")).toEqual(["4 TEA"]);
  expect(await send(await exported({ view: "archived" }))).toMatchObject({ created: 0, changed: 0, refused: [] });

  expect(await send(file.replace("2 x BEAN", "3 x BEAN"))).toMatchObject({ created: 3, refused: [], cellsLeftOut: [] });
  expect(await known("BOX")).toMatchObject({ archived: false, made: 2 });
});
