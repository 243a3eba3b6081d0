import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, openTrader } from "../../../test/trader";
import { findBlockedBundles } from "./blocked-bundles";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

async function openShop() {
  const shop = await openTrader(context, { MUG: 9, TEA: 9, BOX: 0, DUO: 0, OLD: 0, WAS: 0 });
  await shop.bundle("BOX", { MUG: 1, TEA: 1 });
  for (const code of ["DUO", "OLD", "WAS"]) await shop.bundle(code, { MUG: 2 });
  await shop.bundle("WAS", null);
  await context.engine.archiveSkus(shop.caller, ["OLD"]);
  return { ...shop, ask: (codes, rest = {}) => findBlockedBundles(context, shop.caller, { codes, ...rest }) };
}

it("names the live bundles of a sale's SKUs once, unless they are in it", async () => {
  const [shop] = [await openShop(), await openShop()];
  expect((await shop.ask(["mug", "TEA"])).outside).toEqual(["BOX", "DUO"]);
  expect((await shop.ask(["MUG", "box"])).outside).toEqual(["DUO"]);
  expect(await shop.ask(["BOX", "unknown"])).toEqual({ ok: true, outside: [], held: [] });
});

it("names a part that another exclusive sale still holds at the start", async () => {
  const shop = await openShop();
  expect(codeOf(await shop.schedule({ id: "teas", sku: "TEA", quota: 1, exclusive: true }))).toBe("ok");
  expect(codeOf(await shop.schedule({ id: "mugs", sku: "MUG", quota: 1, exclusive: false }))).toBe("ok");
  expect((await shop.ask(["BOX", "DUO"])).held).toEqual([{ bundle: "BOX", sku: "TEA", sale: "teas" }]);
  expect((await shop.ask(["BOX"], { saleId: "teas" })).held).toEqual([]);
  expect((await shop.ask(["BOX"], { startsAt: "2100-01-02T00:00:00Z" })).held).toEqual([]);
});
