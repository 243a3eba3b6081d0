import { beforeEach, describe, expect, it } from "vitest";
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
  order,
  refusedRows,
  send,
  stock,
  switchToNewShop,
  warnings,
} from "../../../test/imports";
import { openQuestionOf } from "../../stock/imports";
import { editSku } from "../inventory/edit-catalogue";

const edit = async (input) => expect((await editSku(context, caller, input)).ok).toBe(true);
const RENAME = { changedCodes: "rename" };
const rowOf = (file, code) => file.split("\r\n").find((line) => line.startsWith(`${code},`));

let csv: string;
beforeEach(async () => {
  await send("sku,product,variant,qty,barcode\nBLEU,Mug,Blue,5,X-1\nRED,Mug,Red,7,");
  csv = String(await exported());
});

describe("a code that is corrected in an export", () => {
  it("holds the dashboard's Apply, and renames the SKU once that is the answer", async () => {
    await order("BLEU", 2);
    const file = csv.replace("BLEU,Mug,Blue,5,,", "BLUE,Mug,Blue,5,6,");
    const { findings } = await choose(file);
    expect([openQuestionOf(findings), findings.changedCodes.named]).toEqual(["codes", [["BLEU", "BLUE"]]]);
    const answered = await choose(file, RENAME);
    expect([openQuestionOf(answered.findings), await stock()]).toEqual([undefined, { BLEU: 5, RED: 7 }]);
    expect((await applyPreview(answered)).changes).toMatchObject([{ sku: "BLEU", newCode: "BLUE", after: 6 }]);
    expect(await known("BLEU")).toMatchObject({ code: "BLUE", actual: 6, available: 4 });
  });

  it("makes no second SKU for a program, also from the refused rows, until it says which", async () => {
    const file = csv.replace("BLEU,", "BLUE,");
    const report = await send(file);
    expect(kinds(report.refused)).toEqual(["2 changed_code"]);
    await send(await refusedRows(report));
    expect(await stock()).toEqual({ BLEU: 5, RED: 7 });
    await send(file, { changedCodes: "create" });
    expect(await stock()).toEqual({ BLEU: 5, BLUE: 5, RED: 7 });
  });

  it("is known by its stamp alone, and renamed though units have sold since", async () => {
    await order("RED", 1, true);
    expect((await send(csv.replace("RED,Mug,Red", "RUBY,Cup,Ruby"), RENAME)).changed).toBe(1);
    expect(await stock()).toEqual({ BLEU: 5, RUBY: 6 });
  });

  it("is known by its names where the stamps are cut off", async () => {
    const file = csv.replace(/,[^,\r]*\r\n/g, "\r\n").replace("RED,", "RUBY,");
    expect(kinds((await send(file)).refused)).toEqual(["3 changed_code"]);
  });

  it("is not a row that was copied, nor one for another shop", async () => {
    const copy = rowOf(csv, "RED").replace("RED,", "PINK,");
    expect(await send(`${csv}${copy}`, RENAME)).toMatchObject({ created: 1, changed: 0, refused: [] });
    expect(await stock()).toEqual({ BLEU: 5, RED: 7, PINK: 7 });
    await switchToNewShop();
    await send("sku,qty\nOTHER,1");
    expect(await send(csv)).toMatchObject({ created: 2, refused: [] });
  });

  it("is refused where it was copied too, since either row may be the SKU's", async () => {
    const file = csv.replace("RED,", "RUBY,") + rowOf(csv, "RED").replace("RED,", "PINK,");
    expect(kinds((await send(file, RENAME)).refused)).toEqual(["3 changed_codes", "4 changed_codes"]);
  });

  it("is known in one of a SKU's rows, where it has one for each location", async () => {
    await addLocation("north");
    await send("sku,location,qty\nRED,north,3");
    const file = String(await exported()).replace("RED,", "RUBY,");
    expect(kinds((await send(file)).refused)).toEqual(["3 changed_code"]);
    await send(file, RENAME);
    expect(await stock()).toEqual({ BLEU: 5, RUBY: 10 });
  });

  it("is finished after a lost answer", async () => {
    const file = csv.replace("RED,", "RUBY,").replace("BLEU,", "BLUE,");
    expect((await send(file, RENAME, losingAnswer("nameSku"))).code).toBe("unavailable");
    expect(await send(file, RENAME)).toMatchObject({ continued: true, changed: 2, cellsLeftOut: [] });
    expect(await stock()).toEqual({ BLUE: 5, RUBY: 7 });
  });

  it("is left out if the code is taken, or the SKU renamed, after the preview", async () => {
    const preview = await choose(csv.replace("RED,", "RUBY,").replace("BLEU,", "BLUE,"), RENAME);
    await edit({ code: "RED", newCode: "BLUE" });
    expect(kinds((await applyPreview(preview)).cellsLeftOut)).toEqual(["2 code_taken", "3 edited_since"]);
    expect(await stock()).toEqual({ BLEU: 5, BLUE: 7 });
  });
});

