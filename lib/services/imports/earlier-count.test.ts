import { eq } from "drizzle-orm";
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
  order,
  passDays,
  send,
  stock,
  warnings,
} from "../../../test/imports";
import { workbookOf } from "../../../test/workbook";
import { CHUNK_ROWS } from "../../db/queries/imports/previews";
import { importChunks } from "../../db/schema/imports";

const count = (...rows) => ["sku,qty", ...rows].join("\n");
const FRIDAY = count("A,10", "B,5", "C,8", "D,six");
const MENDED = FRIDAY.replace("six", "6");
const inDashboard = async (file, options = {}) => applyPreview(await choose(file, options));
const keptChunks = () => context.dbOf(caller.shop).$count(importChunks, eq(importChunks.shopId, caller.shop.id));

async function changeBy(sku, by, location = "main") {
  const change = { id: crypto.randomUUID(), reason: "count", changes: [{ sku, location, by }] };
  expect((await context.engine.changeStock(caller, change)).ok).toBe(true);
}

describe("a count with a refused row, after a weekend's sales", () => {
  beforeEach(async () => {
    // Friday's count finds B as it is, and so leaves no trace of it in the ledger.
    await send(count("A,1", "B,5", "C,1", "D,1"));
    await inDashboard(FRIDAY, { name: "Friday.csv" });
    await order("A", 4, true);
    await order("B", 2, true);
    await passDays(3);
  });

  it("takes the mended row, names the earlier file, and puts nothing back", async () => {
    const summary = await choose(MENDED);
    expect(summary.findings).toMatchObject({ movedSkus: 2, earlierFile: { name: "Friday.csv", answer: "skip" } });
    expect(kinds((await applyPreview(summary)).skipped)).toEqual(["2 moved_since", "3 moved_since"]);
    expect(await stock()).toEqual({ A: 6, B: 3, C: 8, D: 6 });
  });

  it("changes nothing when it is only saved anew, or imported again", async () => {
    const rows = FRIDAY.replace(/[^,\n]+,?/g, (cell) => `<c t="str"><v>${cell.replace(",", "")}</v></c>`);
    const workbook = await workbookOf([{ name: "Count", rows: rows.replace(/.+/g, "<row>$&</row>") }]);
    for (const file of [FRIDAY.replaceAll("\n", "\r\n"), workbook])
      expect((await choose(file)).tally).toMatchObject({ changed: 0, skipped: 2 });
    expect((await choose(FRIDAY, { id: "again" })).tally).toMatchObject({ changed: 0, skipped: 2 });
  });

  it("takes a number that differs, and holds on the third and the fourth import", async () => {
    await inDashboard(MENDED);
    await order("D", 1, true);
    await inDashboard(MENDED.replace("B,5", "B,4"));
    expect(await stock()).toEqual({ A: 6, B: 4, C: 8, D: 5 });
    await inDashboard(MENDED.replace("B,5", "B,4").replace("C,8", "C,9"));
    expect(await stock()).toEqual({ A: 6, B: 4, C: 9, D: 5 });
  });

  it("is a fresh count where the seller says so, for that once", async () => {
    await inDashboard(MENDED, { addedBefore: "add" });
    expect(await stock()).toEqual({ A: 10, B: 5, C: 8, D: 6 });
    await order("A", 1, true);
    await inDashboard(`${MENDED}\nE,1`);
    expect(await stock()).toEqual({ A: 9, B: 5, C: 8, D: 6, E: 1 });
  });

  it("does not undo a later count of one SKU, or of them all", async () => {
    await inDashboard(count("C,7"));
    await inDashboard(count("A,2", "B,5", "C,7", "D,1"), { addedBefore: "add" });
    await inDashboard(MENDED);
    expect(await stock()).toEqual({ A: 2, B: 5, C: 7, D: 6 });
  });

  it("does not hold back a new count that shares one number", async () => {
    await inDashboard(count("A,10", "B,1", "C,2", "D,3", "E,4"));
    expect(await stock()).toEqual({ A: 10, B: 1, C: 2, D: 3, E: 4 });
  });

  it("takes a count whose current one is right, and the details of a row that is left", async () => {
    await inDashboard("sku,Actual (current),Actual (new),supplier\nA,6,10,\nB,,5,Acme\nC,,8,");
    expect(await stock()).toMatchObject({ A: 10, B: 3 });
    expect((await known("B")).supplier).toBe("Acme");
  });

  it("is applied whole for a program, with a warning, unless it asks for care", async () => {
    const careful = await send(MENDED, { id: "monday", addedBefore: "skip" });
    expect(warnings(careful)).toEqual(["count_skip"]);
    expect(await stock()).toEqual({ A: 6, B: 3, C: 8, D: 6 });
    expect(warnings(await send(`${MENDED}\n`))).toEqual(["count_add"]);
    expect(await stock()).toEqual({ A: 10, B: 5, C: 8, D: 6 });
    expect(warnings(await send(`${MENDED}\n\n`))).toEqual([]);
  });

  it("is forgotten after 30 days, but for its very bytes", async () => {
    await passDays(28);
    expect(await keptChunks()).toBe(0);
    expect(await send(FRIDAY, { addRepeats: true })).toMatchObject({ replayed: true });
    expect((await choose(MENDED)).findings.earlierFile).toBeNull();
  });
});

