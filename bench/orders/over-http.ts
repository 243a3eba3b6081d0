// Scenarios in which wrk, in a process of its own, sends orders to real servers.
import { once } from "node:events";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, execaNode } from "execa";
import type { ShopRef } from "../../lib/engine/types";
import type { Context } from "../../lib/services/context";
import { randomId } from "../../lib/util/ids";
import { startStockade } from "../../test/stockade";
import { createThrowawayDatabase } from "../../test/throwaway-stores";
import {
  addSkus,
  audit,
  CALLERS,
  HOT_SKU,
  install,
  keyOf,
  PLENTY,
  type Rig,
  residentMb,
  serve,
  statementsOf,
  stockShop,
} from "./rig";
import { type Contender, type Findings, type Load, percentile, takeTurns } from "./turns";

interface Server {
  url: string;
  pid: number;
}

interface Buyer {
  /** Several, with commas between, share the orders out among their shops. */
  apiKey: string;
  sku?: string;
  /** Of every answer. */
  status: 201 | 409;
}

interface Storefront extends Buyer {
  context: Context;
  shop: ShopRef;
}

async function openStorefront(rig: Rig, stock: number): Promise<Storefront> {
  const context = await install(rig);
  const shop = await stockShop(context, [HOT_SKU], stock);
  const apiKey = await keyOf(context, shop);
  return { context, shop, apiKey, status: stock > 0 ? 201 : 409 };
}

/** The whole product, with a page served first, so that the renderer is loaded. */
async function startServer(rig: Rig, { context }: Storefront): Promise<Server> {
  const server = await serve(rig, context);
  await (await fetch(`${server.url}/sign-in`)).text();
  return server;
}

async function startRival(rig: Rig, kind: "row-lock" | "one-lua", storeUrl: string): Promise<Server> {
  const file = join(import.meta.dirname, "rival-servers.ts");
  const child = execa(process.execPath, ["--import", "tsx", file, kind, storeUrl, HOT_SKU], {
    stderr: "inherit",
    reject: false,
  });
  rig.cleanup.add(() => child.kill());
  const [line] = await once(child.stdout, "data");
  return { url: `${line}`.trim(), pid: child.pid as number };
}

async function wrk(
  { url }: Server,
  { apiKey, sku = HOT_SKU, status }: Buyer,
  connections: number,
  seconds: number,
): Promise<Load> {
  const options = ["-t1", `-c${connections}`, `-d${seconds}s`, "--timeout", "30s"];
  const script = ["-s", join(import.meta.dirname, "orders.wrk.lua"), `${url}/api/v1/orders`];
  const { stdout } = await execa("wrk", [...options, ...script, "--", apiKey, sku, `${status}`, randomId()]);
  const { failures, ...load } = JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  if (failures > 0) throw new Error(`${failures} of ${load.answers} requests were not answered ${status}.`);
  return load;
}

/** The connections are shared out between the servers. */
export function served(name: string, buyer: Buyer, servers: Server[]): Contender {
  return {
    name,
    pids: servers.map(({ pid }) => pid),
    async run(seconds) {
      const loads = await Promise.all(servers.map((each) => wrk(each, buyer, CALLERS / servers.length, seconds)));
      // wrk leaves its last requests unanswered, and they must not weigh on the next turn.
      await sleep(500);
      const worst = (figure: keyof Load): number => Math.max(...loads.map((load) => load[figure]));
      const answers = loads.reduce((total, load) => total + load.answers, 0);
      return { answers, seconds: worst("seconds"), p50Ms: worst("p50Ms"), p99Ms: worst("p99Ms") };
    },
  };
}

/** Any built checkout, on a database of its own. Only its command line and its API are used, so any version will do. */
export async function servedCheckout(rig: Rig, name: string, folder: string, isApiOnly: boolean): Promise<Contender> {
  const stores = { DATABASE_URL: await createThrowawayDatabase(rig.mysql.url), REDIS_URL: rig.redis.url };
  const server = await startStockade(stores, isApiOnly ? ["--api-only"] : [], resolve(folder, "bin/stockade.mjs"));
  rig.cleanup.add(() => server.stop());
  if (!isApiOnly) await (await fetch(`${server.url}/sign-in`)).text();
  const { apiKey } = await server.json<{ apiKey: string }>("shop", "create", "--name", "Benchmark");
  const created = await fetch(`${server.url}/api/v1/products`, {
    method: "POST",
    headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
    body: JSON.stringify({ name: "Benchmark", skus: [{ code: HOT_SKU, actual: PLENTY }] }),
  });
  if (!created.ok) throw new Error(`${name} did not create the SKU: ${await created.text()}`);
  return served(name, { apiKey, status: 201 }, [server]);
}

