import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { StockModel } from "../../test/stock-model";
import { codeOf, openTrader } from "../../test/trader";
import { openEnginePool } from "../db/plain-mysql";
import { Keyspace } from "./protocol/keyspace";
import { Shards } from "./shards";

let context: TestContext;
/** A second server's engine parts, to expire holds without waiting for the worker's round. */
let shards: Shards;
beforeAll(async () => {
  context = await openTestContext();
  const { redis, engine, log, databaseUrl } = context;
  const keyspace = Object.assign(new Keyspace(), { prefix: engine.keyPrefix });
  shards = new Shards({ redis, keyspace, pool: openEnginePool(databaseUrl), counters: { ...engine.counters }, log });
});
afterAll(async () => {
  await shards.stores.pool.end();
  await context.close();
});

const STOCK = { A: 8, B: 6 };
const SALE = { sku: "A", quota: 4, perBuyerLimit: 3 };

const count = (max) => fc.integer({ min: 1, max });
const orderId = count(4).map((n) => `o${n}`);
const partId = count(6).map((n) => `p${n}`);
const sku = fc.constantFrom("A", "B");
const units = (max) =>
  fc.oneof(fc.record({ A: count(max) }), fc.record({ B: count(max) }), fc.record({ A: count(max), B: count(max) }));
const options = fc.oneof(
  fc.record({ paid: fc.boolean() }),
  fc.record({ paid: fc.boolean(), sale: fc.constant("sale"), buyer: fc.constantFrom("b1", "b2") }),
);
const change = fc.oneof(
  fc.record({ sku, by: fc.integer({ min: -6, max: 3 }) }),
  fc.record({ sku, actual: fc.nat(9), expectedActual: fc.constantFrom(6, 8) }),
);
const action = (weight, name, ...args) => ({ weight, arbitrary: fc.tuple(fc.constant(name), ...args) });
const actions = fc.array(
  fc.oneof(
    action(8, "place", orderId, units(4), options),
    action(4, "pay", orderId),
    action(1, "cancel", orderId),
    action(2, "cancelPart", orderId, partId, units(2)),
    action(4, "ship", orderId, partId, fc.option(units(2), { nil: undefined, freq: 3 })),
    action(3, "takeBack", orderId, partId, units(1)),
    action(3, "change", fc.tuple(change), partId),
    action(3, "expire", orderId),
    action(3, "retry", fc.nat()),
    action(1, "wipe"),
  ),
  { minLength: 30, maxLength: 40 },
);

it("agrees with a plain model through random operations, retries and wipes", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(actions, async (steps) => {
      const model = new StockModel({ ...STOCK }, SALE);
      const shop = await openTrader(context, STOCK);
      await shop.schedule({ id: "sale", ...SALE });

      for (const [index, step] of steps.entries()) {
        const [name, ...args] = step[0] === "retry" ? steps[step[1] % (index + 1)] : step;
        if (name === "wipe") await shop.wipe();
        else if (name === "expire") {
          model.expire(args[0]);
          await shop.makeDue(args[0]);
          const expiry = { kind: "expire", orderId: args[0], shop: `${shop.shop.id}`, actor: "system" };
          await shards.get(shop.shop.shard).decider.admission.submit(expiry);
        } else if (name !== "retry") {
          const code = codeOf(await shop[name](...args));
          expect(code, JSON.stringify([name, ...args])).toBe(model[name](...args));
          if (name !== "change") expect(await shop.status(args[0])).toBe(model.orders.get(args[0])?.status);
          seen.add(code);
        }
        expect([await shop.level("A"), await shop.level("B")]).toEqual([model.level("A"), model.level("B")]);
        expect(await shop.problems()).toEqual([]);
      }
      expect(new Set(["keys_missing", ...(await shop.rebuildCauses())])).toEqual(new Set(["keys_missing"]));
    }),
    { seed: 20_261, numRuns: 20, endOnFailure: true },
  );

  const refusals = ["insufficient_stock", "below_pending", "stale_count", "id_reused", "exceeds_order", "buyer_limit"];
  expect([...seen]).toEqual(
    expect.arrayContaining([...refusals, "order_not_paid", "order_cancelled", "sale_sold_out"]),
  );
});
