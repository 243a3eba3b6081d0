import { afterAll, afterEach, describe, expect, it } from "vitest";
import { openTestContext } from "../../test/context";
import { SIMULATION_SHARD } from "../stock/installation/shards";
import { DEFAULT_WORKLOAD, STRATEGY_NAMES } from "../stock/simulation";
import { runHeat } from "./heat";
import { STRATEGIES } from "./strategies/index";
import { sweep } from "./sweep";

const context = await openTestContext();
const { db } = context.placement.siteOf(SIMULATION_SHARD);
afterEach(() => sweep(context));
afterAll(() => context.close());

const SKU = { shop: 1, sku: "item" };

/** The first buyer to pause is slow, and comes back once `others` more have passed their check. No clock is involved. */
function oneSlowBuyer(others) {
  let pauses = 0;
  let comeBack = () => {};
  return async () => {
    pauses += 1;
    if (pauses === 1) await new Promise((resolve) => (comeBack = resolve));
    else if (pauses === others + 1) comeBack();
  };
}

async function race(name, changes = {}, { pause, tamper = (strategy) => strategy } = {}) {
  const plan = { ...DEFAULT_WORKLOAD, strategies: [name], wipe: false, pauseMs: 0, ...changes };
  const strategy = await STRATEGIES[name](context, { skus: [{ ...SKU, stock: plan.stock }], pause, sale: plan.sale });
  try {
    const heat = { strategy: name, tried: 0, samples: [] };
    const stop = new AbortController().signal;
    const outcome = await runHeat(heat, {
      strategy: tamper(strategy),
      sku: SKU,
      plan,
      idPrefix: "T-",
      stop,
    });
    return { ...outcome, samples: heat.samples };
  } finally {
    await strategy.close?.();
  }
}

async function select(sql) {
  return (await db.$client.query(sql))[0];
}

const EXACT = [
  ["row-lock", null],
  ["skip-locked", null],
  ["redis-lock", 0],
  ["lua", 0],
  ["lua-buffered", 0],
  ["engine", 0],
];

describe("10 buyers try 10 times each for 50 units", () => {
  it.each(EXACT)("%s sells exactly 50", async (name, redisStock) => {
    const outcome = await race(name);
    expect(outcome).toMatchObject({ verdict: "exact", accepted: 50, refused: 50, sold: 50, oversold: 0, unsold: 0 });
    expect(outcome).toMatchObject({ lost: 0, mysqlStock: 0, redisStock });
    expect(outcome.samples[0]).toMatchObject({ ms: 0, mysql: 50 });
  });

  it("unguarded-sql sells 100", async () => {
    expect(await race("unguarded-sql")).toMatchObject({
      verdict: "oversold",
      sold: 100,
      oversold: 50,
      mysqlStock: -50,
    });
  });

  it("cas never oversells, but leaves units unsold", async () => {
    const outcome = await race("cas");
    expect(outcome).toMatchObject({ verdict: "undersold", oversold: 0, mysqlStock: outcome.unsold });
    expect(outcome.accepted).toBe(50 - outcome.unsold);
  });

  it("redis-check-then-decr oversells", async () => {
    const outcome = await race("redis-check-then-decr", {}, { pause: oneSlowBuyer(50) });
    expect(outcome).toMatchObject({ verdict: "oversold", accepted: 50 + outcome.oversold });
    expect(outcome).toMatchObject({ mysqlStock: -outcome.oversold, redisStock: -outcome.oversold });
  });

  it("redis-decr ends with MySQL at 0 and Redis below", async () => {
    const outcome = await race("redis-decr", {}, { pause: oneSlowBuyer(50) });
    expect(outcome).toMatchObject({ verdict: "miscounted", sold: 50, mysqlStock: 0 });
    expect(outcome.redisStock).toBeLessThan(0);
  });

  it("lua-buffered answers while MySQL cannot be written, and catches up", async () => {
    const blocker = await db.$client.getConnection();
    const tamper = (strategy) => ({
      ...strategy,
      async drain() {
        expect(await strategy.readStock(SKU)).toEqual({ redis: 0, mysql: 50 });
        await blocker.query("UNLOCK TABLES");
        await strategy.drain();
      },
    });
    await blocker.query("LOCK TABLES trial_orders READ");
    expect(await race("lua-buffered", {}, { tamper })).toMatchObject({ verdict: "exact", mysqlStock: 0 });
    blocker.release();
  });
});

describe("when Redis loses its data in mid-sale", () => {
  // One buyer, so that the wipe follows the 25th answer with nothing in between.
  it("lua-buffered loses orders and oversells", async () => {
    const outcome = await race("lua-buffered", { wipe: true, buyers: 1, attempts: 100 });
    expect(outcome).toMatchObject({ verdict: "oversold", wiped: true, accepted: 50 + outcome.oversold });
    expect(outcome.lost).toBeGreaterThan(0);
  });

  it("the engine rebuilds, and sells exactly 50", async () => {
    const outcome = await race("engine", { wipe: true });
    expect(outcome).toMatchObject({ verdict: "exact", wiped: true, accepted: 50, lost: 0, redisStock: 0 });
    expect(await select("SELECT 1 FROM rebuilds WHERE cause = 'keys_missing'")).not.toEqual([]);
  });
});

