// How soon a large shard sells again, and how promptly holds end. Run: npx tsx bench/recovery.ts --help
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { shardKeys } from "../lib/engine/protocol/keys";
import type { Caller } from "../lib/engine/types";
import { openContext } from "../lib/runtime/context";
import type { Context } from "../lib/services/context";
import { PlaceOrder } from "../lib/stock/commands";
import { inChunks } from "../lib/util/in-chunks";
import { editInRedis } from "../test/hand-edits";
import { insertNeighbour } from "../test/shops";
import { seedHistory } from "./orders/history";
import { report } from "./orders/report";
import { addSkus, audit, HOT_SKU, install, must, PLENTY, type Rig, stockShop, withRig } from "./orders/rig";
import { type Figure, type Findings, percentile } from "./orders/turns";

const size = new Command("npx tsx bench/recovery.ts")
  .option("--orders <n>", "open orders", Number, 1_000_000)
  .option("--skus <n>", "SKUs", Number, 1_000)
  .option("--locations <n>", "that hold each SKU", Number, 1)
  .option("--overdue <n>", "of those orders, to end while a neighbour's holds are timed", Number, 300_000)
  .parse()
  .opts<{ orders: number; skus: number; locations: number; overdue: number }>();

const ORDINARY_HOLDS = 20;
const WIPES = 3;
/** The engine leaves this long between two rebuilds of a shard. */
const BETWEEN_REBUILDS_MS = 1_000;

let lastOrder = 0;

/** Milliseconds until the order is accepted, retries included. */
async function timeOrder({ engine }: Context, caller: Caller, terms: object = { paid: true }): Promise<number> {
  const startedMs = performance.now();
  const order = PlaceOrder.parse({ id: `order-${++lastOrder}`, lines: [{ sku: HOT_SKU, quantity: 1 }], ...terms });
  for (;;) {
    const result = await engine.placeOrder(caller, order);
    if (result.ok || result.code !== "unavailable") return must(result) && performance.now() - startedMs;
  }
}

async function selectNumber({ home }: Context, sql: string): Promise<number> {
  return Number(`${(await home.$client.query({ sql, rowsAsArray: true }))[0]}`);
}

/** A large shop, and a small one on the same shard. */
async function seed(context: Context): Promise<[large: Caller, neighbour: Caller]> {
  const large: Caller = { shop: await stockShop(context, [HOT_SKU], PLENTY), actor: "cli" };
  const sites = Array.from({ length: size.locations - 1 }, (_, n) => `site-${n}`);
  for (const id of sites) must(await context.engine.createLocation(large, { id, name: id, sells: true }));
  for (const codes of inChunks(Array.from({ length: size.skus }, (_, n) => `SKU-${n}`))) {
    await addSkus(context, large.shop, codes, 10);
    const stockings = sites.map((location) => {
      const changes = codes.map((sku) => ({ sku, location, by: 10 }));
      return context.engine.changeStock(large, { id: `${codes[0]} ${location}`, reason: "received", changes });
    });
    for (const result of await Promise.all(stockings)) must(result);
  }
  const neighbour = await insertNeighbour(context, large.shop);
  await addSkus(context, neighbour, [HOT_SKU], PLENTY);
  await seedHistory(context, large.shop, size.orders);
  return [large, { shop: neighbour, actor: "cli" }];
}

/** From each deadline until MySQL shows the order expired. The deadlines fall all over the worker's round. */
async function latenessOfHolds(context: Context, caller: Caller): Promise<number> {
  const lateness = async (n: number): Promise<number> => {
    await sleep(n * 77);
    const id = `hold-${++lastOrder}`;
    await timeOrder(context, caller, { id, holdSeconds: 1 });
    const where = `FROM orders WHERE shop_id = ${caller.shop.id} AND id = '${id}'`;
    while (await selectNumber(context, `SELECT status = 'held' ${where}`)) await sleep(20);
    return Date.now() - (await selectNumber(context, `SELECT expires_at_ms ${where}`));
  };
  return Math.max(...(await Promise.all(Array.from({ length: ORDINARY_HOLDS }, (_, n) => lateness(n)))));
}

