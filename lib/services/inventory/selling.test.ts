import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { shopOf } from "../../../test/shops";
import { codeOf, openNeighbour, openTrader } from "../../../test/trader";
import { INVENTORY_PAGE_SIZE } from "../../stock/views/inventory";
import { ReadAisle, readAisle } from "../aisles/read-aisle";
import { editSkus } from "../catalogue/edit-skus";
import { readOverview } from "../overview/read-overview";
import { ReorderQuery, readReorder } from "../reorder/read-reorder";
import { DEMAND } from "../roll-ups/demand";
import { rollUp } from "../roll-ups/roll-up";
import { findSaleChoices } from "../sales/find-choices";
import { findSaleView } from "../sales/list-sales";
import { readMovements } from "../value/read-movements";
import { readValuation } from "../value/read-valuation";
import { archiveProduct, restoreProduct } from "./archive";
import { ReadInventory, readInventory, readInventoryTotals, readLiveStock } from "./read-inventory";
import { readSkuLinks } from "./selling";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

async function openSeller(stock: Record<string, number>) {
  const trader = await openTrader(context, stock);
  const seller = { ...trader.caller, shop: await shopOf(context, trader.shop.id) };
  const page = (query) => readInventory(context, seller, ReadInventory.parse(query));
  return {
    ...trader,
    seller,
    page,
    codes: async (query) => (await page(query)).stored.skus.map(({ code }) => code),
    live: async (code: string) => (await readLiveStock(context, seller, { codes: [code] })).stored.skus[0],
    async reorder() {
      await rollUp(context.dbOf(seller.shop), DEMAND, seller.shop.id, 1_000);
      return (await readReorder(context, seller, ReorderQuery.parse({}))).groups.flatMap(({ rows }) => rows);
    },
    sale: (id: string) => findSaleView(context.dbOf(seller.shop), seller.shop.id, id),
  };
}

describe("a bundle", () => {
  async function withBox() {
    const shop = await openSeller({ BEAN: 20, MUG: 8, BOX: 0 });
    expect(codeOf(await shop.bundle("BOX", { BEAN: 2, MUG: 1 }))).toBe("ok");
    return shop;
  }

  it("goes by what its parts make in the views, their counts and the overview, and adds to no total", async () => {
    const shop = await withBox();
    const neighbour = await openNeighbour(context, shop, { BEAN: 0, MUG: 0, BOX: 0 });
    await neighbour.bundle("BOX", { BEAN: 50 });
    async function seen() {
      const [{ views }, overview] = [
        await readInventoryTotals(context, shop.seller, {}),
        await readOverview(context, shop.seller, {}),
      ];
      const [low, out] = [await shop.codes({ view: "low" }), await shop.codes({ view: "out" })];
      expect([views.low, views.out, overview.lowStock, overview.outOfStock]).toEqual(
        [low, out, low, out].map(({ length }) => length),
      );
      return { low, out, ...(await shop.live("BOX")).bundle };
    }

    expect(await seen()).toEqual({ low: [], out: [], available: 8, limitedBy: "MUG" });
    expect(await readInventoryTotals(context, shop.seller, {})).toMatchObject({ actual: 28, available: 28 });
    expect((await shop.page({})).products).toMatchObject([{ actual: 28, available: 28 }]);
    await shop.place("1", { BEAN: 13 });
    await shop.rename("BEAN", "COFFEE");
    expect(await seen()).toEqual({ low: ["BOX"], out: [], available: 3, limitedBy: "COFFEE" });
    await shop.place("2", { BOX: 3 });
    expect(await seen()).toEqual({ low: ["COFFEE", "MUG"], out: ["BOX"], available: 0, limitedBy: "COFFEE" });
  });

  it("is met once, in its place, on pages that are sorted by available or pending", async () => {
    const boxes = Array.from({ length: INVENTORY_PAGE_SIZE + 5 }, (_, index) => `BOX-${index + 1}`);
    const shop = await openSeller({ BEAN: 6_000, MUG: 115, ...Object.fromEntries(boxes.map((code) => [code, 0])) });
    await Promise.all(boxes.map((code, index) => shop.bundle(code, { BEAN: index + 2 })));
    async function walk(sort: string): Promise<string[]> {
      const first = await shop.page({ sort });
      return [...first.stored.skus.map(({ code }) => code), ...(await shop.codes({ sort, cursor: first.nextCursor }))];
    }
    // The 51st box takes 52 beans, and so there are 115 of it too.
    expect(await walk("-available")).toEqual(["BEAN", ...boxes.slice(0, 50), "MUG", ...boxes.slice(50)]);
    expect(await walk("pending")).toEqual(["BEAN", "MUG", ...boxes]);
  });

  it("lists its parts, and each part the bundles that are not archived", async () => {
    const shop = await withBox();
    await shop.create({ OLD: 0 });
    await shop.bundle("OLD", { BEAN: 1 });
    await context.engine.archiveSkus(shop.caller, ["OLD"]);
    const links = (code: string) => readSkuLinks(context, shop.seller, { code });
    expect(await links("box")).toMatchObject({
      parts: [
        { code: "BEAN", quantity: 2, available: 20 },
        { code: "MUG", quantity: 1, available: 8 },
      ],
      bundles: [],
    });
    expect(await links("BEAN")).toMatchObject({ parts: [], bundles: [{ code: "BOX", quantity: 2, available: 8 }] });
    expect(codeOf(await links("NONE"))).toBe("sku_not_found");
  });

  it("is in no aisle, valuation, month end or reorder list", async () => {
    const shop = await withBox();
    const skus = ["BEAN", "MUG", "BOX"].map((code) => ({ code, unitCost: "1.0000", bins: { main: "A-1" } }));
    await editSkus(context, shop.seller, { skus });
    await shop.place("1", { BOX: 8 }, { paid: true });
    for (const range of [{}, { from: "A", to: "B" }])
      expect((await readAisle(context, shop.seller, ReadAisle.parse(range))).skus.map(({ code }) => code)).toEqual([
        "BEAN",
        "MUG",
      ]);
    for (const read of [readValuation, readMovements])
      expect((await read(context, shop.seller, {})).items.map(({ sku }) => sku)).toEqual(["BEAN", "MUG"]);
    expect(await shop.reorder()).toMatchObject([
      { sku: "MUG", sold: 8 },
      { sku: "BEAN", sold: 16 },
    ]);
  });

  it("is archived and restored with a product that has its parts too", async () => {
    const shop = await withBox();
    const { productId } = await shop.live("BOX");
    expect(codeOf(await archiveProduct(context, shop.seller, { productId }))).toBe("ok");
    expect(codeOf(await restoreProduct(context, shop.seller, { productId }))).toBe("ok");
    expect(await shop.codes({})).toEqual(["BEAN", "MUG", "BOX"]);
  });

  it("keeps a sale live for as long as its parts last", async () => {
    const shop = await withBox();
    const { products } = await findSaleChoices(context, shop.seller, { q: "box" });
    expect(products[0].matches).toEqual([{ code: "BOX", name: "", available: 8, isBundle: true }]);
    await shop.schedule({ id: "drop", sku: "BOX", quota: 10 });
    expect(await shop.sale("drop")).toMatchObject({ phase: "live", available: 8 });
    await shop.place("1", { MUG: 8 });
    expect(await shop.sale("drop")).toMatchObject({ phase: "noStock", available: 0 });
  });
});

