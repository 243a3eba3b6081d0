import { afterAll, beforeAll, expect, it } from "vitest";
import { createTestShop, openTestContext, type TestContext } from "../../../test/context";
import { shopOf } from "../../../test/shops";
import { MAX_LINES } from "../../stock/limits";
import { parseSort } from "../../stock/views/inventory";
import { listSkus } from "../catalogue/list-skus";
import type { Seller } from "../shops/membership";
import { archiveProduct, archiveSku, restoreProduct } from "./archive";
import { addProduct, addSkus, editSku, renameProduct } from "./edit-catalogue";
import { FIRST_LOOK_ROWS } from "./find-page";
import { ReadInventory, readInventory, readInventoryTotals, readLiveStock } from "./read-inventory";

// Products of one to three SKUs, some of one name. Those that a search finds sort past the first look.
const catalogue = Array.from({ length: FIRST_LOOK_ROWS + 200 }, (_, index) => {
  const product = index - Math.max(0, (index % 5) - 2);
  return {
    code: `C${index}`,
    name: index % 97 === 0 ? "100% Rare" : "",
    productId: `p${String((product * 37) % 1000).padStart(3, "0")}`,
    productName: `${product % 9 === 0 ? "zinc" : "alder"} ${product % 50}`,
    actual: (index * 7) % 40,
    pending: index % 11 === 0 ? Math.min((index * 7) % 40, 3) : 0,
    archived: index % 11 === 5,
    index,
  };
}).map((sku) => ({
  ...sku,
  available: sku.actual - sku.pending,
  north: sku.index % 3 ? 0 : Math.min(sku.actual, sku.index % 13),
}));

const NORTH = "北 1.b";
const unitsAt = (sku, location) => ({ [NORTH]: sku.north, main: sku.actual - sku.north })[location] ?? sku.actual;

const VIEWS = {
  all: (sku) => !sku.archived,
  here: (sku, location) => !sku.archived && unitsAt(sku, location) > 0,
  low: (sku) => !sku.archived && sku.available > 0 && sku.available <= (sku.code === "C3" ? 30 : 5),
  out: (sku) => !sku.archived && sku.available === 0,
  pending: (sku) => sku.pending > 0,
  archived: (sku) => sku.archived,
};

let context: TestContext;
let seller: Seller;
let neighbour: Seller;

async function openSeller() {
  const caller = await createTestShop(context);
  return { ...caller, shop: await shopOf(context, caller.shop.id) };
}

beforeAll(async () => {
  context = await openTestContext();
  [seller, neighbour] = [await openSeller(), await openSeller()];
  const { engine } = context;
  await engine.createSkus(seller, { skus: catalogue });
  await engine.createSkus(neighbour, { skus: [{ ...catalogue[0], code: "THEIRS", productId: "theirs" }] });
  const lines = catalogue.filter(VIEWS.pending).map(({ code, pending }) => ({ sku: code, quantity: pending }));
  await engine.placeOrder(seller, { id: "1", lines, holdSeconds: 900, paid: true });
  await engine.createLocation(seller, { id: NORTH, name: "North", sells: true });
  const moved = catalogue.flatMap(({ code, north }) => (north > 0 ? { sku: code, quantity: north } : []));
  await engine.moveStock(seller, { id: "north", from: "main", to: NORTH, lines: moved });
  await engine.archiveSkus(
    seller,
    catalogue.filter(VIEWS.archived).map(({ code }) => code),
  );
  await editSku(context, seller, { code: "c3", lowStockThreshold: 30 });
});
afterAll(() => context.close());

async function pageThrough(filter) {
  const codes = [];
  for (let cursor: string | undefined; cursor !== null; ) {
    const page = await readInventory(context, seller, ReadInventory.parse({ ...filter, cursor }));
    codes.push(...page.stored.skus.map(({ code }) => code));
    cursor = page.nextCursor;
  }
  return codes;
}

function plainList({ q = "", view = "all", sort = "name", location }) {
  const { column, descending } = parseSort(sort);
  const number = (sku) => (location && column === "actual" ? unitsAt(sku, location) : sku[column]);
  const byName = (a, b) =>
    a.productName.localeCompare(b.productName, "en") || a.productId.localeCompare(b.productId, "en");
  return catalogue
    .filter(
      (sku) =>
        VIEWS[view](sku, location) &&
        q
          .toLowerCase()
          .split(" ")
          .every((word) => `${sku.code}|${sku.name}|${sku.productName}`.toLowerCase().includes(word)),
    )
    .sort(
      (a, b) => (column === "name" ? byName(a, b) : number(a) - number(b)) * (descending ? -1 : 1) || a.index - b.index,
    )
    .map(({ code }) => code);
}

