import { afterAll, afterEach, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, openTrader, tally, times, untilAnswered } from "../../../test/trader";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());
// The date moves only when a test moves it.
beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

const letTwoMinutesPass = () => vi.setSystemTime(Date.now() + 120_000);

/** What the worker does to an order an hour after it has closed. */
const forget = (shop, ids) => context.redis.hdel(shop.key("orders"), ...ids.map(shop.field));

async function costOf(work) {
  const { scriptCalls, lookUps } = context.engine.counters;
  expect(codeOf(await work())).toBe("ok");
  const { counters } = context.engine;
  return { scriptCalls: counters.scriptCalls - scriptCalls, lookUps: counters.lookUps - lookUps };
}

it("looks up one new order a minute, and takes the others in one script call", async () => {
  const shop = await openTrader(context, { A: 10 });
  const place = (id) => costOf(() => shop.place(id, { A: 1 }));
  const [lookedUp, direct] = [
    { scriptCalls: 2, lookUps: 1 },
    { scriptCalls: 1, lookUps: 0 },
  ];
  expect([await place("a"), await place("b")]).toEqual([lookedUp, direct]);
  letTwoMinutesPass();
  expect([await place("c"), await place("d")]).toEqual([lookedUp, direct]);
});

it("knows every forgotten id of a long history, and looks new ones up until it has read them all", async () => {
  const shop = await openTrader(context, { A: 10 });
  const old = Array.from({ length: 9_000 }, (_, n) => `订单-${n}`);
  const inThousands = async (call) => {
    const results = [];
    for (let first = 0; first < old.length; first += 1_000) {
      results.push(...(await times(1_000, (n) => untilAnswered(() => call(old[first + n])))));
    }
    return tally(results);
  };
  await inThousands(shop.cancel);
  await forget(shop, old);

  const lookUps = [];
  for (let n = 0; n < 6; n++) lookUps.push((await costOf(() => shop.place(`new-${n}`, { A: 1 }))).lookUps);
  expect(lookUps).toEqual([1, 1, 1, 1, 1, 0]);
  expect(await inThousands((id) => shop.place(id, { A: 1 }))).toEqual({ order_cancelled: 9_000 });
  expect(await shop.rebuildCauses()).toEqual([]);
});

it("applies an id once even where Redis has forgotten it too soon", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("o", { A: 4 });
  await shop.cancel("o");
  await forget(shop, ["o"]);
  expect(await shop.place("o", { A: 4 })).toMatchObject({ replayed: true, order: { status: "cancelled" } });
  expect([await shop.level("A"), await shop.problems()]).toEqual(["10/10", []]);
});
