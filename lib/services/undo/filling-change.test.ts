import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, openTrader } from "../../../test/trader";
import { findFillingChange } from "./filling-change";
import { previewUndo, undoChange } from "./undo-change";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

/** X has the 4 that are there, and Y and Z wait for 2 each. */
async function openShop() {
  const shop = await openTrader(context, { A: 4 });
  await shop.takePreorders("A", 10);
  for (const [id, units] of Object.entries({ X: 4, Y: 2, Z: 2 }))
    await shop.place(id, { A: units }, { preorder: true, paid: true });
  return {
    ...shop,
    offer: async () => (await findFillingChange(context, shop.caller, { code: "a" })).change,
    preview: ({ id }) => previewUndo(context, shop.caller, { step: id }),
    async adjust(by: number) {
      expect(codeOf(await shop.change([{ sku: "A", by }]))).toBe("ok");
      await shop.fill();
    },
  };
}

it("offers the change that filled orders, newest first, and its preview says who waits again", async () => {
  const shop = await openShop();
  expect(await shop.offer()).toBeNull();
  await shop.adjust(1);
  await shop.adjust(35);
  for (const [given, units] of [
    [3, 35],
    [1, 1],
  ]) {
    const change = await shop.offer();
    expect(change).toMatchObject({ what: "change", given, takes: { units, from: "main" } });
    expect(await shop.preview(change)).toMatchObject({ possible: units, waitAgain: [{ sku: "A", quantity: given }] });
    expect(await undoChange(context, shop.caller, { step: change.id })).toMatchObject({ left: 0 });
  }
  expect([await shop.offer(), await shop.level("A"), (await shop.row("A")).waiting]).toEqual([null, "4/0", 4]);
});

it("still offers it after selling was stopped, and not once its units have shipped", async () => {
  const shop = await openShop();
  await shop.adjust(36);
  await shop.adjust(-32);
  await shop.ship("Y", "s");
  expect(await shop.offer()).toMatchObject({ given: 2 });
  expect(await shop.preview(await shop.offer())).toMatchObject({ possible: 2, waitAgain: [{ quantity: 2 }] });
  await shop.ship("Z", "s");
  expect(await shop.offer()).toBeNull();
});

it("foretells no waiting where free units cover the undo", async () => {
  const shop = await openShop();
  await shop.adjust(4);
  await shop.adjust(9);
  expect(await shop.preview(await shop.offer())).toMatchObject({ possible: 4, waitAgain: [] });
});

it("names a receipt, a return and a move, also before the worker has filled", async () => {
  const shop = await openShop();
  await shop.send("PO", { A: 1 }, { to: "main", supplier: "Acme" });
  await shop.receive("PO", "r");
  expect(await shop.offer()).toMatchObject({ what: "receipt", id: "PO", given: 1 });
  await shop.ship("X", "s");
  await shop.takeBack("X", "r", { A: 1 });
  expect(await shop.offer()).toMatchObject({ what: "return", id: "X", given: 1 });
  await shop.addLocation("shed", false);
  await shop.change([{ sku: "A", location: "shed", by: 5 }]);
  await shop.move("m", "shed", "main", { A: 5 });
  await shop.fill();
  expect(await shop.offer()).toMatchObject({ what: "move", given: 2 });
  expect(await shop.preview(await shop.offer())).toMatchObject({ waitAgain: [{ quantity: 2 }] });
});
