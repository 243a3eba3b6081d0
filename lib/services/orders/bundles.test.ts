import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, linesOf, openTrader, times } from "../../../test/trader";
import { inKeys } from "../../../test/words";
import { gatherBundles, recipesOf } from "../../stock/order-bundles";
import { listSold } from "../overview/list-sold";
import { DEMAND } from "../roll-ups/demand";
import { rollUp } from "../roll-ups/roll-up";
import { exportOrders } from "./export-orders";
import { listOrders } from "./list-orders";
import { readShipment } from "./read-order";
import { readOrderStory } from "./read-order-story";
import { readPicking } from "./read-picking";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());

async function openShop(beans = 200, mugs = 200) {
  const shop = await openTrader(context, { BEAN: beans, MUG: mugs, BOX: 0 });
  expect(codeOf(await shop.bundle("BOX", { BEAN: 2, MUG: 1 }))).toBe("ok");
  return shop;
}

const listed = async ({ caller }, query) =>
  (await listOrders(context, caller, query)).items.map(({ id, units }) => `${id} ${units}`);
const storyOf = ({ caller }, orderId) => readOrderStory(context, caller, { orderId });

it("finds an order by its bundle or a part, whatever the bundle has become", async () => {
  const shop = await openShop();
  await shop.place("boxed", { BOX: 2, BEAN: 1 }, { paid: true });
  await shop.place("loose", { MUG: 1 });
  expect(await listed(shop, { q: "box", status: "open" })).toEqual(["boxed 7"]);
  expect(await listed(shop, { q: "mug" })).toEqual(["loose 1", "boxed 7"]);
  expect(await listed(shop, { sku: "BEAN", status: "open" })).toEqual(["boxed 5"]);
  expect(await listed(shop, { sku: "BOX", status: "open" })).toEqual(["boxed 2"]);
  const { items } = await listOrders(context, shop.caller, { sku: "MUG", status: "paid" });
  expect(items[0].lines[0]).toMatchObject({ sku: "BOX", units: 2, parts: [{ sku: "MUG", quantity: 1 }] });
  await shop.ship("boxed", "s");
  await shop.bundle("BOX", null);
  expect(await listed(shop, { sku: "BOX" })).toEqual(["boxed 2"]);
});

it("adds up to the parts' pending, and to the units sold, across pages", async () => {
  const shop = await openShop();
  await times(60, (number) => shop.place(`o${number}`, { BOX: 1 }, { paid: true }));
  for (const [sku, total] of [
    [undefined, 180],
    ["BEAN", 120],
  ]) {
    const first = await listOrders(context, shop.caller, { status: "open", sku });
    const second = await listOrders(context, shop.caller, { status: "open", sku, cursor: first.nextCursor });
    expect([first.total, [...first.items, ...second.items].reduce((sum, { units }) => sum + units, 0)]).toEqual([
      total,
      total,
    ]);
  }
  expect((await listOrders(context, shop.caller, { status: "open", sku: "BOX" })).total).toBeUndefined();
  const period = { from: new Date(Date.now() - 864e5).toISOString(), to: new Date(Date.now() + 864e5).toISOString() };
  expect((await listSold(context, shop.caller, period)).items[0].units).toBe(3);
});

it("tells each step in bundles, and a part that came back alone as that", async () => {
  const shop = await openShop();
  await shop.place("o", { BOX: 2, BEAN: 1 });
  await shop.amend("o", "a", { BOX: 4, BEAN: 1 });
  await shop.cancelPart("o", "c", { BOX: 1 });
  await shop.amend("o", "b", { BOX: 2, BEAN: 1 });
  await shop.pay("o");
  await shop.ship("o", "s", { BOX: 2 }, { tracking: "JD1" });
  await shop.takeBack("o", "whole", { BOX: 1 });
  await shop.takeBack("o", "part", {}, { lines: [{ sku: "MUG", quantity: 1, bundle: "BOX" }] });
  await shop.undoReturn("o", "whole");
  const { order, steps, skus } = await storyOf(shop, "o");
  const told = steps.map(({ kind, lines }) =>
    kind === "amend"
      ? lines.map(({ sku, before, after }) => `${sku} ${before}→${after}`).join()
      : `${kind} ${gatherBundles(lines, recipesOf(order.lines))
          .map(({ sku, quantity, bundle }) => `${quantity} ${sku}${bundle ? ` in ${bundle}` : ""}`)
          .sort()}`,
  );
  expect(told).toEqual([
    "reserve 1 BEAN,2 BOX",
    "BOX 2→4",
    "cancel 1 BOX",
    "BOX 3→2",
    "pay 1 BEAN,2 BOX",
    "ship 2 BOX",
    "return 1 BOX",
    "return 1 MUG in BOX",
    "unreturn 1 BOX",
  ]);
  expect(skus.find(({ code }) => code === "MUG").shippedFrom).toEqual([{ location: "main", units: 1 }]);

  const { bytes } = await exportOrders(context, inKeys(shop.caller), { format: "csv" });
  expect(parse(await buffer(bytes), { bom: true, columns: true })).toMatchObject([
    { sku: "BOX", shipped: "2", returned: "0", tracking: "JD1", parts: expect.stringMatching(/./) },
    { sku: "BEAN", pending: "1", tracking: "", parts: "" },
  ]);
});

