import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { inKeys } from "../../../test/words";
import { undoReturn, undoShipment } from "../undo/order-steps";
import { exportOrders } from "./export-orders";
import { listOrders } from "./list-orders";
import { previewOrderUndo } from "./preview-undo";
import { readShipment } from "./read-order";
import { readOrderStory } from "./read-order-story";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const orderId = "o";

/** Order `o` has shipped 2 from main as `s1`, and 1 from north as `s2`. */
async function shippedShop() {
  const shop = await openTrader(context, { A: 2 });
  await shop.addLocation("north");
  await shop.change([{ sku: "A", by: 1, location: "north" }]);
  await shop.place(orderId, { A: 3 }, { paid: true });
  await shop.ship(orderId, "s1", { A: 2 }, { tracking: "KEPT" });
  await shop.ship(orderId, "s2", { A: 1 }, { tracking: "WRONG" });
  const story = () => readOrderStory(context, shop.caller, { orderId });
  const out = async () => (await story()).skus[0].shippedFrom.map(({ units, location }) => `${units} ${location}`);
  return { shop, story, out, caller: shop.caller };
}

it("knows where the units that are still out left from, through returns and undos", async () => {
  const { shop, out, caller } = await shippedShop();
  await shop.rename("A", "B");
  expect(await out()).toEqual(["2 main", "1 north"]);
  await shop.takeBack(orderId, "r1", { B: 1 }, { location: "north" });
  expect(await out()).toEqual(["2 main"]);
  await undoReturn(context, caller, { orderId, returnId: "r1" });
  await shop.takeBack(orderId, "r2", { B: 1 }, { restock: false });
  expect(await out()).toEqual(["1 main", "1 north"]);
  await undoShipment(context, caller, { orderId, shipmentId: "s2" });
  expect(await out()).toEqual(["1 main"]);
});

it("keeps an undone shipment in the timeline, and nowhere else", async () => {
  const { story, caller } = await shippedShop();
  const preview = () => previewOrderUndo(context, caller, { orderId, what: "shipment", id: "s2" });
  expect((await preview()).lines).toEqual([{ sku: "A", location: "north", units: 1, possible: 1 }]);
  await undoShipment(context, caller, { orderId, shipmentId: "s2" });
  expect((await preview()).lines).toEqual([]);

  const { steps } = await story();
  expect(steps.slice(2).map(({ kind, id, lines }) => [kind, id, lines[0].location, lines[0].undone])).toEqual([
    ["ship", "s1", "main", undefined],
    ["ship", "s2", "north", 1],
    ["unship", "s2", "north", undefined],
  ]);
  expect(await readShipment(context, caller, { orderId, shipmentId: "s2" })).toMatchObject({ code: "not_found" });
  const csv = await text((await exportOrders(context, inKeys(caller), { format: "csv" })).bytes);
  expect(csv).toContain(",3,0,2,0,1,,KEPT,");
  expect((await listOrders(context, caller, { q: "WRONG" })).items).toEqual([]);
  expect((await listOrders(context, caller, { status: "paid" })).items).toMatchObject([{ totals: { shipped: 2 } }]);
});

it("names a SKU once where its return went to two locations, with what would be left of it", async () => {
  const { shop, caller } = await shippedShop();
  const lines = Object.entries({ main: 2, north: 1 }).map(([location, quantity]) => ({ sku: "A", quantity, location }));
  await shop.takeBack(orderId, "r", {}, { lines });
  await shop.place("next", { A: 2 });
  const { refusal } = await previewOrderUndo(context, caller, { orderId, what: "return", id: "r" });
  expect(refusal).toEqual(await undoReturn(context, caller, { orderId, returnId: "r" }));
  expect(refusal.lines).toMatchObject([{ requested: 0, pending: 2 }]);
});

it("foretells how far a return can be undone, and names the orders in the way", async () => {
  const { shop, story, caller } = await shippedShop();
  await shop.takeBack(orderId, "r", { A: 3 });
  await shop.place("next", { A: 2 });
  const preview = () => previewOrderUndo(context, caller, { orderId, what: "return", id: "r" });
  expect(await preview()).toMatchObject({
    lines: [{ location: "main", units: 3, possible: 1 }],
    refusal: { code: "below_pending", lines: [{ orders: ["next"] }] },
  });
  await undoReturn(context, caller, { orderId, returnId: "r", partly: true });
  expect((await story()).steps.at(-2)).toMatchObject({ kind: "return", lines: [{ quantity: 3, undone: 1 }] });
  await shop.cancel("next");
  expect(await preview()).toEqual({
    ok: true,
    given: [],
    lines: [{ sku: "A", location: "main", units: 2, possible: 2 }],
  });
});
