// How soon a large shard sells again, and how promptly holds end. Run: npx tsx bench/recovery.ts
import { setTimeout as sleep } from "node:timers/promises";
import type { Caller } from "../lib/engine/types";
import { openContext } from "../lib/runtime/context";
import type { Context } from "../lib/services/context";
import { PlaceOrder } from "../lib/stock/commands";
import { newProductId } from "../lib/util/ids";
import type { ThrowawayStore } from "../test/throwaway-stores";
import { report } from "./orders/report";
import { audit, HOT_SKU, install, must, PLENTY, type Rig, stockShop, withRig } from "./orders/rig";
import { type Findings, percentile } from "./orders/turns";

const SIZE = 100_000;
const AT_ONCE = 1_000;
const ORDINARY_HOLDS = 20;

let lastOrder = 0;

/** Milliseconds until the order is accepted, retries included. */
async function timeOrder(
  { engine }: Context,
  caller: Caller,
  terms: object = { paid: true },
  sku = HOT_SKU,
): Promise<number> {
  const startedMs = performance.now();
  const order = PlaceOrder.parse({ id: `order-${++lastOrder}`, lines: [{ sku, quantity: 1 }], ...terms });
  for (;;) {
    const result = await engine.placeOrder(caller, order);
    if (result.ok || result.code !== "unavailable") return must(result) && performance.now() - startedMs;
  }
}

async function selectNumber({ db }: Context, sql: string): Promise<number> {
  return Number(`${(await db.$client.query({ sql, rowsAsArray: true }))[0]}`);
}

async function seed(context: Context): Promise<Caller> {
  const caller: Caller = { shop: await stockShop(context, [HOT_SKU], PLENTY), actor: "cli" };
  for (let first = 0; first < SIZE; first += AT_ONCE) {
    const product = { name: "", productId: newProductId(), productName: "Benchmark", actual: 10 };
    const skus = Array.from({ length: AT_ONCE }, (_, n) => ({ ...product, code: `SKU-${first + n}` }));
    must(await context.engine.createSkus(caller, { skus }));
    await Promise.all(skus.map(({ code }) => timeOrder(context, caller, {}, code)));
  }
  return caller;
}

/** From each deadline until MySQL shows the order expired. The deadlines fall all over the worker's round. */
async function latenessOfHolds(context: Context, caller: Caller): Promise<number[]> {
  const lateness = async (n: number): Promise<number> => {
    await sleep(n * 77);
    await timeOrder(context, caller, { id: `hold-${n}`, holdSeconds: 1 });
    const where = `FROM orders WHERE shop_id = ${caller.shop.id} AND id = 'hold-${n}'`;
    while (await selectNumber(context, `SELECT status = 'held' ${where}`)) await sleep(20);
    return Date.now() - (await selectNumber(context, `SELECT expires_at_ms ${where}`));
  };
  return Promise.all(Array.from({ length: ORDINARY_HOLDS }, (_, n) => lateness(n)));
}

/** Redis comes back empty, and MySQL with a cold cache. */
async function crash(stores: ThrowawayStore[]): Promise<void> {
  await Promise.all(stores.map((store) => store.kill()));
  await Promise.all(stores.map((store) => store.start()));
}

async function measure(rig: Rig): Promise<Findings> {
  const { mysql, redis, cleanup } = rig;
  const seeder = await install(rig);
  const caller = await seed(seeder);
  const startServer = async (): ReturnType<typeof openContext> => {
    const server = await openContext({ ...seeder, redisUrl: redis.url });
    cleanup.add(server.close);
    server.context.engine.startWorker();
    return server;
  };

  const first = await startServer();
  const latest = Math.max(...(await latenessOfHolds(first.context, caller)));
  const targets: Findings["targets"] = [
    { what: "ms from a hold's deadline to its end, at worst", value: latest, atMost: 2_000 },
  ];
  for (const [names, stores] of Object.entries({ Redis: [redis], MySQL: [mysql], "both stores": [redis, mysql] })) {
    await crash(stores);
    targets.push({
      what: `ms to the first order, ${names} back`,
      value: await timeOrder(first.context, caller),
      atMost: 5_000,
    });
  }
  await first.close();

  await seeder.db.$client.query("UPDATE orders SET expires_at_ms = ? WHERE status = 'held'", [Date.now()]);
  await crash([redis]);
  const startedMs = performance.now();
  const { context } = await startServer();
  await timeOrder(context, caller);
  const meanwhile: number[] = [];
  const anyHeld = `SELECT EXISTS (SELECT 1 FROM orders WHERE shop_id = ${caller.shop.id} AND status = 'held')`;
  while (await selectNumber(context, anyHeld)) meanwhile.push(await timeOrder(context, caller));
  targets.push(
    {
      what: "ms from a server's start until 100,000 overdue holds have ended",
      value: performance.now() - startedMs,
      atMost: 30_000,
    },
    { what: "ms for a new order meanwhile, median", value: percentile(meanwhile, 0.5) },
    { what: "ms for a new order meanwhile, at worst", value: Math.max(...meanwhile) },
  );
  await audit(context, [caller.shop], meanwhile.length);
  return { standings: [], targets };
}

console.log("One shard with 100,000 SKUs and 100,000 open orders\n");
process.stdout.write(report(await withRig({ seconds: 0, rounds: 0 }, measure)));