async function slowestOrderDuring(context: Context, caller: Caller, work: Promise<unknown>): Promise<number> {
  let [slowestMs, isDone] = [0, false];
  const finished = work.finally(() => {
    isDone = true;
  });
  while (!isDone) slowestMs = Math.max(slowestMs, await timeOrder(context, caller).finally(() => sleep(20)));
  await finished;
  return slowestMs;
}

async function timeOverdue(context: Context, large: Caller, neighbour: Caller): Promise<Figure[]> {
  const held = `shop_id = ${large.shop.id} AND status = 'held'`;
  await context.home.$client.query(
    `UPDATE orders SET expires_at_ms = ${Date.now()} WHERE ${held} LIMIT ${size.overdue}`,
  );
  const startedMs = performance.now();
  const latest = await latenessOfHolds(context, neighbour);
  const anyOverdue = `SELECT EXISTS (SELECT 1 FROM orders WHERE ${held} AND expires_at_ms < ${Date.now()})`;
  const meanwhile: number[] = [];
  while (await selectNumber(context, anyOverdue))
    meanwhile.push(await timeOrder(context, large).finally(() => sleep(100)));
  return [
    { what: `ms until ${size.overdue} overdue holds have ended`, value: performance.now() - startedMs },
    { what: "ms from a neighbour's deadline to its hold's end meanwhile, at worst", value: latest },
    { what: "ms for a new order meanwhile, median", value: percentile(meanwhile, 0.5) },
  ];
}

async function measure(rig: Rig): Promise<Findings> {
  const { mysql, redis, cleanup } = rig;
  const seeder = await install(rig);
  const [large, neighbour] = await seed(seeder);
  const { context, close } = await openContext({ ...seeder, redisUrl: redis.url });
  cleanup.add(close);
  context.engine.startWorker();

  const afterWipes: number[] = [];
  while (afterWipes.length < WIPES) {
    await sleep(BETWEEN_REBUILDS_MS);
    await context.redis.unlink(shardKeys(context.engine.keyPrefix, large.shop.shard));
    afterWipes.push(await timeOrder(context, large));
  }
  const figures: Figure[] = [
    { what: "ms to the first order after a wipe, median of 3", value: percentile(afterWipes, 0.5) },
  ];
  // Redis comes back empty, and MySQL with a cold cache.
  for (const [names, stores] of Object.entries({ Redis: [redis], MySQL: [mysql], "both stores": [redis, mysql] })) {
    await sleep(BETWEEN_REBUILDS_MS);
    await Promise.all(stores.map((store) => store.kill()));
    await Promise.all(stores.map((store) => store.start()));
    figures.push({ what: `ms to the first order, ${names} back`, value: await timeOrder(context, large) });
  }

  await editInRedis(context, large.shop, "SKU-0", { available: 1 });
  const startedMs = performance.now();
  const slowestMs = await slowestOrderDuring(context, large, context.engine.repair(large).then(must));
  figures.push(
    { what: "ms for a repair, with its audit", value: performance.now() - startedMs },
    { what: "ms for the slowest order meanwhile", value: slowestMs },
    {
      what: "ms from a hold's deadline to its end, at worst",
      value: await latenessOfHolds(context, large),
    },
    ...(size.overdue > 0 ? await timeOverdue(context, large, neighbour) : []),
  );
  await audit(context, [large.shop, neighbour.shop], size.orders - size.overdue);
  return { standings: [], figures };
}

console.log(`One shard with ${size.skus} SKUs in ${size.locations} locations, and ${size.orders} open orders\n`);
process.stdout.write(report(await withRig({ seconds: 0, rounds: 0 }, measure)));
