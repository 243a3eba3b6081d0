import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { readActivity } from "./read-activity";
import { readSkuHistory } from "./read-sku-ledger";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

it("tells what each definition made of a SKU, on any page, and the bundle of a part's row", async () => {
  const shop = await openTrader(context, { MUG: 9, BOX: 0 });
  await shop.takePreorders("BOX", 5, "2099-03-01");
  await shop.takePreorders("BOX", null);
  await shop.bundle("BOX", { MUG: 2 });
  await shop.place("o", { BOX: 1 });
  await shop.bundle("BOX", null);
  const history = async (code, rest = {}) => (await readSkuHistory(context, shop.caller, { code, ...rest })).items;
  const defined = [
    { what: "noParts" },
    { what: "parts" },
    { what: "noPreorders" },
    { what: "preorders", terms: { limit: 5, expectedAt: "2099-03-01" } },
  ];
  expect((await history("BOX")).flatMap((entry) => entry.defined ?? [])).toEqual(defined);
  expect((await history("BOX", { limit: 1 }))[0].defined).toEqual(defined[0]);
  const { items } = await readActivity(context, shop.caller, { kind: "define" });
  expect(items.map((entry) => entry.defined)).toEqual(defined);
  expect((await history("MUG")).map(({ bundle }) => bundle)).toEqual(["BOX", undefined]);
});