it.each([
  {},
  { sort: "-name", view: "pending" },
  { view: "low" },
  { view: "out" },
  { view: "archived" },
  { sort: "-available" },
  { sort: "pending", view: "low" },
  { q: " ZINC " },
  { q: "zinc", sort: "-actual" },
  { q: "0% r" },
  { q: "rare zinc" },
  { q: "c7 zinc", sort: "-actual" },
  { q: "1 zinc c", view: "low" },
  { q: "zi in nc c7 5" },
  { q: "7", view: "low" },
  { q: "c7", sort: "actual" },
  { location: NORTH, view: "here" },
  { location: NORTH, sort: "-actual" },
  { location: "main", view: "here", sort: "actual", q: "zinc" },
])("pages through %j as a plain filter and sort would", async (filter) => {
  const expected = plainList(filter);
  expect(expected.length).toBeGreaterThan(0);
  expect(await pageThrough(filter)).toEqual(expected);
});

it.each([NORTH, "main"])("totals the units at %s", async (location) => {
  const here = catalogue.filter((sku) => VIEWS.here(sku, location));
  expect(await readInventoryTotals(context, seller, { location })).toMatchObject({
    units: here.reduce((sum, sku) => sum + unitsAt(sku, location), 0),
    views: { here: here.length },
  });
});

it("finds a scanned SKU by its code before another's barcode, and by a UPC as an EAN", async () => {
  const shop = await openSeller();
  await addProduct(context, shop, { name: "Tin", skus: ["A", "B"].map((code) => ({ code, actual: 1 })) });
  await editSku(context, shop, { code: "B", barcodes: ["a", "036000291452"] });
  const found = async (text) => {
    const { stored, redis } = await readLiveStock(context, shop, { codes: [text], scanned: true });
    return [...stored.skus.map(({ key }) => key), ...redis.map(([key]) => key)];
  };
  expect([await found("a"), await found("0036000291452"), await found("C")]).toEqual([["a", "a"], ["b", "b"], []]);
});

it("searches without regard to accents, in the grid and the API alike", async () => {
  const shop = await openSeller();
  const skus = [
    { code: "CAFÉ-1", name: "Crème", actual: 1 },
    { code: "Straße", name: "红色 🍎", actual: 1 },
  ];
  await addProduct(context, shop, { name: "Smørrebrød tin", skus });
  const searches = {
    "cafe-1": ["CAFÉ-1"],
    "CREME smorre": ["CAFÉ-1"],
    "cafe\u0301": ["CAFÉ-1"],
    "tïn\u3000红": ["Straße"],
    STRASSE: ["Straße"],
    "🍊": [],
    "creme 红": [],
  };
  for (const [q, codes] of Object.entries(searches)) {
    const { stored } = await readInventory(context, shop, ReadInventory.parse({ q }));
    const { items } = await listSkus(context, shop, { q, limit: 10 });
    expect(
      [stored.skus, items].map((found) => found.map(({ code }) => code)),
      q,
    ).toEqual([codes, codes]);
  }
});

it("restores a product of any size without the SKUs retired before it, however often it is asked", async () => {
  const shop = await openSeller();
  const productId = "large";
  const skus = Array.from({ length: MAX_LINES + 3 }, (_, index) => ({ ...catalogue[0], code: `L${index}`, productId }));
  for (const part of [skus.slice(0, 3), skus.slice(3)]) await context.engine.createSkus(shop, { skus: part });
  await archiveSku(context, shop, { code: "L1" });
  await archiveProduct(context, shop, { productId });
  for (const _ of ["first", "again"]) {
    expect(await restoreProduct(context, shop, { productId })).toEqual({ ok: true, stillArchived: 1 });
  }
  const { stored } = await readInventory(context, shop, ReadInventory.parse({ view: "archived" }));
  expect(stored.skus.map(({ code }) => code)).toEqual(["L1"]);
});

it("counts each view, and leaves archived units out of the totals", async () => {
  const sum = (field) => catalogue.filter(VIEWS.all).reduce((total, sku) => total + sku[field], 0);
  const views = Object.fromEntries(Object.entries(VIEWS).map(([view, test]) => [view, catalogue.filter(test).length]));
  expect(await readInventoryTotals(context, seller)).toMatchObject({
    actual: sum("actual"),
    available: sum("available"),
    views,
  });
});

it("refuses a cursor that it did not make", () => {
  expect(ReadInventory.safeParse({ cursor: "nonsense" }).success).toBe(false);
});

it("neither shows nor changes another shop's things", async () => {
  const live = await readLiveStock(context, seller, { codes: ["THEIRS", " c1"] });
  expect([live.stored.skus.map(({ code }) => code), live.redis.map(([key]) => key)]).toEqual([["C1"], ["c1"]]);
  const productId = "theirs";
  const refusals = await Promise.all([
    renameProduct(context, seller, { productId, name: "Mine" }),
    addSkus(context, seller, { productId, skus: [{ code: "NEW", actual: 1 }] }),
    archiveProduct(context, seller, { productId }),
    editSku(context, seller, { code: "THEIRS", lowStockThreshold: 1 }),
  ]);
  expect(refusals.map(({ code }) => code)).toEqual(["not_found", "not_found", "not_found", "sku_not_found"]);
});
