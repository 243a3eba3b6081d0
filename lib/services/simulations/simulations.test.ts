import { eq } from "drizzle-orm";
import { afterAll, describe, expect, it, vi } from "vitest";
import { openTestContext } from "../../../test/context";
import { startThrowawayRedis } from "../../../test/throwaway-stores";
import { traderFor } from "../../../test/trader";
import { lockName } from "../../db/driver/connect";
import { insertShop } from "../../db/queries/shops";
import { shopDirectory } from "../../db/schema/shops";
import { SIMULATION_SHARD } from "../../stock/installation/shards";
import { createProduct } from "../catalogue/create-product";
import { readSku } from "../catalogue/read-sku";
import { readFlashSale } from "./read-flash-sale";
import { readRuns, stopRun } from "./runs";
import { releaseSimulatedOrders } from "./simulated-orders";
import { Comparison, startComparison } from "./start-comparison";
import { FlashSale, startFlashSale } from "./start-flash-sale";

const context = await openTestContext();
const otherServer = await openTestContext(context.databases);
afterAll(() => Promise.all([context.close(), otherServer.close()]));

const MUG = { sku: "mug" };
/** Goes on until it is stopped. */
const ENDLESS = Comparison.parse({ strategies: ["redis-decr", "engine"], stock: 9_999, attempts: 9_999, seconds: 120 });

async function sellerWithMugs(kind, actual = 50) {
  const seller = { shop: await insertShop(context, "Shop", kind), actor: "user:seller@example.com" };
  await createProduct(context, seller, { name: "Mug", skus: [{ code: "MUG", actual }] });
  return seller;
}

async function flashSale(seller, input = {}) {
  const { ended } = await startFlashSale(context, seller, FlashSale.parse({ ...MUG, ...input }));
  expect(await ended).toBeUndefined();
  return readFlashSale(otherServer, seller, MUG);
}

async function mug(seller) {
  return (await readSku(context, seller, { code: "MUG" })).sku;
}

async function count(from, { shard } = { shard: SIMULATION_SHARD }) {
  return (await context.placement.siteOf(shard).db.$client.query(`SELECT COUNT(*) AS n FROM ${from}`))[0][0].n;
}

async function leftovers() {
  const tables = ["trial_stock", "trial_orders", "trial_ledger", "trial_units", "shops WHERE kind = 'simulation'"];
  const rows = await Promise.all(tables.map((table) => count(table)));
  rows.push(await context.home.$count(shopDirectory, eq(shopDirectory.kind, "simulation")));
  const keys = await Promise.all(
    [
      `${context.engine.keyPrefix}{trial}*`,
      `${context.engine.keyPrefixOf({ shard: SIMULATION_SHARD })}{${SIMULATION_SHARD}}*`,
    ].map((pattern) => context.redis.keys(pattern)),
  );
  return rows.reduce((sum, each) => sum + each) + keys.flat().length;
}

function order(seller, id) {
  return context.engine.placeOrder(seller, { id, lines: [{ sku: "MUG", quantity: 1 }], holdSeconds: 900, paid: false });
}