it("asks a person about another system's changed code, and warns a program", async () => {
  const file = "sku,product,variant,qty,barcode\nBLUE,Beaker,,4,X-1\nRUBY,Mug,Red,7,\nNEW,Mug,Green,7,";
  expect((await choose(file)).findings.changedCodes).toMatchObject({ count: 2, isCreated: false });
  expect((await choose(file, { mode: "add" })).findings.changedCodes).toBeUndefined();
  const report = await send(file, { apply: false });
  expect([report.created, warnings(report).includes("changed_codes")]).toEqual([3, true]);
  await send(file, RENAME);
  expect(await stock()).toEqual({ BLUE: 4, RUBY: 7, NEW: 7 });
});

describe("after a rename", () => {
  beforeEach(() => edit({ code: "BLEU", newCode: "BLUE" }));

  it("takes the rows of an older export, with what was typed in them", async () => {
    await edit({ code: "BLUE", barcodes: [] });
    const { changes } = await send(csv.replace("Blue,5,,", "Blue,5,8,").replace("X-1,,", "X-1,A-1,"));
    expect(changes).toMatchObject([{ sku: "BLUE", after: 8, note: expect.stringContaining("other codes") }]);
    expect(await known("BLUE")).toMatchObject({ barcodes: [], bins: { main: "A-1" } });
  });

  it("treats two codes of one SKU as a SKU that is repeated", async () => {
    const file = "sku,qty\nBLEU,2\nBLUE,4";
    expect(kinds((await send(file)).refused)).toEqual(["2 twice", "3 twice"]);
    await send(file, { addRepeats: true });
    expect(await stock()).toEqual({ BLUE: 6, RED: 7 });
  });

  it("points out a new code that looks like the code now", async () => {
    expect((await send("sku,qty\nBL-UE,2")).changes[0].note).toContain("The shop has BLUE");
  });

  it("adds a mended note's rows once to a new SKU with a code that was given up, and exports both", async () => {
    await edit({ code: "BLUE", aliases: [] });
    const note = (last) => `sku,qty\nBLEU,2\nBLUE,3\nRED,${last}`;
    await send(note("x"), { mode: "add" });
    await send(note(1), { mode: "add" });
    expect(await stock()).toEqual({ BLUE: 8, BLEU: 2, RED: 8 });
    const file = String(await exported());
    expect([rowOf(file, "BLEU"), rowOf(file, "BLUE")].map((row) => row.split(",")[3])).toEqual(["2", "8"]);
    expect(await send(file)).toMatchObject({ unchanged: 3, refused: [], warnings: [] });
  });
});

it("follows a SKU that is renamed after the preview, and refuses a code that has changed hands", async () => {
  const adding = await choose("sku,qty\nBLEU,2\nNEW,1", { mode: "add" });
  const counting = await choose("sku,qty\nBLEU,1\nRED,3");
  await edit({ code: "BLEU", newCode: "BLUE", aliases: ["NEW"] });
  await edit({ code: "RED", newCode: "RUBY" });
  await edit({ code: "RUBY", aliases: [] });
  await send("sku,qty\nRED,7");
  const added = await applyPreview(adding);
  expect([added.changes, kinds(added.refused)]).toMatchObject([[{ before: 5, after: 7 }], ["3 recoded"]]);
  expect(kinds((await applyPreview(counting)).refused)).toEqual(["2 stale", "3 recoded"]);
  expect(await stock()).toEqual({ BLUE: 7, RUBY: 7, RED: 7 });
});