/** They order the shop's hot SKU 50 times a second. Gives the function that asks how long each order took since it last did. */
export async function startSteadyBuyers(
  rig: Rig,
  context: Context,
  shop: ShopRef,
  url: string,
): Promise<() => Promise<number[]>> {
  const apiKey = await keyOf(context, shop);
  const file = join(import.meta.dirname, "steady-buyers.ts");
  const buyers = execaNode(file, [url, apiKey], { ipc: true, stderr: "inherit", reject: false });
  rig.cleanup.add(() => buyers.kill());
  return async () => (await Promise.all([buyers.getOneMessage(), buyers.sendMessage(0)]))[0] as number[];
}

export async function http(rig: Rig): Promise<Findings> {
  const storefront = await openStorefront(rig, PLENTY);
  const standings = await takeTurns(rig, [
    served("Stockade", storefront, [await startServer(rig, storefront)]),
    served("bare row lock", storefront, [await startRival(rig, "row-lock", storefront.context.databaseUrl)]),
  ]);
  const [stockade, bare] = standings;
  await audit(storefront.context, [storefront.shop], stockade.answers);
  const figures = [
    { what: "rate ÷ the bare server's", value: stockade.perSecond / bare.perSecond },
    { what: "p99 ÷ the bare server's", value: stockade.p99Ms / bare.p99Ms },
  ];
  return { standings, figures };
}

export async function soldOut(rig: Rig): Promise<Findings> {
  const storefront = await openStorefront(rig, 0);
  const field = [
    served("Stockade", storefront, [await startServer(rig, storefront)]),
    served("bare Hono, one Lua call", storefront, [await startRival(rig, "one-lua", rig.redis.url)]),
  ] as const;
  const before = await statementsOf(rig.mysql);
  const standings = await takeTurns(rig, [...field]);
  const [stockade, bare] = standings;
  const perThousand = (((await statementsOf(rig.mysql)) - before) / stockade.answers) * 1000;
  await audit(storefront.context, [storefront.shop], 0);
  const figures = [
    { what: "rate ÷ the bare route's", value: stockade.perSecond / bare.perSecond },
    { what: "MySQL statements per 1,000 answers, the worker's included", value: perThousand },
  ];
  return { standings, figures };
}

export async function twoServers(rig: Rig): Promise<Findings> {
  const storefront = await openStorefront(rig, PLENTY);
  const servers = [await startServer(rig, storefront), await startServer(rig, storefront)];
  const standings = await takeTurns(rig, [
    served("two servers", storefront, servers),
    served("one server", storefront, servers.slice(0, 1)),
  ]);
  const [two, one] = standings;
  await audit(storefront.context, [storefront.shop], two.answers + one.answers);
  return { standings, figures: [{ what: "rate ÷ one server's", value: two.perSecond / one.perSecond }] };
}

const MEMORY_SECONDS = 300;
const SIZED_SKUS = 100_000;

export async function memory(rig: Rig): Promise<Findings> {
  const storefront = await openStorefront(rig, PLENTY);
  const { context, shop } = storefront;
  const server = await startServer(rig, storefront);
  const idleMb = residentMb(server.pid);
  const redisBytes = async (): Promise<number> =>
    Number(/used_memory:(\d+)/.exec(await context.redis.info("memory"))?.[1]);

  const emptyBytes = await redisBytes();
  const samples: number[] = [];
  const redisSamples: number[] = [];
  const sampler = setInterval(async () => {
    samples.push(residentMb(server.pid));
    redisSamples.push(await redisBytes());
  }, 1_000);
  const { answers } = await wrk(server, storefront, CALLERS, MEMORY_SECONDS).finally(() => clearInterval(sampler));
  await sleep(2_000);
  const fullBytes = await redisBytes();
  await audit(context, [shop], answers);

  for (let first = 0; first < SIZED_SKUS; first += 1_000) {
    const codes = Array.from({ length: 1_000 }, (_, n) => `SKU-${`${first + n}`.padStart(8, "0")}`);
    await addSkus(context, shop, codes, 100);
  }
  await sleep(2_000);
  const minute = (number: number): number => percentile(samples.slice((number - 1) * 60, number * 60), 0.5);
  const figures = [
    { what: "orders per second, over five minutes", value: answers / MEMORY_SECONDS },
    { what: "server MB, idle", value: idleMb },
    { what: "server MB, at most", value: Math.max(...samples) },
    { what: "server MB, fifth minute ÷ second", value: minute(5) / minute(2) },
    {
      what: "Redis MB more than before the orders, at most",
      value: (Math.max(...redisSamples) - emptyBytes) / 2 ** 20,
    },
    { what: "Redis bytes per SKU", value: ((await redisBytes()) - fullBytes) / SIZED_SKUS },
  ];
  return { standings: [], figures };
}
