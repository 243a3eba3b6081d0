// npx tsx bench/pages.ts [--orders 1000000] [--only Orders], after `npm run build`.
// Times the Orders, SKU, Activity and Sales pages on a production server, in a large shop against a small one.
import { parseArgs } from "node:util";
import { insertShop } from "../lib/db/queries/shops";
import { openContext } from "../lib/runtime/context";
import { createLog } from "../lib/runtime/log";
import { createKey } from "../lib/services/keys/create-key";
import type { OrderList } from "../lib/stock/views/orders";
import { startStockade } from "../test/stockade";
import { startThrowawayMysql, startThrowawayRedis } from "../test/throwaway-stores";
import {
  DAY_MS,
  DAYS,
  HOT_SKU,
  IDLE_SKU,
  orderId,
  RARE_CHANNEL,
  SALE,
  seedHistory,
  staffMember,
  USUAL_CHANNEL,
  WIDE_PRODUCT,
} from "./pages-seed";
import { compare, ownerCookie, time } from "./pages-timing";

const SMALL_SHOP_ORDERS = 100;
const { values: options } = parseArgs({
  options: { orders: { type: "string", default: "100000" }, only: { type: "string", default: "" } },
});
const LARGE_SHOP_ORDERS = Number(options.orders);

const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();

/** With text that the answer must hold, so that a quick error page cannot pass for a quick page. */
const CASES: [name: string, path: string, proof: string][] = [
  // First, while its orders are still in the last minute.
  ["Sale, in a rush", `/sale?id=${SALE}`, "Orders per second</dt>"],
  ["Sales", "/sales", `>${SALE}</a>`],
  ["Orders", "/orders", ">ORD-"],
  ["Orders: open", "/orders?status=open", ">ORD-"],
  ["Orders: paid, oldest first", "/orders?status=paid", ">ORD-"],
  ["Orders: held, oldest first", "/orders?status=held&sort=oldest", ">ORD-"],
  ["Orders: of a sale", `/orders?sale=${SALE}`, ">ORD-"],
  ["Orders: of some days", `/orders?from=${daysAgo(DAYS - 5)}&to=${daysAgo(9)}`, ">ORD-"],
  ["Orders API: 100", "/api/v1/orders", '"ORD-'],
  ["Orders API: paid, oldest first", "/api/v1/orders?status=paid&sort=oldest", '"ORD-'],
  ["Orders API: held, oldest first", "/api/v1/orders?status=held&sort=oldest", '"ORD-'],
  ["Orders API: shipped", "/api/v1/orders?status=shipped", '"ORD-'],
  ["Orders API: of a usual SKU", "/api/v1/orders?sku=sku-2", '"ORD-'],
  ["Orders API: paid, of a usual SKU", "/api/v1/orders?status=paid&sku=sku-2&sort=oldest", '"items"'],
  ["Orders API: of an idle SKU", `/api/v1/orders?sku=${IDLE_SKU}`, '"items":[]'],
  ["Orders: shipped, all old", "/orders?status=shipped", ">ORD-"],
  ["Orders: cancelled, rare", "/orders?status=cancelled", ">ORD-"],
  ["Orders API: of the usual channel", `/api/v1/orders?channel=${USUAL_CHANNEL}`, '"ORD-'],
  [
    "Orders API: held, of that, oldest first",
    `/api/v1/orders?status=held&channel=${USUAL_CHANNEL}&sort=oldest`,
    '"ORD-',
  ],
  ["Orders API: of a rare channel", `/api/v1/orders?channel=${RARE_CHANNEL}`, '"ORD-'],
  ["Orders API: of no order's channel", "/api/v1/orders?channel=none", '"items":[]'],
  // The first answer of each, which in a large shop is one stretch of the search.
  ["Orders: search for a buyer", "/orders?q=9@example", ">ORD-"],
  ["Orders: search with no match", "/data/orders?q=nobody", '"items":[]'],
  ["Orders: search among the open", "/data/orders?status=open&q=nobody", '"items":[]'],
  ["Orders: search for an idle SKU", `/data/orders?q=${IDLE_SKU}`, '"items":[]'],
  ["Orders: pending of a hot SKU", `/orders?status=open&sku=${HOT_SKU}`, ">ORD-"],
  ["Orders: pending of an idle SKU", `/orders?status=open&sku=${IDLE_SKU}`, "No orders match</p>"],
  ["Orders: shipped, of a usual product", "/data/orders?status=shipped&product=p2", '"Product 2"'],
  ["Orders: shipped, of a hot product", "/orders?status=shipped&product=p0", ">ORD-"],
  ["Orders: of a product of 40 SKUs", `/data/orders?product=${WIDE_PRODUCT}`, '"ORD-'],
  ["Orders: cancelled, of that product", `/data/orders?status=cancelled&product=${WIDE_PRODUCT}`, '"items"'],
  ["Orders: every filter", `/data/orders?status=open&sku=${HOT_SKU}&sale=${SALE}&q=${IDLE_SKU}`, '"items":[]'],
  ["Order", `/order?id=${orderId(50)}`, "Shipped</h3>"],
  ["SKU, in every order", `/sku?code=${HOT_SKU}`, ">ORD-"],
  ["SKU's chart, 30 days", `/data/stock-chart?code=${HOT_SKU}&hours=720`, '"atMs"'],
  ["SKU's chart, all time", `/data/stock-chart?code=${HOT_SKU}`, '"atMs"'],
  ["Activity", "/activity", ">SKU-"],
  ["Activity: the oldest kind", "/activity?kind=create", ">SKU-"],
  ["Activity: one person", `/activity?actor=${staffMember(3)}`, ">SKU-"],
  ["Activity: a kind by 20 people, dates", `/activity?kind=adjust&from=${daysAgo(DAYS - 5)}&to=${daysAgo(9)}`, ">SKU-"],
  ["Activity: no match", "/activity?kind=ship&reason=lost", "Nothing matches these filters</p>"],
];