it.each(["paid", "expired"])(
  "tells of a %s order's bundle whose parts have changed, and of taking those",
  async (status) => {
    const shop = await openShop();
    await shop.place("o", { BOX: 3 }, { paid: status === "paid" });
    const lapse = async () => {
      if (status !== "expired") return;
      await shop.makeDue("o");
      await vi.waitUntil(async () => (await shop.status("o")) === "expired", { timeout: 30_000, interval: 50 });
    };
    await shop.bundle("BOX", { MUG: 1, BEAN: 2 });
    expect((await storyOf(shop, "o")).changedBundles).toEqual([]);
    await shop.bundle("BOX", { BEAN: 3 });
    await lapse();
    await shop.amend("o", "fewer", { BOX: 2 });
    await lapse();
    const change = { sku: "BOX", before: linesOf({ BEAN: 2, MUG: 1 }), after: linesOf({ BEAN: 3 }) };
    expect((await storyOf(shop, "o")).changedBundles).toEqual([change]);
    await shop.amend("o", "new", undefined, { newParts: ["BOX"] });
    const { changedBundles, steps } = await storyOf(shop, "o");
    expect(changedBundles).toEqual([]);
    expect(steps.filter(({ kind }) => kind === "amend")).toMatchObject([
      { lines: [{ before: 3, after: 2 }], newParts: [] },
      { lines: [], newParts: [change] },
    ]);
  },
);

it("reads a bundle's shipment from the ledger where the order has dropped its lines", async () => {
  const shop = await openShop();
  await shop.place("o", { BOX: 1 }, { paid: true });
  const { order } = await shop.ship("o", "s");
  await shop.query("UPDATE orders SET shipments = JSON_REMOVE(shipments, '$[0].lines') WHERE shop_id = ?", [
    shop.shop.id,
  ]);
  const { shipment } = await readShipment(context, shop.caller, { orderId: "o", shipmentId: "s" });
  expect(shipment.lines).toEqual(order.shipments[0].lines);
  expect(shipment.lines[0].bundle).toBe("BOX");
});

it("picks the parts together with loose units, and keeps the bundle for the slip", async () => {
  const shop = await openShop(3, 5);
  await shop.addLocation("north");
  await shop.change([{ sku: "BEAN", by: 4, location: "north" }]);
  await shop.place("o", { BOX: 2, BEAN: 1 }, { paid: true });
  const { orders, stops } = await readPicking(context, shop.caller, { orderIds: ["o"] });
  expect(stops.map(({ location, sku, units }) => `${location} ${sku} ${units}`)).toEqual([
    "main BEAN 3",
    "main MUG 2",
    "north BEAN 2",
  ]);
  expect(orders[0].items).toMatchObject([
    { sku: "BOX", quantity: 2, parts: [{ sku: "BEAN", quantity: 2, name: "Product" }, { sku: "MUG" }] },
    { sku: "BEAN", quantity: 1 },
  ]);
});

it("counts the parts of a bundle that was in a sale as the sale's, and no loose unit beside them", async () => {
  const shop = await openShop();
  await shop.schedule({ id: "drop", sku: "BOX", quota: 5 });
  await shop.place("o", { BOX: 3, BEAN: 1 }, { sale: "drop", paid: true });
  await shop.cancelPart("o", "c", { BOX: 1 });
  await rollUp(context.dbOf(shop.shop), DEMAND, shop.shop.id, 1_000);
  const rows = await shop.query(
    "SELECT SUM(units) AS units, SUM(sale_units) AS inSale FROM demand WHERE shop_id = ? GROUP BY sku_key ORDER BY sku_key",
    [shop.shop.id],
  );
  expect(rows.map(({ units, inSale }) => `${inSale} of ${units}`)).toEqual(["4 of 5", "2 of 2"]);
  expect(await listed(shop, { sale: "drop" })).toEqual(["o 7"]);
});

it.each([
  ["a part that has run short", (shop) => shop.place("rival", { BEAN: 196 }), "insufficient_stock"],
  [
    "a sale of the bundle",
    (shop) => shop.schedule({ id: "x", sku: "BOX", quota: 1, exclusive: true }),
    "sale_sold_out",
  ],
  ["a sale of a part", (shop) => shop.schedule({ id: "x", sku: "MUG", quota: 9, exclusive: true }), "sku_in_sale"],
  ["a sale with room", (shop) => shop.schedule({ id: "x", sku: "BOX", quota: 2, exclusive: true }), undefined],
])("foresees what a late payment is told after %s", async (_, meanwhile, code) => {
  const shop = await openShop();
  await shop.place("o", { BOX: 2, BEAN: 1 });
  await shop.makeDue("o");
  await vi.waitUntil(async () => (await shop.status("o")) === "expired", { timeout: 30_000, interval: 50 });
  expect(codeOf(await meanwhile(shop))).toBe("ok");
  const { order, paymentRefusal } = await storyOf(shop, "o");
  expect([order.status, paymentRefusal?.code]).toEqual(["expired", code]);
  const paid = await shop.pay("o");
  expect(paid.ok ? undefined : paid).toEqual(paymentRefusal);
});
