// One server under ten times the orders that it can take. Run: npx tsx bench/overload.ts
import { setTimeout as sleep } from "node:timers/promises";
import { createKey } from "../lib/services/keys/create-key";
import { callApi } from "../test/chaos/http";
import { startStockade } from "../test/stockade";
import { report } from "./orders/report";
import { audit, install, must, PLENTY, type Rig, residentMb, stockShop, withRig } from "./orders/rig";
import { type Findings, percentile } from "./orders/turns";

/** Large orders, since two cores cannot even send ten times as many one-line orders as a server takes. */
const LINES = 100;
const CAPACITY_SECONDS = 5;
const FLOOD_SECONDS = 30;

async function measure(rig: Rig): Promise<Findings> {
  const context = await install(rig);
  const codes = Array.from({ length: LINES }, (_, n) => `SKU-${n}`);
  const shop = await stockShop(context, codes, PLENTY);
  const { apiKey } = must(await createKey(context, { shop }, { name: "Benchmark", access: "write" }));
  const server = await startStockade({ DATABASE_URL: context.databaseUrl, REDIS_URL: rig.redis.url }, ["--api-only"]);
  rig.cleanup.add(() => server.stop());

  const lines = codes.map((sku) => ({ sku, quantity: 1 }));
  const accepted: number[] = [];
  const refused: number[] = [];
  let sent = 0;
  const order = async (): Promise<void> => {
    const startedMs = performance.now();
    const { status, retryAfter } = await callApi(server.url, apiKey, "/orders", { id: `${++sent}`, lines });
    if (status === 201) accepted.push(performance.now() - startedMs);
    if (status === 503 && retryAfter) refused.push(performance.now() - startedMs);
  };

  const untilMs = Date.now() + CAPACITY_SECONDS * 1000;
  await Promise.all(
    Array.from({ length: 64 }, async () => {
      while (Date.now() < untilMs) await order();
    }),
  );
  const sentBefore = sent;
  const capacity = accepted.splice(0).length / CAPACITY_SECONDS;

  // By the clock, not by the answers: a crowd does not wait its turn.
  const orders: Promise<void>[] = [];
  const memoryMb: number[] = [];
  const startedMs = performance.now();
  for (let seconds = 0; seconds < FLOOD_SECONDS; seconds = (performance.now() - startedMs) / 1000) {
    while (orders.length < 10 * capacity * seconds) orders.push(order());
    memoryMb[Math.floor(seconds)] = residentMb(server.pid);
    await sleep(5);
  }
  await Promise.all(orders);
  const floodSeconds = (performance.now() - startedMs) / 1000;
  await audit(context, [shop], (sentBefore + accepted.length) * LINES);

  const memoryIn = (from: number, to: number): number => percentile(memoryMb.slice(from, to).filter(Boolean), 0.5);
  const figures = [
    { what: "orders per second, at capacity", value: capacity },
    { what: "offered per second", value: orders.length / FLOOD_SECONDS },
    { what: "accepted per second", value: accepted.length / floodSeconds },
    { what: "ms to an acceptance, median", value: percentile(accepted, 0.5) },
    { what: "ms to a 503, median", value: percentile(refused, 0.5) },
    { what: "ms to a 503, p99", value: percentile(refused, 0.99) },
    { what: "other answers", value: orders.length - accepted.length - refused.length },
    { what: "server MB, seconds 10 to 20", value: memoryIn(10, 20) },
    { what: "server MB, seconds 20 to 30", value: memoryIn(20, 30) },
  ];
  return { standings: [], figures };
}

console.log(`Orders of ${LINES} lines, at ten times capacity\n`);
process.stdout.write(report(await withRig({ seconds: 0, rounds: 0 }, measure)));