describe("a flash sale", () => {
  it.each(["real", "demo"])("of a bundle sells a copy with as many as its parts make, in a %s shop", async (kind) => {
    const seller = await sellerWithMugs(kind);
    const shop = traderFor(context, seller);
    await shop.create({ BOX: 0, CARD: 30 });
    await shop.bundle("BOX", { MUG: 3, CARD: 1 });
    const { ended } = await startFlashSale(context, seller, FlashSale.parse({ sku: "BOX" }));
    expect(await ended).toBeUndefined();
    const { run, simulatedOrders } = await readFlashSale(context, seller, { sku: "BOX" });
    expect(run.heats[0].outcome).toMatchObject({ verdict: "exact", sold: 16, mysqlStock: 0, redisStock: 0 });
    expect([simulatedOrders, await shop.level("MUG")]).toEqual([0, "50/50"]);
  });

  it("in a real shop sells a copy, and leaves the SKU and its history alone", async () => {
    const seller = await sellerWithMugs("real");
    const { run, simulatedOrders } = await flashSale(seller);
    expect(run).toMatchObject({ status: "finished", heats: [{ tried: 100, outcome: { sold: 50, refused: 50 } }] });
    expect(simulatedOrders).toBe(0);
    expect(await mug(seller)).toMatchObject({ available: 50, pending: 0 });
    expect(await count(`ledger WHERE shop_id = ${seller.shop.id}`, seller.shop)).toBe(1);
    expect(await leftovers()).toBe(0);
  });

  it("in a demo shop sells the SKU itself, and releases only its own orders", async () => {
    const seller = await sellerWithMugs("demo");
    await order(seller, "SIM-by-hand");
    const { run, simulatedOrders } = await flashSale(seller);
    expect(run.heats[0].outcome).toMatchObject({ verdict: "exact", sold: 49, redisStock: 0, mysqlStock: 0 });
    expect(simulatedOrders).toBe(49);
    expect(await mug(seller)).toMatchObject({ available: 0, pending: 50 });

    expect(await releaseSimulatedOrders(otherServer, seller, MUG)).toEqual({ ok: true, released: 49 });
    expect(await mug(seller)).toMatchObject({ available: 49, pending: 1 });
  });

  it("in a demo shop stays with its SKU, whose code another had first and which is renamed later", async () => {
    const seller = await sellerWithMugs("demo", 5);
    await context.engine.nameSku(seller, { sku: "MUG", code: "CUP" });
    await context.engine.nameSku(seller, { sku: "CUP", aliases: [] });
    await createProduct(context, seller, { name: "Mug", skus: [{ code: "MUG", actual: 20 }] });
    expect((await flashSale(seller)).run.heats[0].outcome).toMatchObject({ verdict: "exact", sold: 20, mysqlStock: 0 });
    expect(await readFlashSale(context, seller, { sku: "CUP" })).toMatchObject({ run: null, simulatedOrders: 0 });

    await context.engine.nameSku(seller, { sku: "MUG", code: "BEAKER" });
    expect((await readFlashSale(context, seller, { sku: "BEAKER" })).run.status).toBe("finished");
    expect(await releaseSimulatedOrders(context, seller, { sku: "BEAKER" })).toEqual({ ok: true, released: 20 });
  });

  it("in a demo shop is not blamed for stock that arrives meanwhile", async () => {
    const seller = await sellerWithMugs("demo", 1);
    const input = FlashSale.parse({ ...MUG, buyers: 2, attempts: 100_000 });
    const { run, ended } = await startFlashSale(context, seller, input);
    await expect.poll(() => mug(seller)).toMatchObject({ pending: 1 });
    await otherServer.engine.changeStock(seller, { id: "more", reason: "received", changes: [{ ...MUG, by: 5 }] });
    await expect.poll(() => mug(seller)).toMatchObject({ pending: 6 });
    await stopRun(context, seller, run);
    await ended;
    expect(run.heats[0].outcome).toMatchObject({ verdict: "stopped", sold: 6, oversold: 0 });
  });

  it("in a demo shop does not start on a SKU that is kept for a later sale", async () => {
    const seller = await sellerWithMugs("demo");
    const terms = { id: "drop", sku: "MUG", quota: 30, exclusive: true, startsAt: "2090-01-01T00:00:00Z" };
    await traderFor(context, seller).schedule(terms);
    const refusal = await startFlashSale(context, seller, FlashSale.parse(MUG));
    expect(refusal).toMatchObject({ code: "sale_not_started", sale: "drop" });
    expect(await readFlashSale(context, seller, MUG)).toMatchObject({ run: null, keptFor: { id: "drop" } });
  });

  it("in a demo shop is judged by what is left of the sale that has the SKU", async () => {
    const seller = await sellerWithMugs("demo");
    await traderFor(context, seller).schedule({ id: "drop", sku: "MUG", quota: 30, perBuyerLimit: 2, exclusive: true });
    for (const sold of [20, 10]) {
      expect((await flashSale(seller)).run.heats[0].outcome).toMatchObject({ verdict: "exact", sold });
    }
  });

  it("in a demo shop records the refusal that ends it", async () => {
    const seller = await sellerWithMugs("demo", 1);
    const input = FlashSale.parse({ ...MUG, buyers: 2, attempts: 100_000 });
    const { ended } = await startFlashSale(context, seller, input);
    const terms = { id: "drop", sku: "MUG", quota: 1, exclusive: true, startsAt: "2090-01-01T00:00:00Z" };
    await traderFor(otherServer, seller).schedule(terms);
    await ended;
    expect((await readFlashSale(otherServer, seller, MUG)).run).toMatchObject({
      status: "failed",
      heats: [{ refusal: { code: "sale_not_started", sale: "drop" } }],
    });
  });

  it("rehearses a sale's rules on a copy, even in a demo shop", async () => {
    const seller = await sellerWithMugs("demo");
    await traderFor(context, seller).schedule({ id: "mugs", sku: "MUG", quota: 30, perBuyerLimit: 2 });
    const { run } = await flashSale(seller, { saleId: "mugs" });
    expect(run.heats[0].outcome).toMatchObject({ verdict: "exact", sold: 20, overLimit: 0 });
    expect(await mug(seller)).toMatchObject({ available: 50 });
  });

  it("rehearses every size of an exclusive drop, each to its quota or its stock", async () => {
    const seller = await sellerWithMugs("real");
    const trader = traderFor(context, seller);
    await trader.create({ Small: 2, Large: 9, None: 0 });
    const items = Object.entries({ MUG: 8, Small: 5, Large: 3, None: 1 }).map(([sku, quota]) => ({ sku, quota }));
    await trader.schedule({ id: "drop", items, exclusive: true, perBuyerLimit: 2, startsAt: "2090-01-01T00:00:00Z" });
    const { outcome } = (await flashSale(seller, { saleId: "drop" })).run.heats[0];
    expect(outcome).toMatchObject({ verdict: "exact", sold: 13, mysqlStock: 48, redisStock: 48 });
    expect(outcome.items.map(({ sold }) => sold)).toEqual([8, 2, 3, 0]);
    expect(await trader.level("Large")).toBe("9/9");
  });

  it("needs a SKU of the seller's own shop", async () => {
    const stranger = { shop: await insertShop(context, "Other", "real"), actor: "cli" };
    expect(await startFlashSale(context, stranger, FlashSale.parse(MUG))).toMatchObject({ code: "sku_not_found" });
  });
});

