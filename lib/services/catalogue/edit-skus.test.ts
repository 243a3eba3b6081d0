import { afterAll, beforeAll, expect, test } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, openTrader, tally, times } from "../../../test/trader";
import { readBins } from "../../db/queries/bins";
import { binOrder } from "../../stock/codes/bin";
import { EditSkus, GiveBarcode } from "../../stock/commands/catalogue";
import { giveBarcode } from "../inventory/edit-catalogue";
import { findNamedSkus } from "../inventory/stored-skus";
import { editSkus } from "./edit-skus";
import { searchSkus } from "./find-skus";
import { listSkus } from "./list-skus";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

async function openShop(stock = { A: 5, B: 5, C: 5 }) {
  const trader = await openTrader(context, stock);
  return {
    ...trader,
    edit: (...skus) => editSkus(context, trader.caller, EditSkus.parse({ skus })),
    scan: async (text) =>
      (await findNamedSkus(context.dbOf(trader.shop), trader.shop.id, [text])).find(({ sku }) => !sku.archived)?.sku
        .code,
    give: (input) => giveBarcode(context, trader.caller, GiveBarcode.parse(input)),
    indexed: async () =>
      (await trader.query(`SELECT * FROM barcodes WHERE shop_id = ${trader.shop.id} ORDER BY barcode_key`)).map(
        (row) => `${row.barcode_key}: ${row.units} ${row.sku_key}`,
      ),
    byBarcode: async (barcode) => (await searchSkus(context, trader.caller, { barcode })).items.map(({ code }) => code),
    search: async (q) => (await listSkus(context, trader.caller, { q, limit: 9 })).items.map(({ code }) => code),
    all: (table) => trader.query(`SELECT * FROM ${table} WHERE shop_id = ${trader.shop.id}`),
  };
}

test("a UPC and the same number as an EAN are one barcode, of one SKU in a shop", async () => {
  const [shop, other] = [await openShop(), await openShop()];
  expect(await shop.edit({ code: "a", barcodes: ["036000291452", "0036000291452", "x-1"] })).toEqual({ ok: true });
  expect((await shop.row("A")).barcodes).toBe('["036000291452","x-1"]');
  for (const text of ["a", "0036000291452", "00036000291452", "X-1"]) expect(await shop.scan(text)).toBe("A");
  expect(await shop.search("0036000291452")).toEqual(["A"]);
  expect(await other.scan("x-1")).toBeUndefined();
  expect(await other.edit({ code: "B", barcodes: ["x-1"] })).toEqual({ ok: true });

  expect(await shop.edit({ code: "C", supplier: "New" }, { code: "B", barcodes: ["0036000291452"] })).toMatchObject({
    code: "barcode_taken",
    lines: [{ sku: "B", barcode: "0036000291452", takenBy: "A" }],
  });
  expect([(await shop.row("C")).supplier, await shop.all("suppliers")]).toEqual([null, []]);
  expect(codeOf(await shop.edit({ code: "B", barcodes: ["n"] }, { code: "C", barcodes: ["N"] }))).toBe("barcode_taken");
});

test("a look-up and a search find a barcode in its other forms, and prefer the form that was scanned", async () => {
  const shop = await openShop();
  await shop.edit({ code: "A", barcodes: ["042100005264"] });
  for (const text of ["04252614", "]d2010004210000526410LOT\x1d217", "https://example.com/01/00042100005264/10/L"]) {
    expect([await shop.byBarcode(text), await shop.search(text)]).toEqual([["A"], ["A"]]);
  }
  await shop.edit({ code: "B", barcodes: ["04252614"] });
  expect([await shop.byBarcode("04252614"), await shop.byBarcode("042100005264")]).toEqual([["B"], ["A"]]);
  await context.engine.archiveSkus(shop.caller, ["B"]);
  expect(await shop.byBarcode("04252614")).toEqual(["A"]);
});

test("barcodes are swapped, added, and taken over from an archived SKU", async () => {
  const shop = await openShop();
  await shop.edit({ code: "A", barcodes: ["1"] }, { code: "B", barcodes: ["2"] });
  await shop.edit({ code: "A", barcodes: ["2"] }, { code: "B", barcodes: ["1"] });
  await shop.edit({ code: "A", addBarcodes: ["3"] });
  expect(await Promise.all(["1", "2", "3"].map(shop.scan))).toEqual(["B", "A", "A"]);
  expect(codeOf(await shop.edit({ code: "A", addBarcodes: [..."qrstuvwxy"] }))).toBe("invalid_request");

  await context.engine.archiveSkus(shop.caller, ["A"]);
  expect(await shop.scan("2")).toBeUndefined();
  await shop.edit({ code: "C", barcodes: ["2"] });
  expect([await shop.scan("2"), (await shop.row("A")).barcodes]).toEqual(["C", '["3"]']);
});

