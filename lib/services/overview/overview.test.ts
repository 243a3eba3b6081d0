import fc from "fast-check";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { createTestShop, openTestContext, type TestContext } from "../../../test/context";
import { insertNeighbour } from "../../../test/shops";
import { openTrader } from "../../../test/trader";
import { DAY_MS } from "../../stock/limits";
import { slotAt } from "../../stock/views/overview";
import { rollUp } from "../roll-ups/roll-up";
import { SOLD } from "../roll-ups/sold";
import { listSold } from "./list-sold";
import { readOverview } from "./read-overview";
import { listPace } from "./read-sold";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());
afterEach(() => vi.useRealTimers());

async function overviewOf({ caller }, stepRows?: number) {
  await rollUp(context.dbOf(caller.shop), SOLD, caller.shop.id, stepRows);
  return readOverview(context, caller);
}

const soldBySku = ({ sold }) => Object.fromEntries(sold.bestSellers.map(({ code, sold }) => [code, sold]));
const soldInAll = ({ sold }) => sold.slots.reduce((sum, [, units]) => sum + units, 0);

/** Moves all that the shop has done so far into the past. */
const age = (trader, days: number) =>
  trader.query("UPDATE ledger SET at_ms = at_ms - ? WHERE shop_id = ?", [days * DAY_MS, trader.shop.id]);

it("counts paid units that were not cancelled, whatever the orders went through and however it is read", async () => {
  const order = fc.constantFrom("o1", "o2", "o3");
  const step = fc.tuple(
    fc.constantFrom("place", "pay", "pay", "cancel", "cancelOne", "shipOne", "returnOne", "swap", "grow"),
    order,
  );
  const cancelsAroundPayment = [
    "cancelOne",
    "swap",
    "pay",
    "grow",
    "cancelOne",
    "shipOne",
    "returnOne",
    "swap",
    "cancel",
  ].map((what) => [what, "o1"]);
  await fc.assert(
    fc.asyncProperty(
      fc.array(step, { minLength: 12, maxLength: 16 }),
      fc.integer({ min: 2, max: 9 }),
      async (steps, rows) => {
        const trader = await openTrader(context, { A: 100, B: 100 });
        const orders = new Map();
        const paid = new Set();
        for (const [index, [what, id]] of [["place", "o1"], ["place", "o2"], ...steps].entries()) {
          const result = await {
            place: () => trader.place(id, { A: 3, B: 2 }),
            pay: () => trader.pay(id),
            cancel: () => trader.cancel(id),
            cancelOne: () => trader.cancelPart(id, `p${index}`, { A: 1 }),
            swap: () => trader.amend(id, `p${index}`, { B: 4 }),
            grow: () => trader.amend(id, `p${index}`, { A: 6, B: 5 }),
            shipOne: () => trader.ship(id, `p${index}`, { B: 1 }),
            returnOne: () => trader.takeBack(id, `p${index}`, { B: 1 }),
          }[what]();
          if (result.ok) orders.set(id, result.order);
          if (result.ok && what === "pay") paid.add(id);
          if (index % 7 === 6)
            await Promise.all([0, 1].map(() => rollUp(context.dbOf(trader.shop), SOLD, trader.shop.id, rows)));
        }

        const expected = {};
        for (const { sku, quantity, cancelled } of [...paid].flatMap((id) => orders.get(id).lines)) {
          if (quantity > cancelled) expected[sku] = (expected[sku] ?? 0) + quantity - cancelled;
        }
        const overview = await overviewOf(trader, rows);
        expect(soldBySku(overview)).toEqual(expected);
        expect(soldInAll(overview)).toBe((expected.A ?? 0) + (expected.B ?? 0));
      },
    ),
    { seed: 9, numRuns: 5, examples: [[cancelsAroundPayment, 3]] },
  );
});

it("counts a hold that expired only once it is paid after all", async () => {
  const trader = await openTrader(context, { A: 100 });
  await Promise.all([
    trader.place("late", { A: 2 }, { holdSeconds: 1 }),
    trader.place("never", { A: 5 }, { holdSeconds: 1 }),
  ]);
  context.engine.startWorker();
  await vi.waitUntil(async () => (await overviewOf(trader)).orders.held === 0, { timeout: 30_000, interval: 100 });
  expect(soldInAll(await overviewOf(trader))).toBe(0);

  await trader.pay("late");
  await trader.cancel("never");
  expect(soldBySku(await overviewOf(trader))).toEqual({ A: 2 });
});

it("takes a cancellation off the day of payment, and leaves old sales out of the pace", async () => {
  const trader = await openTrader(context, { A: 100 });
  await trader.place("ancient", { A: 20 }, { paid: true });
  await age(trader, 30);
  await trader.place("old", { A: 10 }, { paid: true });
  await age(trader, 8);
  await trader.place("recent", { A: 4 }, { paid: true });
  await age(trader, 2);
  const [, old, recent] = (await trader.ledger()).filter(({ kind }) => kind === "pay").map((row) => slotAt(row.at_ms));
  await overviewOf(trader);

  for (const id of ["ancient", "old", "recent"]) await trader.cancelPart(id, "part", { A: 1 });
  const overview = await overviewOf(trader);
  expect(overview.sold.slots).toEqual([
    [old, 9],
    [recent, 3],
  ]);
  expect(soldBySku(overview)).toEqual({ A: 3 });
});

