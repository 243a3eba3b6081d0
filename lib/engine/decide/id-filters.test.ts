import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, openTrader, tally, times, traderFor, untilAnswered } from "../../../test/trader";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

async function costOf(work, { counters } = context.engine) {
  const { scriptCalls, lookUps } = counters;
  await work();
  return { scriptCalls: counters.scriptCalls - scriptCalls, lookUps: counters.lookUps - lookUps };
}

const DIRECT = { scriptCalls: 1, lookUps: 0 };
const untilDirect = (shop, rest = () => ({}), engine = context.engine) =>
  expect.poll(() => costOf(() => shop.place(crypto.randomUUID(), { A: 1 }, rest()), engine)).toEqual(DIRECT);

async function inThousands(ids, call) {
  const results = [];
  for (let first = 0; first < ids.length; first += 1_000) {
    results.push(...(await times(1_000, (n) => untilAnswered(() => call(ids[first + n])))));
  }
  return tally(results);
}

it("takes a new order in one script call, and looks it up only until it has read what Redis forgot", async () => {
  const shop = await openTrader(context, { A: 1_000 });
  await untilDirect(shop);
  await shop.place("own", { A: 1 });
  await shop.forget();
  // It has learnt its own orders as it committed them.
  expect(await costOf(() => shop.place("next", { A: 1 }))).toEqual(DIRECT);
  expect(codeOf(await shop.place("own", { A: 1 }))).toBe("replayed");

  const other = await openTestContext(context.databases);
  await traderFor(other, shop.caller).place("theirs", { A: 1 });
  await other.close();
  await shop.place("between", { A: 1 });
  await shop.forget();
  expect(await costOf(() => shop.place("after", { A: 1 }))).toEqual({ scriptCalls: 2, lookUps: 1 });
  await untilDirect(shop);
});

it("asks MySQL nothing about a new buyer, and still limits one whom Redis has forgotten", async () => {
  const shop = await openTrader(context, { A: 1_000 });
  await shop.schedule({ id: "drop", sku: "A", quota: 1_000, perBuyerLimit: 1, exclusive: true });
  await shop.place("first", { A: 1 }, { buyer: "Ann@example.com" });
  await shop.forget();
  await untilDirect(shop, () => ({ buyer: crypto.randomUUID() }));
  expect(codeOf(await shop.place("again", { A: 1 }, { buyer: "ann@example.com" }))).toBe("buyer_limit");
  expect(await shop.rebuildCauses()).toEqual([]);
});

it("knows every forgotten id of a long history", async () => {
  const shop = await openTrader(context, { A: 1_000 });
  const old = Array.from({ length: 9_000 }, (_, n) => `订单-${n}`);
  await inThousands(old, shop.cancel);
  await shop.forget();
  await untilDirect(shop);
  expect(await inThousands(old, (id) => shop.place(id, { A: 1 }))).toEqual({ order_cancelled: 9_000 });
  expect(await shop.rebuildCauses()).toEqual([]);
});

it.each(["forget", "wipe"])(
  "gives a late retry its first answer while its SKU is sold out, after a %s",
  async (how) => {
    const shop = await openTrader(context, { A: 1 });
    const other = await openTestContext(context.databases);
    // This server's filters are complete before the order is placed on another.
    await expect.poll(() => costOf(() => shop.place(crypto.randomUUID(), { A: 2 }))).toEqual(DIRECT);
    await traderFor(other, shop.caller).place("o", { A: 1 }, { paid: true });
    await other.close();
    await shop.ship("o", "s");
    await shop[how]();

    expect(await shop.place("o", { A: 1 }, { paid: true })).toMatchObject({
      replayed: true,
      order: { status: "shipped" },
    });
    await untilDirect(shop);
    expect(codeOf(await shop.place("o", { A: 1 }, { paid: true }))).toBe("replayed");
    const ids = Array.from({ length: 3_000 }, (_, n) => `new-${n}`);
    const cost = await costOf(async () => {
      expect(await inThousands(ids, (id) => shop.place(id, { A: 1 }))).toEqual({ insufficient_stock: 3_000 });
    });
    expect(cost.lookUps).toBe(0);
  },
);

it("does not say sold out from a Redis that has gone back in time", async () => {
  const shop = await openTrader(context, { A: 0 });
  await untilDirect(shop);
  const restore = await shop.snapshot();
  await shop.change([{ sku: "A", by: 1 }]);
  await shop.place("o", { A: 1 });
  await restore();
  expect(codeOf(await shop.place("o", { A: 1 }))).toBe("replayed");
});

it("applies an id once even where its record was deleted from Redis", async () => {
  const shop = await openTrader(context, { A: 1_000 });
  await untilDirect(shop);
  await shop.place("o", { A: 4 });
  await shop.cancel("o");
  await context.redis.hdel(shop.key("recent"), shop.field("order:o"));
  expect(await shop.place("o", { A: 4 })).toMatchObject({ replayed: true, order: { status: "cancelled" } });
  expect(await shop.problems()).toEqual([]);
});
