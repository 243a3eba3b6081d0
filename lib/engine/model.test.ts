import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { openShards } from "../../test/second-server";
import { StockModel } from "../../test/stock-model";
import { codeOf, openTrader } from "../../test/trader";
import type { Shards } from "./shards";

let context: TestContext;
/** A second server's engine parts, to expire holds without waiting for the worker's round. */
let shards: Shards;
beforeAll(async () => {
  context = await openTestContext();
  shards = await openShards(context);
});
afterAll(() => context.close());

const STOCK = { A: 8, B: 6, S: 9, M: 9 };
const SALES = [
  { id: "sale", quotas: { A: 4 }, perBuyerLimit: 3 },
  { id: "drop", quotas: { S: 3, M: 4 }, perBuyerLimit: 4, exclusive: true },
];

const count = (max) => fc.integer({ min: 1, max });
const orderId = count(4).map((n) => `o${n}`);
const partId = count(8).map((n) => `p${n}`);
const deliveryId = fc.constantFrom("d1", "d2");
const sku = fc.constantFrom("A", "B");
const unitsOf = (max, ...sets) =>
  fc.oneof(...sets.map((skus) => fc.record(Object.fromEntries([...skus].map((each) => [each, count(max)])))));
const units = (max) => unitsOf(max, "A", "B", "AB");
const cart = (max) => unitsOf(max, "A", "A", "B", "AB", "S", "SM", "AM");
/** X and Y are codes that A or B may be given. */
const anyCodes = (max) =>
  fc.oneof({ weight: 4, arbitrary: cart(max) }, { weight: 1, arbitrary: unitsOf(max, "X", "AX", "XY") });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const buyer = fc.constantFrom("b1", "b2");
const options = fc.oneof(
  fc.record({ paid: fc.boolean(), buyer }),
  fc.record({ paid: fc.boolean(), sale: fc.constant("sale"), buyer }),
);
const location = fc.constantFrom(undefined, "main", "north", "set-aside");
const change = fc.oneof(
  fc.record({ sku, location, by: fc.integer({ min: -6, max: 3 }) }),
  fc.record({ sku, location, actual: fc.nat(9), expectedActual: fc.constantFrom(0, 6, 8) }),
);
const action = (weight, name, ...args) => ({ weight, arbitrary: fc.tuple(fc.constant(name), ...args) });
const way = (weight, from, to) => action(weight, "move", partId, fc.constant(from), fc.constant(to), units(4));
const actions = fc.array(
  fc.oneof(
    action(10, "place", orderId, anyCodes(4), options),
    action(2, "rename", sku, fc.constantFrom("X", "Y")),
    action(6, "amend", orderId, partId, cart(4)),
    action(4, "pay", orderId),
    action(1, "cancel", orderId),
    action(2, "cancelPart", orderId, partId, units(2)),
    action(5, "ship", orderId, partId, maybe(units(2)), fc.constantFrom({}, {}, { location: "north" })),
    action(
      3,
      "takeBack",
      orderId,
      partId,
      units(1),
      fc.constantFrom({}, { location: "set-aside" }, { restock: false }),
    ),
    action(4, "change", fc.tuple(change), partId),
    ...[way(2, "main", "north"), way(1, "main", "set-aside"), way(1, "set-aside", "north")],
    action(
      2,
      "send",
      deliveryId,
      units(3),
      fc.constantFrom({ from: "main", to: "north" }, { supplier: "Kiln", to: "main" }),
    ),
    action(3, "receive", deliveryId, partId, maybe(units(2))),
    action(1, "closeDelivery", deliveryId, fc.constantFrom("lost", "back")),
    action(2, "amendDelivery", deliveryId, partId, units(4)),
    action(10, "mend", fc.nat(), partId, fc.record({ A: fc.nat(3), B: fc.nat(3) }, { requiredKeys: ["A"] })),
    action(3, "expire", orderId),
    action(3, "retry", fc.nat()),
    action(1, "wipe"),
    action(2, "forget"),
  ),
  { minLength: 60, maxLength: 70, size: "max" },
);

