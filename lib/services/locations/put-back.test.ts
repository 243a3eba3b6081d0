import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { undoReturn } from "../undo/order-steps";
import { undoChange } from "../undo/undo-change";
import { putBack } from "./put-back";
import { readOrigins } from "./read-origins";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const ASIDE = "set-aside";

async function openShop() {
  const shop = await openTrader(context, { A: 10 });
  await shop.addLocation("north");
  await shop.change([{ sku: "A", by: 10, location: "north" }]);
  async function origins(location = ASIDE, sku = "A") {
    const read = await readOrigins(context, shop.caller, { sku, location });
    return read.origins.map((share) => `${share.units} ${share.location}`);
  }
  return { shop, origins };
}

it("follows moves, also through another location that does not sell, and what has left again", async () => {
  const { shop, origins } = await openShop();
  await shop.addLocation("repair", false);
  await shop.move("1", "north", ASIDE, { A: 3 });
  await shop.move("2", "main", ASIDE, { A: 2 });
  await shop.change([{ sku: "A", by: 4, location: ASIDE }]);
  expect(await origins()).toEqual(["3 north", "2 main"]);
  await shop.move("3", ASIDE, "main", { A: 1 });
  await shop.move("4", ASIDE, "repair", { A: 2 });
  expect([await origins(), await origins("repair")]).toEqual([["1 north", "1 main"], ["2 north"]]);

  await shop.change([{ sku: "A", by: -2, location: "repair" }], "scrap", { reason: "damaged" });
  expect(await origins("repair")).toEqual([]);
  await undoChange(context, shop.caller, { step: `${(await shop.ledger()).at(-1).step_seq}` });
  await shop.rename("A", "B");
  expect(await origins("repair", "B")).toEqual(["2 north"]);
});

it("follows returns to where their order shipped from, and damaged units to their delivery's destination", async () => {
  const { shop, origins } = await openShop();
  await shop.place("o", { A: 4 }, { paid: true });
  await shop.ship("o", "s1", { A: 2 });
  await shop.ship("o", "s2", { A: 2 }, { location: "north" });
  await shop.takeBack("o", "good", { A: 1 });
  await shop.takeBack("o", "wrong", { A: 3 }, { location: ASIDE });
  expect(await origins()).toEqual(["1 main", "2 north"]);
  await shop.send("po", { A: 5 }, { to: "north", supplier: "Acme" });
  await shop.receive("po", "box", undefined, { lines: [{ sku: "A", quantity: 5, damaged: 4 }] });
  expect(await origins()).toEqual(["1 main", "6 north"]);
  await undoReturn(context, shop.caller, { orderId: "o", returnId: "wrong" });
  expect(await origins()).toEqual(["4 north"]);
});

it("puts units back at several locations once, and says how far it got", async () => {
  const { shop } = await openShop();
  await shop.move("1", "main", ASIDE, { A: 5 });
  const to = [
    { location: "north", units: 1 },
    { location: "main", units: 2 },
  ];
  const put = (id) => putBack(context, shop.caller, { id, sku: "A", from: ASIDE, to });
  for (const _ of [1, 2]) expect([await put("p"), await shop.level("A")]).toEqual([{ ok: true, moved: 3 }, "18/18"]);
  expect(await put("q")).toMatchObject({ moved: 1, refusal: { code: "location_short" } });
  expect([await shop.level("A"), await shop.problems()]).toEqual(["19/19", []]);
});