describe("a run", () => {
  it("is alone in its installation, is private to its shop, and stops from any server", async () => {
    const [seller, stranger] = [await sellerWithMugs("real"), await sellerWithMugs("real")];
    const { run, ended } = await startComparison(context, seller, ENDLESS);
    await expect.poll(async () => (await readRuns(otherServer, seller, {})).run.heats[0]?.tried).toBeGreaterThan(0);

    expect(await startComparison(otherServer, stranger, ENDLESS)).toEqual({ ok: false, code: "simulator_busy" });
    expect(await readRuns(otherServer, stranger, { run: run.id })).toEqual({ ok: true, run: null, runs: [] });
    expect(await stopRun(otherServer, stranger, run)).toMatchObject({ code: "not_found" });
    await otherServer.simulator.recover();
    expect((await readRuns(otherServer, seller, {})).run.status).toBe("running");

    await stopRun(otherServer, seller, run);
    await ended;
    const stopped = (await readRuns(otherServer, seller, { run: run.id })).run;
    expect(stopped).toMatchObject({
      status: "stopped",
      heats: [{ outcome: { verdict: "stopped", lost: 0, pauseMs: 100 } }],
    });
    expect(await leftovers()).toBe(0);
  });

  it("ends at its time limit", async () => {
    const { run, ended } = await startComparison(
      context,
      { actor: "cli" },
      { ...ENDLESS, strategies: ["redis-decr"], seconds: 1 },
    );
    await ended;
    expect(run.status).toBe("finished");
    expect(run.heats[0].tried).toBeLessThanOrEqual(110);
  });

  it("that loses its lock stops, and is cleared up by another server", async () => {
    const seller = await sellerWithMugs("real");
    const { ended } = await startComparison(context, seller, ENDLESS);
    await expect.poll(() => count("trial_orders")).toBeGreaterThan(0);
    const holder = `SELECT IS_USED_LOCK('${lockName("simulate", new URL(context.databaseUrl).pathname.slice(1))}') AS id`;
    await context.home.$client.query(`KILL ${(await context.home.$client.query(holder))[0][0].id}`);
    expect(await ended).toBeInstanceOf(Error);
    expect(await leftovers()).toBeGreaterThan(0);

    await otherServer.simulator.recover();
    expect((await readRuns(otherServer, seller, {})).run.status).toBe("interrupted");
    expect(await leftovers()).toBe(0);
  });

  it("with the most buyers, and a wipe, fails no real order", async () => {
    const seller = await sellerWithMugs("real", 1_000_000);
    const plan = Comparison.parse({
      strategies: ["lua", "engine"],
      stock: 500,
      buyers: 1_000,
      attempts: 3,
      wipe: true,
    });
    const { run, ended } = await startComparison(context, seller, plan);
    let placed = 0;
    while (run.status === "running") {
      placed += 1;
      expect(await order(seller, `real-${placed}`)).toMatchObject({ ok: true });
    }
    await ended;
    expect(run.heats[1].outcome).toMatchObject({ verdict: "exact", sold: 500, wiped: true });
    expect(await mug(seller)).toMatchObject({ pending: placed, stores: "agree" });
    expect(await count(`rebuilds WHERE shard = ${seller.shop.shard} AND cause <> 'first_load'`, seller.shop)).toBe(0);
  });

  it.each([
    [{ buyers: 1_001 }, "Must be a whole number from 1 to 1000"],
    [{ units: 1.5 }, "Must be a whole number from 1 to 100"],
    [{ buyers: 1_000, attempts: 201 }, "Buyers times tries must be at most 200000"],
    [{ strategies: [] }, "Choose at least one strategy"],
  ])("is refused for %j", (input, message) => {
    expect(Comparison.safeParse({ strategies: ["lua"], ...input }).error.issues[0].message).toBe(message);
  });
});

it("with Redis down, a run ends, no other starts, and its data is cleared once Redis is back", async () => {
  const redis = await startThrowawayRedis();
  const own = await openTestContext({ redisUrl: redis.url });
  const { run, ended } = await startComparison(own, { actor: "cli" }, ENDLESS);
  const rowsOf = async (db, sql) => (await db.$client.query(sql))[0];
  await expect.poll(() => run.heats[0]?.tried, { timeout: 20_000 }).toBeGreaterThan(0);
  await redis.kill();
  await ended;
  await own.simulator.recover().catch(() => {});
  expect(await rowsOf(own.home, "SELECT status FROM simulation_runs")).toEqual([{ status: "interrupted" }]);
  expect(await startComparison(own, { actor: "cli" }, ENDLESS)).toEqual({ ok: false, code: "store_away" });

  await redis.start();
  await vi.waitFor(() => own.simulator.recover(), { timeout: 20_000 });
  expect(await rowsOf(own.placement.siteOf(SIMULATION_SHARD).db, "SELECT * FROM trial_stock")).toEqual([]);
  await own.close();
  await redis.close();
});
