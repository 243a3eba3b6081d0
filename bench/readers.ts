// How long an order takes while many clients, each at an address of its own, ask for one page as fast as it comes.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { Agent, get, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { insertShop } from "../lib/db/queries/shops";
import { PACKAGE_ROOT } from "../lib/runtime/paths";
import { startSteadyBuyers } from "./orders/over-http";
import { HOT_SKU, install, PLENTY, residentMb, serve, stockShop, withRig } from "./orders/rig";
import { percentile } from "./orders/turns";
import { orderId, SALE, HOT_SKU as SEEDED_SKU, seedHistory } from "./pages-seed";
import { ownerCookie } from "./pages-timing";

const MAX_RATIO = 3;
const QUERIES: Record<string, string> = {
  "/delivery": "?draft=new",
  "/order": `?id=${orderId(50)}`,
  "/sale": `?id=${SALE}`,
  "/sku": `?code=${SEEDED_SKU}`,
};
/** What an open screen asks for again and again. */
const POLLED = ["/data/health", "/data/inventory", "/data/orders", "/data/overview"];

const { readers, seconds, orders, only } = new Command("npx tsx bench/readers.ts")
  .option("--readers <n>", "at most 250", Number, 32)
  .option("--seconds <n>", "for each page", Number, 4)
  .option("--orders <n>", "in the shop that is read", Number, 20_000)
  .option("--only <pattern>", "of the pages' paths", "")
  .parse()
  .opts<{ readers: number; seconds: number; orders: number; only: string }>();

const shopPages = readdirSync(join(PACKAGE_ROOT, "app", "shops", "[shopId]"), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${file}`.replace("/page.tsx", ""))
  .map((path) => path + (QUERIES[path] ?? ""));

await withRig({ seconds, rounds: 0 }, async (rig) => {
  const context = await install(rig);
  const cookie = await ownerCookie(context);
  const [read, selling] = [await insertShop(context, "Read", "real"), await stockShop(context, [HOT_SKU], PLENTY)];
  await seedHistory(context, read, { orders });
  const server = await serve(rig, context);
  const ordersMs = await startSteadyBuyers(rig, context, selling, server.url);

  /** Gives how many answers came. */
  async function readUntil(untilMs: number, path: string, reader: number): Promise<number> {
    const agent = new Agent({ keepAlive: true, localAddress: `127.0.0.${2 + reader}` });
    const headers = { "accept-encoding": "gzip", ...(path.startsWith("/shops/") && { cookie }) };
    let answers = 0;
    do {
      const [answer] = (await once(get(server.url + path, { agent, headers }), "response")) as [IncomingMessage];
      if (answer.statusCode !== 200) throw new Error(`${path} answered ${answer.statusCode}.`);
      await once(answer.resume(), "end");
      answers += 1;
    } while (performance.now() < untilMs);
    agent.destroy();
    return answers;
  }

  async function ordersDuring<Value>(work: () => Promise<Value>): Promise<[number[], Value]> {
    await ordersMs();
    const value = await work();
    return [await ordersMs(), value];
  }

  const paths = ["/sign-in", ...[...shopPages.sort(), ...POLLED].map((path) => `/shops/${read.id}${path}`)];
  const table: Record<string, Record<string, number>> = {};
  // So that orders alone do not look slow for being the first.
  await sleep(10_000);
  for (const path of paths.filter((each) => each.match(only))) {
    await readUntil(0, path, 0);
    const [alone] = await ordersDuring(() => sleep(seconds * 500));
    const [beside, answers] = await ordersDuring(() => {
      const untilMs = performance.now() + seconds * 1000;
      return Promise.all(Array.from({ length: readers }, (_, reader) => readUntil(untilMs, path, reader)));
    });
    const [aloneMs, besideMs] = [percentile(alone, 0.5), percentile(beside, 0.5)];
    table[path.replace(/\?.*/, "")] = {
      "pages a second": Math.round(answers.reduce((sum, count) => sum + count) / seconds),
      "order alone, median ms": Number(aloneMs.toFixed(1)),
      "beside them": Number(besideMs.toFixed(1)),
      ratio: Number((besideMs / aloneMs).toFixed(2)),
      "p99 ms": Math.round(percentile(beside, 0.99)),
      "server MB": Math.round(residentMb(server.pid)),
    };
  }
  console.table(table);
  const slow = Object.keys(table).filter((path) => (table[path]?.ratio ?? 0) > MAX_RATIO);
  if (slow.length > 0) throw new Error(`An order took over ${MAX_RATIO} times as long beside: ${slow.join(", ")}.`);
});