it.each([
  ["rows", (last) => `sku,location,qty\nA,main,10\nA,van,4\nB,main,1\nB,van,${last}`],
  ["columns", (last) => `sku,main,van\nA,10,4\nB,1,${last}`],
])("leaves only the location that has moved, in a file of %s", async (layout, file) => {
  const options = layout === "columns" ? { quantityColumn: "main|van" } : {};
  await addLocation("van");
  await inDashboard(file(2), options);
  await changeBy("A", -3);
  await inDashboard(file(2).replace(",4", ",5"), options);
  await inDashboard(file(3).replace(",4", ",5"), options);
  expect([(await known("A")).units, (await known("B")).units]).toEqual([
    { main: 7, van: 5 },
    { main: 1, van: 3 },
  ]);
});

it("takes the same numbers for another location", async () => {
  await addLocation("van");
  await inDashboard(count("A,10"), { location: "main" });
  await changeBy("A", -3);
  await inDashboard(count("A,10", ""), { location: "van" });
  expect((await known("A")).units).toEqual({ main: 7, van: 10 });
});

it("puts nothing back when locations that were added up are created", async () => {
  const file = "sku,location,qty\nA,Barn,30\nA,Stall,8\nB,Barn,2\nB,Stall,1";
  await inDashboard(file);
  await order("A", 4, true);
  await inDashboard(`${file}\n`, { locationMap: "Barn=main|Stall=*" });
  expect(await stock()).toEqual({ A: 34, B: 3 });
  expect((await known("B")).units).toEqual({ main: 2, stall: 1 });
});

it("takes a number that was refused before, unless its units have moved since", async () => {
  await send(count("A,20", "B,20"));
  const file = "sku,qty,cost\nA,10,dear\nB,10,dear\nC,1,";
  await inDashboard(file);
  await order("A", 15, true);
  await inDashboard(file.replaceAll("dear", "2"));
  expect(await stock()).toEqual({ A: 5, B: 10, C: 1 });
});

it("knows a repeated count whose committed units are pending here by now", async () => {
  const file = "sku,on hand,committed\nA,30,5";
  await inDashboard(file);
  await order("A", 4, true);
  await order("A", 2);
  await inDashboard(`${file}\nB,1,0`);
  expect(await stock()).toEqual({ A: 21, B: 1 });
});

it("takes the rows that an interrupted count did not reach", async () => {
  const rows = 2 * CHUNK_ROWS + 1;
  await send(manyRows(rows, 9));
  await send(manyRows(rows, 3), {}, losingAnswer("changeStock"));
  await inDashboard(`${manyRows(rows, 3)}\n`);
  expect(Object.values(await stock())).toEqual(Array(rows).fill(3));
});

it("keeps the rows of no more than 50 counts past a day", async () => {
  for (let night = 0; night < 53; night += 1) await send(count(`A,${night}`));
  await passDays(2);
  await send(count("A,99"), { apply: false });
  expect(await keptChunks()).toBe(51);
});
