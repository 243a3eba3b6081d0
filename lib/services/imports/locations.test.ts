import { readFileSync } from "node:fs";
import { beforeEach, describe, expect, it } from "vitest";
import {
  addLocation,
  applyPreview,
  caller,
  context,
  exported,
  kinds,
  known,
  order,
  preview,
  refusedRows,
  send,
  stock,
} from "../../../test/imports";
import { findLocations } from "../../db/queries/locations";

const HEADER = "sku,location,qty\n";
const unitsOf = async (code) => (await known(code)).units;
const sample = (name) => readFileSync(`test/stock-files/${name}`);

describe("a shop with one selling location", () => {
  it("adds a file's locations up, but never what is set aside", async () => {
    const report = await send(`${HEADER}A,Barn,4\nA,Van,6\nA,Set aside,2`);
    expect(report.locations.map(({ how }) => how)).toEqual(["added", "added", "matched"]);
    expect(await known("A")).toMatchObject({ available: 10, units: { main: 10, "set-aside": 2 } });
  });

  it.each([
    ["shopify-locations.csv", "JUG-S", { "market-stall": 4, barn: 11 }],
    ["shopify-inventory.csv", "JUG-S", { "market-stall": 3, barn: 11 }],
    ["square.csv", "SOAP-L", { shop: 6, van: 3 }],
    ["loyverse.csv", "20001", { cafe: 12, kiosk: 3 }],
    ["zoho.csv", "NAIL", { east: 55, west: 30 }],
  ])("creates those of %s instead, and not in a preview", async (name, code, units) => {
    const previewed = await send(sample(name), { createLocations: true, apply: false });
    expect(await findLocations(context.dbOf(caller.shop), caller.shop.id)).toHaveLength(2);
    await applyPreview(previewed);
    expect(await unitsOf(code)).toEqual(units);
    expect(await send(sample(name))).toMatchObject({ created: 0, changed: 0, refused: [] });
  });

  it("splits what it added up before, and says so if main would keep it too", async () => {
    const file = "sku,location,on hand (current),on hand (new)\nA,Barn,11,\nA,Van,4,";
    await send(file);
    const doubled = await send(file, { createLocations: true, apply: false });
    expect(doubled.warnings.map(({ kind }) => kind)).toContain("left_at_main");
    await send(file, { locationMap: "Barn=main|Van=*" });
    expect(await unitsOf("A")).toEqual({ main: 11, van: 4 });
  });

  it("refuses a count without a location if another has been stocked since the preview", async () => {
    await send("sku,qty\nA,5");
    const previewed = await preview("sku,qty\nA,9");
    await addLocation("north");
    await context.engine.moveStock(caller, { id: "m", from: "main", to: "north", lines: [{ sku: "A", quantity: 2 }] });
    expect(kinds((await applyPreview(previewed)).refused)).toEqual(["2 no_location"]);
  });
});

