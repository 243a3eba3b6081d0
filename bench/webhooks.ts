// One webhook on a real server, while orders make events at a steady rate; then on a backlog.
// After `npm run build`: npx tsx bench/webhooks.ts [--rate 5000] [--seconds 20]
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { createKey } from "../lib/services/keys/create-key";
import { callApi } from "../test/chaos/http";
import { startReceiver } from "../test/receiver";
import { startStockade } from "../test/stockade";
import { report } from "./orders/report";
import { HOT_SKU, install, must, PLENTY, type Rig, stockShop, withRig } from "./orders/rig";
import { type Findings, percentile } from "./orders/turns";

const { values } = parseArgs({
  options: { rate: { type: "string", default: "5000" }, seconds: { type: "string", default: "20" } },
});
const [RATE, SECONDS] = [Number(values.rate), Number(values.seconds)];
/** `order.held` and `stock.changed`. */
const EVENTS_PER_ORDER = 2;
const PATIENCE_MS = 120_000;

async function measure(rig: Rig): Promise<Findings> {
  const context = await install(rig);
  const shop = await stockShop(context, [HOT_SKU], PLENTY);
  const { apiKey } = must(await createKey(context, { shop }, { name: "Benchmark", access: "write" }));
  const env = { DATABASE_URL: context.databaseUrl, REDIS_URL: rig.redis.url, WEBHOOK_ALLOW: "127.0.0.1" };
  const server = await startStockade(env, ["--api-only"]);
  rig.cleanup.add(() => server.stop());

  const lagsMs: number[] = [];
  let [lastCursor, outOfOrder, status, placed] = [0, 0, 204, 0];
  const receiver = await startReceiver((response, { items }) => {
    receiver.messages.length = 0;
    for (const { cursor, at } of status === 204 ? items : []) {
      if (Number(cursor) <= lastCursor) outOfOrder += 1;
      lastCursor = Number(cursor);
      lagsMs.push(Date.now() - Date.parse(at));
    }
    response.writeHead(status).end();
  });
  rig.cleanup.add(receiver.close);
  await callApi(server.url, apiKey, "/webhooks", { id: "benchmark", url: receiver.url });

  /** By the clock, not by the answers. Gives the events made. */
  async function trade(): Promise<number> {
    const orders: Promise<unknown>[] = [];
    const order = { lines: [{ sku: HOT_SKU, quantity: 1 }], holdSeconds: 3_600, paid: false };
    const startMs = performance.now();
    for (let seconds = 0; seconds < SECONDS; seconds = (performance.now() - startMs) / 1000) {
      while (orders.length * EVENTS_PER_ORDER < RATE * seconds) {
        orders.push(context.engine.placeOrder({ shop, actor: "cli" }, { ...order, id: `${++placed}` }).then(must));
      }
      await sleep(5);
    }
    return (await Promise.all(orders)).length * EVENTS_PER_ORDER;
  }

  async function secondsUntilReceived(events: number): Promise<number> {
    const startMs = performance.now();
    while (lagsMs.length < events) {
      if (performance.now() - startMs > PATIENCE_MS) throw new Error(`Only ${lagsMs.length} of ${events} events came.`);
      await sleep(5);
    }
    return (performance.now() - startMs) / 1000;
  }

  const live = await trade();
  const lateSeconds = await secondsUntilReceived(live);
  const liveLagsMs = lagsMs.splice(0);
  status = 410;
  const backlog = await trade();
  status = 204;
  await fetch(`${server.url}/api/v1/webhooks/benchmark/resume`, {
    method: "POST",
    headers: { authorization: `Bearer ${apiKey}` },
  });
  await secondsUntilReceived(1);
  const backlogSeconds = await secondsUntilReceived(backlog);

  const figures = [
    { what: "events made per second", value: live / SECONDS },
    { what: "ms from event to receiver, median", value: percentile(liveLagsMs, 0.5) },
    { what: "ms from event to receiver, p99", value: percentile(liveLagsMs, 0.99) },
    { what: "seconds behind when orders stopped", value: lateSeconds },
    { what: "events per second from a backlog", value: backlog / backlogSeconds },
    { what: "events repeated or out of order", value: outOfOrder },
  ];
  return { standings: [], figures };
}

process.stdout.write(report(await withRig({ seconds: 0, rounds: 0 }, measure)));