describe("a SKU that takes pre-orders", () => {
  async function withWaiting() {
    const shop = await openSeller({ A: 2, B: 100 });
    await shop.takePreorders("A", 30);
    expect(codeOf(await shop.place("1", { A: 12 }, { preorder: true }))).toBe("ok");
    return shop;
  }

  it("is expected when its last waiting unit is, unless the seller has given a date", async () => {
    const shop = await withWaiting();
    const expected = async () => (await shop.live("A")).expectedAt;
    await shop.send("PO-1", { A: 6 }, { supplier: "Acme", to: "main", expectedAt: "2099-01-01" });
    expect(await expected()).toBeNull();
    await shop.send("PO-2", { A: 6 }, { supplier: "Acme", to: "main", expectedAt: "2099-02-01" });
    expect(await expected()).toBe("2099-02-01");
    await shop.takePreorders("A", 30, "2099-03-01");
    expect(await expected()).toBe("2099-03-01");
    await shop.takePreorders("A", null);
    expect(await expected()).toBe("2099-02-01");
    expect(await shop.live("B")).not.toHaveProperty("expectedAt");
  });

  it("adds what is waiting to the need, and is on the overview until enough is on its way to be sold", async () => {
    const shop = await withWaiting();
    const uncovered = async () => (await readOverview(context, shop.seller, {})).uncovered;
    expect(await shop.reorder()).toMatchObject([{ sku: "A", sold: 0, waiting: 10, quantity: 10 }]);
    await shop.send("PO-1", { A: 4 }, { supplier: "Acme", to: "main" });
    await shop.send("PO-2", { A: 50 }, { supplier: "Acme", to: "set-aside" });
    expect(await uncovered()).toEqual({ count: 1, skus: [{ code: "A", waiting: 10, incoming: 4 }] });
    expect(await shop.reorder()).toMatchObject([{ sku: "A", incoming: 4, quantity: 6 }]);
    await shop.pay("1");
    expect(await shop.reorder()).toMatchObject([{ sku: "A", needed: 12, waiting: 10, quantity: 18 }]);

    // Units that have come count at once, before the worker has given them out.
    await shop.change([{ sku: "A", by: 6 }]);
    expect(await uncovered()).toEqual({ count: 0, skus: [] });
    expect(await readInventoryTotals(context, shop.seller, {})).toMatchObject({ waiting: 4 });
  });

  it("keeps a sale live for as long as it has room", async () => {
    const shop = await withWaiting();
    await shop.schedule({ id: "drop", sku: "A", quota: 50 });
    expect(await shop.sale("drop")).toMatchObject({ phase: "live", items: [{ available: 0, preorderable: 20 }] });
    await shop.place("2", { A: 20 }, { preorder: true, sale: "drop" });
    expect(await shop.sale("drop")).toMatchObject({ phase: "noStock", sold: 20 });
  });
});