async function stockOf(shop, code) {
  const { actual, incoming, levels, code: spelt } = await shop.row(code);
  const places = { main: 0, north: 0, "set-aside": 0, ...(JSON.parse(levels) ?? { main: actual }) };
  return { code: spelt, level: await shop.level(code), incoming, ...places };
}

/** The step that mends an earlier one. A shipment is often returned instead, since few returns would fit by chance. */
const MENDS = {
  ship: ([id, partId], newId, { A }) => (A > 0 ? ["takeBack", id, newId, { A: 1 }, {}] : ["undoShipment", id, partId]),
  takeBack: ([id, partId]) => ["undoReturn", id, partId],
  receive: ([id, receiptId], ...correction) => ["correct", id, receiptId, ...correction],
  change: ([, id]) => ["undo", "change", id],
  move: ([id]) => ["undo", "move", id],
};

/** A preview names whichever shortage is the worse. */
const SHORT = ["below_pending", "location_short"];

/** Where an allowance would have to be looked up, an order that is short of stock is told only that. */
const blurred = (code) => (code === "buyer_limit" ? "insufficient_stock" : code);

it("agrees with a plain model through random operations, mends, retries and wipes", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(actions, async (steps) => {
      const model = new StockModel(STOCK, SALES);
      const shop = await openTrader(context, STOCK);
      await shop.addLocation("north");
      for (const { quotas, ...terms } of SALES) {
        await shop.schedule({ ...terms, items: Object.entries(quotas).map(([sku, quota]) => ({ sku, quota })) });
      }

      const mendable = [];
      for (const [index, step] of steps.entries()) {
        let [name, ...args] = step[0] === "retry" ? steps[step[1] % (index + 1)] : step;
        if (name === "mend") {
          const [earlier, ...its] = mendable.at(-1 - (args[0] % Math.min(mendable.length, 3))) ?? [
            "takeBack",
            "o1",
            "p1",
          ];
          [name, ...args] = MENDS[earlier](its, ...args.slice(1));
        }
        if (name === "wipe" || name === "forget") await shop[name]();
        else if (name === "expire") {
          model.expire(args[0]);
          await shop.makeDue(args[0]);
          const expiry = { kind: "expire", orderId: args[0], shop: `${shop.shop.id}`, actor: "system" };
          await shards.get(shop.shop.shard).decider.admission.submit(expiry);
        } else if (name !== "retry") {
          const [code, right] = [codeOf(await shop[name](...args)), model[name](...args)];
          const allowed = right === "short" ? SHORT : [code === "insufficient_stock" ? blurred(right) : right];
          expect(allowed, JSON.stringify([name, ...args])).toContain(code);
          if (name in MENDS && code === "ok") mendable.push([name, ...args]);
          if (typeof args[0] === "string" && args[0].startsWith("o"))
            expect(await shop.status(args[0])).toBe(model.orders.get(args[0])?.status);
          seen.add(code).add(`${name} ${code}`);
        }
        const codes = Object.keys(STOCK);
        expect(await Promise.all(codes.map((code) => stockOf(shop, code)))).toEqual(
          codes.map((code) => model.stock(code)),
        );
        if (index % 5 === 4) expect(await shop.problems()).toEqual([]);
      }
      expect(await shop.problems()).toEqual([]);
      expect(new Set(["keys_missing", ...(await shop.rebuildCauses())])).toEqual(new Set(["keys_missing"]));
    }),
    { seed: 20_261, numRuns: 20, endOnFailure: true },
  );

  const refusals = [
    ...["insufficient_stock", "below_pending", "stale_count", "id_reused", "exceeds_order", "buyer_limit"],
    ...[
      "order_not_paid",
      "order_cancelled",
      "sale_sold_out",
      "location_short",
      "location_required",
      "exceeds_delivery",
    ],
  ];
  const successes = ["takeBack", "amend", "ship", "move", "send", "receive", "closeDelivery"];
  const mends = ["rename", "amendDelivery", "correct", "undoShipment", "undoReturn", "undo"];
  const wanted = [...refusals, ...[...successes, ...mends].map((name) => `${name} ok`)];
  expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
});
