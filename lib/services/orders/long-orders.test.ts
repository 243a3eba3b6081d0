import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { numbered, spreadStock } from "../../../test/spread";
import { linesOf, openTrader } from "../../../test/trader";
import { inKeys } from "../../../test/words";
import { UNAVAILABLE } from "../../stock/results";
import { importFile } from "../imports/import-file";
import { exportOrders } from "./export-orders";
import { readOrderStory } from "./read-order-story";
import { readPicking } from "./read-picking";
import { shipInParts, shipOrders } from "./ship-orders";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const each = (codes: string[], units: number) => Object.fromEntries(codes.map((code) => [code, units]));

/** Each SKU has 2 units at each of 100 locations. */
async function spreadShop(count: number) {
  const [shop, codes] = [await openTrader(context, { PLAIN: 1 }), numbered("S", count)];
  await spreadStock(context.engine, shop.caller, codes, numbered("site-", 100), 2);
  return { shop, codes };
}

it("ships some of an order in parts, and after a lost answer goes on and ships nothing twice", async () => {
  const { shop, codes } = await spreadShop(90);
  await shop.place("o", each(codes, 200), { paid: true });
  const command = { orderId: "o", shipment: { id: "s", lines: linesOf(each(codes, 100)), tracking: "JD1" } };
  const { shipOrder } = context.engine;
  vi.spyOn(context.engine, "shipOrder")
    .mockImplementationOnce(shipOrder)
    .mockImplementationOnce((...call) => shipOrder(...call).then(() => UNAVAILABLE));
  expect(await shipInParts(context, shop.caller, command)).toEqual(UNAVAILABLE);
  vi.restoreAllMocks();

  for (const replayed of [false, true]) {
    const { order, ...result } = await shipInParts(context, shop.caller, command);
    expect([result.replayed, order.shipments.map(({ id, skusLeft }) => [id, skusLeft])]).toEqual([
      replayed,
      [
        ["s", 50],
        ["s/2", 10],
        ["s/3", undefined],
      ],
    ]);
    expect(new Set(order.lines.map(({ shipped }) => shipped))).toEqual(new Set([100]));
  }
  expect(
    await shipOrders(context, shop.caller, { id: "rest", orders: [{ orderId: "o", expectedVersion: 5 }] }),
  ).toEqual({
    ok: true,
    shipped: 1,
    changed: [],
    refused: [],
    unanswered: [],
  });
  expect([await shop.status("o"), await shop.level("S1089"), await shop.problems()]).toEqual(["shipped", "0/0", []]);

  // The first SKU's lines are in the ledger alone by now.
  const csv = await text((await exportOrders(context, inKeys(shop.caller), { format: "csv" })).bytes);
  expect(csv.split("\n").filter((row) => row.includes("JD1"))).toHaveLength(90);
});

it("bounds a long order's picks, shelves and timeline, and says what follows", async () => {
  const { shop, codes } = await spreadShop(125);
  await shop.place("o", each(codes, 200), { paid: true });
  const { orders, stops } = await readPicking(context, shop.caller, { orderIds: ["o"] });
  expect([orders[0].lines.length, orders[0].later.length, stops.length]).toEqual([10, 115, 1_000]);
  const before = await readOrderStory(context, shop.caller, { orderId: "o" });
  expect([before.skus[124].shelves.length, before.earlierSteps]).toEqual([80, 0]);

  await shipOrders(context, shop.caller, { id: "s", orders: [{ orderId: "o", expectedVersion: 2 }] });
  const { steps, earlierSteps, skus } = await readOrderStory(context, shop.caller, { orderId: "o" });
  expect([earlierSteps, steps.map(({ lines }) => lines.length)]).toEqual([3, [2_000, 2_000, 2_000, 2_000, 2_000, 500]]);
  // Also of the SKUs whose shipments have lost their lines.
  expect(new Set(skus.map(({ shippedFrom }) => shippedFrom.at(-1).location))).toEqual(new Set(["site-1099"]));
});

it("leaves the orders that a pick list has no room for to the next", async () => {
  const { shop, codes } = await spreadShop(120);
  const orderIds = numbered("o", 12);
  for (const [index, id] of orderIds.entries())
    await shop.place(id, each(codes.slice(10 * index, 10 * index + 10), 200), { paid: true });
  const { orders, ordersLeft, leftOut } = await readPicking(context, shop.caller, { orderIds });
  expect([orders.map(({ id }) => id), ordersLeft, leftOut]).toEqual([orderIds.slice(0, 10), 2, []]);
});

it("imports archived SKUs that had units at many locations", async () => {
  const { shop, codes } = await spreadShop(45);
  await context.engine.archiveSkus(shop.caller, codes);
  const bytes = Buffer.from(`sku,location,quantity\n${codes.map((code) => `${code},main,3\n`).join("")}`);
  expect(await importFile(context, shop.caller, { bytes, name: "back.csv", apply: true })).toMatchObject({
    ok: true,
    report: { refused: [] },
  });
  expect([(await shop.row("S1044")).archived, await shop.problems()]).toEqual([0, []]);
});