it("counts what an amendment adds or drops on the day of payment, where the order is listed once", async () => {
  const trader = await openTrader(context, { A: 100, B: 100 });
  await trader.place("o", { A: 1 }, { paid: true });
  await age(trader, 2);
  await trader.amend("o", "more", { A: 1, B: 5 });
  await overviewOf(trader);
  await trader.amend("o", "swap", { B: 3 });
  const overview = await overviewOf(trader);
  const payment = (await trader.ledger()).find(({ kind }) => kind === "pay");
  expect([overview.sold.slots, soldBySku(overview)]).toEqual([[[slotAt(payment.at_ms), 3]], { B: 3 }]);

  const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toISOString();
  const listed = (from, to) => listSold(context, trader.caller, { from: daysAgo(from), to: daysAgo(to) });
  expect(await listed(3, 1)).toMatchObject({ items: [{ id: "o", units: 3 }], total: 3 });
  expect(await listed(1, -1)).toMatchObject({ items: [], total: 0 });
});

it("lets sales leave the pace after a week, and the chart after a month", async () => {
  const trader = await openTrader(context, { A: 100, B: 100, C: 100 });
  await trader.place("early", { A: 5, B: 1, C: 1 }, { paid: true });
  await age(trader, 5);
  await trader.place("late", { A: 2 }, { paid: true });
  expect(soldBySku(await overviewOf(trader))).toEqual({ A: 7, B: 1, C: 1 });

  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, now: Date.now() + 3 * DAY_MS });
  const later = await overviewOf(trader, 2);
  expect([soldBySku(later), soldInAll(later)]).toEqual([{ A: 2 }, 9]);
  vi.setSystemTime(Date.now() + 30 * DAY_MS);
  expect((await overviewOf(trader)).sold).toEqual({ slots: [], bestSellers: [], runningOut: [] });
});

it("ranks by days left, over a new SKU's own age, and follows restocking and archiving", async () => {
  const trader = await openTrader(context, { SLOW: 27, FAST: 100, GONE: 1, RETIRED: 9, IDLE: 1 });
  await age(trader, 20);
  await trader.create({ "NEW-?'s": 15 });
  await trader.place("o", { SLOW: 7, FAST: 70, GONE: 1, RETIRED: 2, "NEW-?'s": 5 }, { paid: true });
  await trader.ship("o", "s");
  const ranking = async () =>
    (await overviewOf(trader)).sold.runningOut.map((sku) => [sku.code, sku.available / sku.perDay]);
  expect(await ranking()).toEqual([
    ["GONE", 0],
    ["NEW-?'s", 2],
    ["FAST", 3],
    ["SLOW", 20],
    ["RETIRED", 24.5],
  ]);

  await trader.change([{ sku: "FAST", by: 370 }]);
  await context.engine.archiveSkus(trader.caller, ["RETIRED"]);
  expect(await ranking()).toEqual([
    ["GONE", 0],
    ["NEW-?'s", 2],
    ["SLOW", 20],
    ["FAST", 40],
  ]);
  const { items } = await listPace(context, trader.caller, { ranking: "bestSellers", cursor: 3 });
  expect(items).toMatchObject([
    { code: "RETIRED", available: null },
    { code: "GONE", available: 0 },
  ]);
});

it("says what needs attention, in this shop alone", async () => {
  expect(await readOverview(context, await createTestShop(context))).toMatchObject({ empty: true, outOfStock: 0 });
  const trader = await openTrader(context, { OUT: 0, LOW: 5, FINE: 50, ARCHIVED: 0 });
  await context.engine.archiveSkus(trader.caller, ["ARCHIVED"]);
  await trader.place("paid", { FINE: 1 }, { paid: true });
  await trader.place("held", { FINE: 1 });
  await trader.schedule({ id: "now", sku: "FINE", quota: 5 });
  await trader.schedule({ id: "far-off", sku: "FINE", quota: 5, startsAt: "2099-01-01T00:00:00Z" });
  expect(await overviewOf(trader)).toMatchObject({
    empty: false,
    outOfStock: 1,
    lowStock: 1,
    orders: { held: 1, paid: 1 },
    sales: [{ id: "now", phase: "live" }],
    driftAtMs: null,
  });

  await trader.query("UPDATE skus SET actual = 9, available = 9 WHERE shop_id = ? AND sku_key = 'low'", [
    trader.shop.id,
  ]);
  await context.engine.repair(trader.caller);
  expect((await overviewOf(trader)).driftAtMs).toBe((await trader.ledger()).at(-1).at_ms);
  await age(trader, 4);
  await trader.query("UPDATE repairs SET at_ms = at_ms - ? WHERE shop_id = ?", [4 * DAY_MS, trader.shop.id]);
  expect((await overviewOf(trader)).driftAtMs).toBeNull();
});

it("reports a wrong number in Redis as drift, though it leaves no ledger row", async () => {
  const trader = await openTrader(context, { A: 10 });
  const stored = JSON.parse(await context.redis.hget(trader.key("skus"), trader.field("a")));
  await context.redis.hset(
    trader.key("skus"),
    trader.field("a"),
    JSON.stringify({ ...stored, actual: 99, available: 99 }),
  );
  await trader.place("o", { A: 1 });
  expect((await overviewOf(trader)).driftAtMs).toBeGreaterThan(0);
});

it("does not report a rebuild that a neighbour on the shard may have caused", async () => {
  const trader = await openTrader(context, { A: 10 });
  const { shard } = trader.shop;
  await trader.query("INSERT INTO rebuilds (shard, at_ms, cause, duration_ms) VALUES (?, ?, 'numbers_differ', 1)", [
    shard,
    Date.now() + 5,
  ]);
  expect((await overviewOf(trader)).driftAtMs).toBeGreaterThan(0);
  await insertNeighbour(context, trader.shop);
  expect((await overviewOf(trader)).driftAtMs).toBeNull();
});