describe("other workloads", () => {
  it.each(EXACT)("%s takes orders of 3 units, and sells unpaid ones again", async (name) => {
    const outcome = await race(name, { units: 3, unpaidPercent: 25 });
    expect(outcome).toMatchObject({ verdict: "exact", oversold: 0, mysqlStock: 50 - outcome.sold });
    expect(outcome.unpaid).toBe(Math.floor(outcome.accepted / 4));
    expect(outcome.sold).toBe(3 * (outcome.accepted - outcome.unpaid));
    expect(outcome.unpaid).toBeGreaterThanOrEqual(4);
  });

  it("skip-locked refills its pool", async () => {
    const outcome = await race("skip-locked", { stock: 2_500, units: 100, attempts: 3 });
    expect(outcome).toMatchObject({ verdict: "exact", accepted: 25, mysqlStock: 0 });
  });

  it("the engine keeps a sale's quota", async () => {
    const outcome = await race("engine", { sale: { quota: 15, perBuyerLimit: 2 } });
    expect(outcome).toMatchObject({ verdict: "exact", sold: 15, unsold: 0, overLimit: 0, mysqlStock: 35 });
  });

  it("the engine keeps a sale's limit per buyer", async () => {
    const outcome = await race("engine", { sale: { quota: 40, perBuyerLimit: 2 } });
    expect(outcome).toMatchObject({ verdict: "exact", sold: 20, unsold: 20, overLimit: 0 });
  });

  it.each(["row-lock", "engine"])("%s takes all of an order's lines or none, in any order", async (name) => {
    const skus = [1, 2].flatMap((shop) => ["a", "b", "c"].map((sku) => ({ shop, sku, stock: sku === "c" ? 20 : 100 })));
    const strategy = await STRATEGIES[name](context, { skus });
    const orders = Array.from({ length: 100 }, (_, index) => ({
      id: `${index}`,
      shop: 1 + (index % 2),
      lines: [...["abc", "cba", "bca"][index % 3]].map((sku) => ({ sku, quantity: 1 })),
    }));
    const answers = await Promise.all(orders.map((order) => strategy.buy(order)));
    const stocks = await Promise.all(skus.map((sku) => strategy.readStock(sku)));
    await strategy.close?.();
    expect(answers.filter(Boolean)).toHaveLength(40);
    expect(stocks.map(({ mysql }) => mysql)).toEqual([80, 80, 0, 80, 80, 0]);
  });

  it.each(STRATEGY_NAMES)("%s writes an order row and a ledger row per order", async (name) => {
    await race(name, { buyers: 1, attempts: 2, units: 3, unpaidPercent: 50 });
    const prefix = name === "engine" ? "" : "trial_";
    expect(await select(`SELECT status, \`lines\` FROM ${prefix}orders ORDER BY seq`)).toEqual([
      { status: "held", lines: '[["item",3,0,0,0]]' },
      { status: "cancelled", lines: '[["item",3,0,0,3]]' },
    ]);
    const moves = await select(`SELECT available_change AS units FROM ${prefix}ledger WHERE quantity > 0 ORDER BY seq`);
    expect(moves.map(({ units }) => units)).toEqual([-3, -3, 3]);
  });
});

describe("the judge is not fooled by", () => {
  const answering = (answer) => ({ tamper: (strategy) => ({ ...strategy, buy: (order) => answer(strategy, order) }) });

  it("a yes with no order behind it", async () => {
    const outcome = await race(
      "row-lock",
      { attempts: 2 },
      answering(async () => true),
    );
    expect(outcome).toMatchObject({ verdict: "lost", lost: 20 });
  });

  it("a no that took stock", async () => {
    const denying = answering((strategy, order) => strategy.buy(order).then(() => false));
    expect(await race("row-lock", {}, denying)).toMatchObject({ verdict: "miscounted", accepted: 0, sold: 50 });
  });

  it("one SKU sold past its quota, though the sale's total holds", async () => {
    const quotas = (first, second) => [
      { sku: SKU.sku, stock: 50, quota: first },
      { sku: "other", stock: 50, quota: second },
    ];
    const sale = { quota: 10, perBuyerLimit: null, items: quotas(5, 5) };
    const skus = sale.items.map((item) => ({ ...SKU, ...item }));
    const strategy = await STRATEGIES.engine(context, { skus, sale: { ...sale, items: quotas(7, 3) } });
    const plan = { ...DEFAULT_WORKLOAD, pauseMs: 0, sale };
    const heat = { strategy: "engine", tried: 0, samples: [] };
    const stop = new AbortController().signal;
    const outcome = await runHeat(heat, { strategy, sku: SKU, plan, idPrefix: "T-", stop });
    expect(outcome).toMatchObject({ verdict: "oversold", sold: 10, oversold: 2, unsold: 2 });
  });

  it("a strategy that ignores a sale's rules", async () => {
    const sale = { quota: 40, perBuyerLimit: 2 };
    expect(await race("row-lock", { sale })).toMatchObject({ verdict: "oversold", oversold: 10 });
    await sweep(context);
    expect(await race("row-lock", { sale, attempts: 3 })).toMatchObject({ verdict: "over_limit", overLimit: 10 });
  });
});
