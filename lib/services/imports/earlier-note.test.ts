import { beforeEach, describe, expect, it } from "vitest";
import {
  addLocation,
  applyPreview,
  caller,
  choose,
  context,
  kinds,
  known,
  losingAnswer,
  manyRows,
  passDays,
  refusedRows,
  send,
  stock,
  warnings,
} from "../../../test/imports";
import { CHUNK_ROWS } from "../../db/queries/imports/previews";
import type { ImportReport } from "../../stock/imports/report";

const note = (...rows) => ["sku,qty,cost", ...rows].join("\n");
const add = (file, options = {}) => send(file, { mode: "add", ...options });
const FIRST = note("A,10,4", "B,5,", "C,six,", "D,-2,");
const MENDED = FIRST.replace("six", "6");

describe("a note with two refused rows", () => {
  let first: ImportReport;
  beforeEach(async () => {
    await send(note("A,10,2"));
    first = await add(FIRST);
    await passDays(3);
  });

  it.each([
    ["without ids", () => ({})],
    ["with an id each time", () => ({ id: crypto.randomUUID() })],
  ])("adds each row once, however often it is mended %s", async (_, options) => {
    await add(FIRST.replace("six", "6x"), options());
    const second = await add(MENDED, options());
    expect(kinds(second.skipped)).toEqual(["2 added_before", "3 added_before"]);
    expect(warnings(second)).toContain("note_skip");
    await add(MENDED.replace("-2", "2"), options());
    expect(await stock()).toEqual({ A: 20, B: 5, C: 6, D: 2 });
    expect((await known("A")).unitCost).toBe("3.0000");
  });

  it("adds nothing when it is saved anew after its last mending", async () => {
    const whole = MENDED.replace("-2", "2");
    await add(whole);
    expect(await add(whole.replaceAll("\n", "\r\n"))).toMatchObject({ created: 0, changed: 0 });
  });

  it("adds the difference of a raised quantity, and takes nothing off for a lowered one", async () => {
    const raised = await add(MENDED.replace("B,5", "B,8"));
    expect(raised.changes[0]).toMatchObject({ sku: "B", before: 5, after: 8, note: expect.stringMatching(/^Less 5 /) });
    const lowered = await add(MENDED.replace("B,5", "B,7"));
    expect(kinds(lowered.skipped)).toContain("3 added_more");
    expect(warnings(lowered)).toContain("lower_rows");
    expect(await stock()).toEqual({ A: 20, B: 8, C: 6 });
  });

  it("adds a row once that is mended both in the download and in the note", async () => {
    await add((await refusedRows(first)).replace("six", "6"));
    await add(MENDED.replace("-2", "2"));
    expect(await stock()).toEqual({ A: 20, B: 5, C: 6, D: 2 });
  });

  it("is not confused by another delivery of one of its goods", async () => {
    await add(note("B,5,"), { id: "van", addedBefore: "add" });
    await add(MENDED);
    expect(await stock()).toEqual({ A: 20, B: 10, C: 6 });
  });

  it("is added whole where the sender says that it is another delivery", async () => {
    await add(MENDED, { addedBefore: "add" });
    expect(await stock()).toEqual({ A: 30, B: 10, C: 6 });
  });

  it("does not hold back a longer note that shares its rows", async () => {
    await add(note("A,10,", "B,5,", ...[..."EFGHIJK"].map((code) => `${code},1,`)));
    expect(await stock()).toMatchObject({ A: 30, B: 10 });
  });

  it("is not offered as counts once it is mended", async () => {
    expect(await choose(MENDED)).toMatchObject({ findings: { suggestedMode: "add" } });
  });

  it("takes only one of two mendings that were previewed together", async () => {
    const previews = [await choose(MENDED, { mode: "add" }), await choose(`${MENDED}\n`, { mode: "add" })];
    await applyPreview(previews[0]);
    expect(await applyPreview(previews[1])).toMatchObject({ code: "not_found" });
    expect(await stock()).toMatchObject({ C: 6 });
  });
});

it("adds only the rows that an answer lets in, at any later time", async () => {
  const file = note("A,10,", "B,1,", "B,2,");
  await add(file);
  await passDays(400);
  await add(file, { addRepeats: true });
  expect(await stock()).toEqual({ A: 10, B: 3 });
});

it("adds a row that was refused only when it was applied", async () => {
  await send("sku,qty\nA,1\nB,1");
  const previewed = await add("sku,qty\nA,5\nB,5", { apply: false });
  await context.engine.archiveSkus(caller, ["B"]);
  expect(kinds((await applyPreview(previewed)).refused)).toEqual(["3 gone"]);
  await add("sku,qty\nB,5\nA,5");
  expect(await stock()).toEqual({ A: 6, B: 6 });
});

it("adds no unit again for a barcode that is mended", async () => {
  await add("sku,qty,barcode\nA,5,4.00638E+12");
  await add("sku,qty,barcode\nA,5,4006381333931");
  expect(await known("A")).toMatchObject({ actual: 5, barcodes: ["4006381333931"] });
});

it("mends a note location by location", async () => {
  await addLocation("van");
  const file = "sku,location,qty\nA,main,4\nA,vna,3";
  await add(file);
  await add(file.replace("vna", "van"));
  expect((await known("A")).units).toEqual({ main: 4, van: 3 });
});

it("adds a program's standing order each time, and asks a person", async () => {
  const week = (number) => `Note ${number}\nsku,qty\nA,10\nB,5`;
  await add(week(1));
  expect(warnings(await add(week(2)))).toEqual(["note_add"]);
  expect(await stock()).toEqual({ A: 20, B: 10 });
  const asked = await choose(week(3), { mode: "add" });
  expect(asked).toMatchObject({ tally: { changed: 0 }, findings: { earlierFile: { answer: "skip", repeated: 2 } } });
});

it("mends this week's note, and not last week's of the same goods", async () => {
  await add(note("A,10,", "B,5,", "C,6,"), { id: "week 1" });
  await add(note("A,10,", "B,5,", "C,six,"), { id: "week 2" });
  await add(note("A,10,", "B,5,", "C,6,", ""), { id: "week 2, mended" });
  expect(await stock()).toEqual({ A: 20, B: 10, C: 12 });
});

it("has an interrupted note finished before it is mended", async () => {
  const file = `${manyRows(2 * CHUNK_ROWS + 1, 3)}\nZ,x`;
  await send(file, { mode: "add" }, losingAnswer("changeStock"));
  const { problem } = await add(file.replace("Z,x", "Z,3"));
  expect(problem.kind).toBe("unfinished");
  await applyPreview(problem);
  await add(file.replace("Z,x", "Z,3"));
  expect(Object.values(await stock())).toEqual(Array(2 * CHUNK_ROWS + 2).fill(3));
});