test("a case's barcode is indexed with its units, and stays when the unit's barcodes are replaced", async () => {
  const shop = await openShop();
  await shop.edit({ code: "A", barcodes: ["one"], cases: [{ barcode: "box", units: 12 }] });
  await shop.edit({ code: "A", barcodes: ["other"] });
  expect(await shop.indexed()).toEqual(["box: 12 a", "other: 1 a"]);
  expect([await shop.byBarcode("BOX"), await shop.search("box")]).toEqual([["A"], ["A"]]);

  const taken = { code: "barcode_taken", lines: [{ takenBy: "A" }] };
  expect(await shop.edit({ code: "B", barcodes: ["box"] })).toMatchObject(taken);
  expect(await shop.edit({ code: "B", cases: [{ barcode: "other", units: 2 }] })).toMatchObject(taken);
  expect(await shop.edit({ code: "A", addBarcodes: ["box"] })).toMatchObject(taken);
  await shop.edit({ code: "A", barcodes: ["box"], cases: [{ barcode: "other", units: 6 }] });
  expect(await shop.indexed()).toEqual(["box: 1 a", "other: 6 a"]);

  await context.engine.archiveSkus(shop.caller, ["A"]);
  await shop.edit({ code: "B", barcodes: ["other"] });
  expect([await shop.indexed(), (await shop.row("A")).cases]).toEqual([["box: 1 a", "other: 1 b"], null]);
});

test("a scan is given to a SKU without its lot and serial, as a unit or as a case", async () => {
  const shop = await openShop();
  await shop.give({ code: "A", barcode: `]d2010400638133393110${"L".repeat(20)}\x1d21${"7".repeat(20)}\x1d17270131` });
  await shop.give({ code: "A", barcode: "(01)14006381333938(10)L", units: 10 });
  await shop.give({ code: "A", barcode: "14006381333938", units: 12 });
  expect(await shop.row("A")).toMatchObject({
    barcodes: '["4006381333931"]',
    cases: '[{"barcode":"14006381333938","units":12}]',
  });
  for (const barcode of "abcdefghi") await shop.give({ code: "A", barcode, units: 2 });
  expect((await shop.give({ code: "A", barcode: "j", units: 2 })).issues).toMatchObject([
    { message: "A may have at most 10 cases" },
  ]);
});

test("of those who ask for one barcode at once, one gets it", async () => {
  const shop = await openShop();
  const results = await times(3, (index) => shop.edit({ code: "ABC"[index], barcodes: ["same"] }));
  expect(tally(results)).toEqual({ ok: 1, barcode_taken: 2 });
});

test("an edit that is sent twice, during orders, makes one supplier and one change of cost", async () => {
  const shop = await openShop();
  const edits = [
    { code: "A", unitCost: "2.5", supplier: "Acme" },
    { code: "B", supplier: "ACME" },
  ];
  const calls = [shop.edit(...edits), shop.place("o", { B: 1, A: 2 }), shop.edit(...edits)];
  expect(tally(await Promise.all(calls))).toEqual({ ok: 3 });
  expect(await shop.all("cost_changes")).toMatchObject([{ unit_cost: "2.5000" }]);
  expect([`${(await shop.row("B")).supplier}`, await shop.level("A")]).toEqual(["Acme", "5/3"]);

  await shop.edit({ code: "A", unitCost: null, supplier: "" });
  expect(await shop.row("A")).toMatchObject({ unit_cost: null, supplier: null });
  expect(await shop.all("cost_changes")).toHaveLength(2);
  expect(await shop.problems()).toEqual([]);
});

test("a bin and the time of a count are kept for each location", async () => {
  const shop = await openShop();
  await shop.addLocation("north");
  await shop.edit({ code: "A", bins: { main: "K-01-3", north: "Top" } }, { code: "B", bins: { main: "K-10" } });
  await shop.change([
    { sku: "A", actual: 5, expectedActual: 5 },
    { sku: "B", by: 1 },
  ]);
  const counted = (await shop.all("sku_places")).filter((row) => row.counted_at_ms);
  expect(counted.map((row) => `${row.sku_key} ${row.location} ${row.bin}`)).toEqual(["a main K-01-3"]);
  expect([await shop.search("k-1"), await shop.search("top"), await shop.search("k")]).toEqual([["A"], ["A"], []]);

  await shop.edit({ code: "A", bins: { main: null } });
  expect((await readBins(context.dbOf(shop.shop), shop.shop.id, ["a"])).get("a")).toEqual(new Map([["north", "Top"]]));
  expect(await shop.edit({ code: "A", bins: { south: "1" } })).toMatchObject({ code: "location_not_found" });
  expect(await shop.edit({ code: "Z", bins: { main: "1" } })).toMatchObject({ code: "sku_not_found" });
});

test("bins sort as they are walked", () => {
  const orders = ["0", "9", "10", "A-2", "a-02-1", "A-10", "B1"].map(binOrder);
  expect(orders.toSorted()).toEqual(orders);
});