const [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
const stores = { databaseUrl: mysql.url, redisUrl: redis.url };
const { context, close } = await openContext({ ...stores, publicUrl: "", log: createLog("error") });
const cookie = await ownerCookie(context);
const small = await insertShop(context, "Small", "real");
const large = await insertShop(context, "Large", "real");
console.error(`Writing ${LARGE_SHOP_ORDERS} orders and their ledger…`);
await seedHistory(context, small, SMALL_SHOP_ORDERS);
await seedHistory(context, large, LARGE_SHOP_ORDERS);
// Loads Redis now, so that no page is timed against that.
for (const shop of [small, large]) await context.engine.readSkus(shop, [HOT_SKU], 60_000);
const keys = new Map<number, string>();
for (const shop of [small, large]) {
  const key = await createKey(context, { shop }, { name: "Benchmark", access: "read" });
  if (key.ok) keys.set(shop.id, key.apiKey);
}
await close();

const server = await startStockade({ DATABASE_URL: mysql.url, REDIS_URL: redis.url });
try {
  const table: Record<string, object> = {};
  for (const [name, path, proof] of CASES.filter(([name]) => name.startsWith(options.only))) {
    const timeIn = ({ id }: { id: number }): Promise<number[]> =>
      time(server.url + (path.startsWith("/api/") ? path : `/shops/${id}${path}`), cookie, proof, keys.get(id));
    table[name] = compare(await timeIn(small), await timeIn(large));
  }
  console.table(table);

  const startMs = performance.now();
  let answers = 0;
  for (let cursor: string | null = ""; cursor !== null; answers += 1) {
    const url: string = `${server.url}/shops/${large.id}/data/orders?q=nobody${cursor && `&cursor=${cursor}`}`;
    cursor = ((await (await fetch(url, { headers: { cookie } })).json()) as OrderList).nextCursor;
  }
  console.log(`A search of all orders: ${answers} answers in ${Math.round(performance.now() - startMs)} ms`);
} finally {
  await server.stop();
  await Promise.all([mysql.close(), redis.close()]);
}