describe("a shop with 6 at main and 4 at north", () => {
  beforeEach(async () => {
    await addLocation("north", "North shed");
    await send(`${HEADER}A,main,6\nA,north,4`);
  });

  it("changes only the location that a file names", async () => {
    await order("A", 7);
    const { changes } = await send(`${HEADER}A, NORTH SHED ,9`);
    expect(changes).toMatchObject([{ before: 10, after: 15, levels: [{ location: "north", before: 4, after: 9 }] }]);
    expect(await known("A")).toMatchObject({ actual: 15, available: 8, units: { main: 6, north: 9 } });
  });

  it("must be told the location of a file that names none", async () => {
    const file = "sku,qty\nA,1\nB,2";
    expect(await send(file)).toMatchObject({ code: "location_required", detail: expect.stringContaining("north") });
    expect(await send(file, { location: "south" })).toMatchObject({ code: "location_not_found", id: "south" });
    const { previewId } = await send(file, { location: "north", apply: false });
    expect(await send("", { previewId, location: "main" })).toMatchObject({ code: "invalid_request" });
    await send("", { previewId, location: "north" });
    expect([await unitsOf("A"), await unitsOf("B")]).toEqual([{ main: 6, north: 1 }, { north: 2 }]);
  });

  it("accounts for every row, and lets one location's mistake hold up no other", async () => {
    const file = `${HEADER}A,Barn,7\nA,Van,1\nA,Loft,1\nA,,1\nA,north,1\nA,North shed,1`;
    const report = await send(file, { locationMap: "barn=main|Van=-" });
    expect(report.changes).toMatchObject([{ row: 2, after: 11 }]);
    expect(kinds(report.skipped)).toEqual(["3 location_left_out"]);
    expect(kinds(report.refused)).toEqual(["4 unknown_location", "5 no_location", "6 twice", "7 twice"]);
  });

  it("refuses a row with a column for each location whole, and gives it back as a row for each", async () => {
    const { previewId, refused } = await send("SKU,In stock [Main],In stock [Loft]\nA,1,2");
    expect(kinds(refused)).toEqual(["2 unknown_location"]);
    expect(await stock()).toEqual({ A: 10 });
    await send(await refusedRows({ previewId }), { locationMap: "Loft=north" });
    expect(await unitsOf("A")).toEqual({ main: 1, north: 2 });
  });

  it("weighs a SKU's locations together against its orders", async () => {
    await order("A", 10);
    expect(kinds((await send(`${HEADER}A,main,0\nA,north,9`)).refused)).toEqual(["2 below_pending", "3 below_pending"]);
    await send(`${HEADER}A,main,0\nA,north,10`);
    expect(await unitsOf("A")).toEqual({ north: 10 });
  });

  it("refuses what has gone stale or lost its location since the preview, and applies the rest", async () => {
    await addLocation("van");
    const previewed = await preview(`${HEADER}A,north,9\nB,van,1\nC,north,3`);
    await context.engine.moveStock(caller, { id: "m", from: "north", to: "main", lines: [{ sku: "A", quantity: 1 }] });
    await context.engine.deleteLocation(caller, "van");
    expect(kinds((await applyPreview(previewed)).refused)).toEqual(["2 stale", "3 unknown_location"]);
    expect(await stock()).toMatchObject({ A: 10, C: 3 });
  });

  it.each([
    ["set", { main: 6, north: 4, van: 2 }],
    ["add", { main: 6, north: 4, van: 5 }],
  ])("keeps the other locations of a SKU that an import restores, where it is to %s", async (mode, units) => {
    await addLocation("van");
    await send(`${HEADER}A,van,3`);
    await context.engine.archiveSkus(caller, ["A"]);
    await send(`${HEADER}A,van,2`, { mode });
    expect(await known("A")).toMatchObject({ archived: false, units });
  });

  it("applies more lines than the engine takes at once", async () => {
    const sites = ["main", "north", "set-aside"];
    const rows = Array.from({ length: 400 }, (_, at) => sites.map((site) => `S${at},${site},2`));
    expect(await send(HEADER + rows.flat().join("\n"), { mode: "add" })).toMatchObject({ created: 400, refused: [] });
    expect(await unitsOf("S399")).toEqual({ main: 2, north: 2, "set-aside": 2 });
  });

  it.each([
    ["csv", "en"],
    ["xlsx", "zh"],
  ])("imports its %s export in %s back unchanged", async (format, locale) => {
    await addLocation("twin", "North shed");
    const details = '"0012345678905; X-1",01-2,0,=Acme,0.125';
    await send(`sku,location,qty,barcode,bin,low stock,supplier,cost\nA,set-aside,2\nA,twin,1,${details}\nB,main,0`);
    expect(await known("A")).toMatchObject({ unitCost: "0.1250", bins: { twin: "01-2" } });
    await order("A", 3);
    const report = await send(await exported({}, format, locale));
    expect(report).toMatchObject({ changed: 0, unchangedRows: [2, 3, 4, 5, 6], ignoredColumns: [], warnings: [] });
  });

  it.each(["csv", "xlsx"])("keeps odd names of locations and bins as text in a %s export", async (format) => {
    const names = ["=1+1", "3rd floor", '\'Tis, "the" shed', "007", "-"];
    for (const [at, name] of names.entries()) await addLocation(`odd-${at}`, name);
    await send(`sku,location,qty,bin\n${names.map((_, at) => `A,odd-${at},1,@B${at}`).join("\n")}`);
    const file = await exported({}, format);
    if (format === "csv") expect(String(file)).toContain("A,A,,'=1+1,1,,,'@B0,");
    expect(await send(file)).toMatchObject({ changed: 0, unchangedRows: [2, 3, 4, 5, 6, 7, 8], refused: [] });
  });

  it("leaves an archived SKU archived when its export comes back", async () => {
    await context.engine.archiveSkus(caller, ["A"]);
    const report = await send(await exported({ view: "archived" }));
    expect(kinds(report.skipped)).toEqual(["2 archived", "3 archived"]);
    expect(await known("A")).toMatchObject({ archived: true, units: { main: 6, north: 4 } });
  });

  it("exports one location, for a count that changes that alone", async () => {
    const file = String(await exported({ location: "north" }));
    expect(file.trim().split("\r\n").slice(1)).toEqual([expect.stringMatching(/^A,A,,North shed,4,,,,,,,v/)]);
    await send(file.replace("4,,", "4,5,"));
    expect(await unitsOf("A")).toEqual({ main: 6, north: 5 });
  });
});
