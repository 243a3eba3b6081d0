// A small shop's orders and jobs, while a large one on the same server keeps many heavy jobs going.
// After `npm run build`: npx tsx bench/neighbours.ts [--jobs 15] [--orders 200000] [--skus 20000] [--seconds 15]
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { ShopRef } from "../lib/engine/types";
import type { Context } from "../lib/services/context";
import { createKey } from "../lib/services/keys/create-key";
import { inChunks } from "../lib/util/in-chunks";
import { startStockade } from "../test/stockade";
import { addSkus, HOT_SKU, install, must, PLENTY, stockShop, withRig } from "./orders/rig";
import { percentile } from "./orders/turns";
import { ownerCookie } from "./pages-timing";

const size = (value: string) => ({ type: "string", default: value }) as const;
const { values } = parseArgs({
  options: { jobs: size("15"), orders: size("200000"), skus: size("20000"), seconds: size("15"), only: size("") },
});
const [JOBS, ORDERS, SKUS, SECONDS] = [+values.jobs, +values.orders, +values.skus, +values.seconds];
const ORDERS_PER_SECOND = 50;
const SMALL_JOB_EVERY_MS = 500;

/** Each a path, under the API or else under the shop's pages. Only an import has a body. */
const KINDS: Record<string, string> = {
  "ledger, csv": "data/ledger-export?format=csv",
  "ledger, xlsx": "data/ledger-export?format=xlsx",
  "stock, xlsx": "data/stock-export?format=xlsx",
  audit: "/audit",
  import: "/imports",
  feed: "/events?type=stock.back",
};

interface Shop {
  ref: ShopRef;
  apiKey: string;
  file: string;
}

async function openShop(context: Context, skus: number, orders: number): Promise<Shop> {
  const ref = await stockShop(context, [HOT_SKU], PLENTY);
  const codes = Array.from({ length: skus }, (_, n) => `SKU-${n}`);
  for (const some of inChunks(codes)) await addSkus(context, ref, some, PLENTY);
  for (const numbers of inChunks(Array.from({ length: orders }, (_, n) => n))) {
    const placed = numbers.map((n) => {
      const order = {
        id: `${n}`,
        lines: [{ sku: codes[n % skus] as string, quantity: 1 }],
        holdSeconds: 900,
        paid: true,
      };
      return context.engine.placeOrder({ shop: ref, actor: "cli" }, order).then(must);
    });
    await Promise.all(placed);
  }
  const { apiKey } = must(await createKey(context, { shop: ref }, { name: "Benchmark", access: "write" }));
  return { ref, apiKey, file: `sku,quantity\n${codes.map((code) => `${code},${PLENTY - 1}\n`).join("")}` };
}

await withRig({ seconds: 0, rounds: 0 }, async (rig) => {
  const context = await install(rig);
  const cookie = await ownerCookie(context);
  const [large, small] = [await openShop(context, SKUS, ORDERS), await openShop(context, 1, 1)];
  const server = await startStockade({ DATABASE_URL: context.databaseUrl, REDIS_URL: rig.redis.url });
  rig.cleanup.add(() => server.stop());

  /** Milliseconds to the last byte. */
  async function call(shop: Shop, path: string, body?: string, signal?: AbortSignal): Promise<number> {
    const url = server.url + (path.startsWith("/") ? `/api/v1${path}` : `/shops/${shop.ref.id}/${path}`);
    const headers = { cookie, authorization: `Bearer ${shop.apiKey}` };
    const startMs = performance.now();
    const response = await fetch(url, { method: body ? "POST" : "GET", headers, body, signal });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    await response.body?.pipeTo(new WritableStream());
    return performance.now() - startMs;
  }
  const job = (shop: Shop, path: string, signal?: AbortSignal): Promise<number> =>
    call(shop, path, path === KINDS.import ? shop.file : undefined, signal);

  let placed = 0;
  async function measure(paths: string[]): Promise<Record<string, number>> {
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    const jobs = Array.from({ length: paths.length > 0 ? JOBS : 0 }, async (_, n) => {
      try {
        for (;;) await job(large, paths[n % paths.length] as string, stop.signal);
      } catch (error) {
        if (!stop.signal.aborted) throw error;
      }
    });
    const orders: Promise<number>[] = [];
    const smallJobs: Promise<number>[] = [];
    const ownPaths = paths.length > 0 ? paths : Object.values(KINDS);
    const startMs = performance.now();
    for (let ms = 0; ms < SECONDS * 1000; ms = performance.now() - startMs) {
      while (orders.length < (ORDERS_PER_SECOND * ms) / 1000) {
        const order = { id: `n${++placed}`, lines: [{ sku: HOT_SKU, quantity: 1 }] };
        orders.push(call(small, "/orders", JSON.stringify(order)));
      }
      if (smallJobs.length < ms / SMALL_JOB_EVERY_MS) {
        smallJobs.push(job(small, ownPaths[smallJobs.length % ownPaths.length] as string));
      }
      await sleep(5);
    }
    const [ordersMs, smallJobsMs] = [await Promise.all(orders), await Promise.all(smallJobs)];
    stop.abort();
    await Promise.all(jobs);
    // Until they have stopped, they count against the next case's.
    await sleep(1_000);
    return {
      "order ms, median": Math.round(percentile(ordersMs, 0.5)),
      "order ms, p99": Math.round(percentile(ordersMs, 0.99)),
      "own small job ms, slowest": Math.round(Math.max(...smallJobsMs)),
    };
  }

  // So that no case pays for loading code.
  for (const path of Object.values(KINDS)) await job(small, path);
  const cases = [
    ["none", []],
    ...Object.entries(KINDS).map(([name, path]) => [name, [path]]),
    ["mixed", Object.values(KINDS)],
  ];
  const table: Record<string, object> = {};
  for (const [name, paths] of cases as [string, string[]][]) {
    if (name.includes(values.only)) table[name] = await measure(paths);
  }
  console.log(`Beside ${JOBS} jobs in a shop of ${SKUS} SKUs and ${ORDERS} orders`);
  console.table(table);
});
