// npx tsx bench/supply.ts [--skus 100000] [--rows 1000000] [--orders-per-second 200], after `npm run build`.
// Times the reorder list, past values and a long receipt on a production server, while the same shop takes orders.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { insertShop } from "../lib/db/queries/shops";
import { DAY_MS, MAX_LINES } from "../lib/stock/limits";
import { callApi } from "../test/chaos/http";
import { byTheClock } from "./orders/by-the-clock";
import { report } from "./orders/report";
import { addSkus, HOT_SKU, install, keyOf, PLENTY, type Rig, serve, withRig } from "./orders/rig";
import { type Figure, type Findings, percentile } from "./orders/turns";
import { ownerCookie, time } from "./pages-timing";
import { HISTORY_DAYS, seedSupply } from "./supply-seed";

const ROUNDS = 5;
const { values } = parseArgs({
  options: {
    skus: { type: "string", default: "100000" },
    rows: { type: "string", default: "1000000" },
    "orders-per-second": { type: "string", default: "200" },
  },
});
const [skuCount, rowCount, ordersPerSecond] = [+values.skus, +values.rows, +values["orders-per-second"]];
/** Only a row's sum says this: the page's own messages have a placeholder there. */
const LISTED = "Less 0 available";

async function measure(rig: Rig): Promise<Findings> {
  const context = await install(rig);
  const cookie = await ownerCookie(context);
  const shop = await insertShop(context, "Benchmark", "real");
  await seedSupply(context, shop, skuCount, rowCount);
  await addSkus(context, shop, [HOT_SKU], PLENTY);
  const apiKey = await keyOf(context, shop);
  const server = await serve(rig, context);
  const figures: Figure[] = [];
  let ids = 0;

  async function timeCall(path: string, body?: object): Promise<number> {
    const startedMs = performance.now();
    const answer = await callApi(server.url, apiKey, path, body);
    if (answer.status >= 300 || answer.status === 0) throw new Error(`${path}: ${JSON.stringify(answer.body)}`);
    return performance.now() - startedMs;
  }
  const order = (): Promise<number> =>
    timeCall("/orders", { id: `new-${++ids}`, paid: true, lines: [{ sku: HOT_SKU, quantity: 1 }] });

  async function underOrders(what: string, work: () => Promise<number[]>): Promise<void> {
    const orders: Promise<number>[] = [];
    const stop = byTheClock(ordersPerSecond, () => orders.push(order()));
    const times = await work().finally(stop);
    figures.push(
      { what: `${what}, median ms`, value: percentile(times, 0.5) },
      { what: "orders meanwhile, p99 ms", value: percentile(await Promise.all(orders), 0.99) },
    );
  }

  async function repeat(once: () => Promise<number>): Promise<number[]> {
    const times: number[] = [];
    while (times.length < ROUNDS) times.push(await once());
    return times;
  }

  const reorder = `${server.url}/shops/${shop.id}/reorder`;
  await repeat(order);
  await fetch(`${server.url}/shops/${shop.id}/suppliers`, { headers: { cookie } }).then((page) => page.text());
  await underOrders("the reorder list's first count of all history", async () => {
    const startedMs = performance.now();
    for (let tries = 0; tries < 300; tries++, await sleep(1_000)) {
      const page = await (await fetch(reorder, { headers: { cookie } })).text();
      if (page.includes(LISTED)) return [performance.now() - startedMs];
    }
    throw new Error("The reorder list never came.");
  });
  for (const days of [30, HISTORY_DAYS]) {
    await underOrders(`reorder page, ${days} days of sales`, () => time(`${reorder}?window=${days}`, cookie, LISTED));
  }
  for (const days of [30, HISTORY_DAYS - 1]) {
    const at = new Date(Date.now() - days * DAY_MS).toISOString();
    await underOrders(`value ${days} days ago`, () => repeat(() => timeCall(`/valuation?at=${at}`)));
  }

  const lines = Array.from({ length: Math.min(MAX_LINES, skuCount) }, (_, n) => ({
    sku: `SKU-${n}`,
    quantity: ROUNDS,
    unitCost: "3.10",
  }));
  await timeCall("/deliveries", { id: "po", to: "main", supplier: "Supplier 0", lines });
  const part = lines.map(({ sku }) => ({ sku, quantity: 1 }));
  await underOrders(`a receipt of ${lines.length} lines`, () =>
    repeat(() => timeCall("/deliveries/po/receipts", { id: `${++ids}`, lines: part })),
  );
  return { standings: [], figures };
}

console.log(`${skuCount} SKUs, ${rowCount} ledger rows, ${ordersPerSecond} orders a second\n`);
process.stdout.write(report(await withRig({ seconds: 0, rounds: ROUNDS }, measure)));
