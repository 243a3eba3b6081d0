// On a real server whose heap is a quarter of the 512 MB that it must do with, and with data as much smaller.

import { afterAll, beforeAll, expect, it } from "vitest";
import { type Call, callWith } from "../../test/api";
import { createTestShop, openTestContext, type TestContext } from "../../test/context";
import { environmentOf } from "../../test/databases";
import { numbered, spreadStock } from "../../test/spread";
import { type Stockade, startStockade } from "../../test/stockade";
import { times, traderFor, untilAnswered } from "../../test/trader";
import { createKey } from "../services/keys/create-key";

const long = (start: string, count: number, length: number) =>
  numbered(start, count).map((id) => id.padEnd(length, "x"));
const [CODES, SPREAD, LOCATIONS] = [long("plain", 1_000, 128), numbered("S", 500), long("site", 100, 64)];
const [ORDERS, DELIVERIES, SALES] = [numbered("o", 100), numbered("d", 30), numbered("sale", 90)];
const MAX_PAGE_BYTES = 2.5 * 1024 * 1024;

let context: TestContext;
let server: Stockade;
let call: Call;
let shop: ReturnType<typeof traderFor>;
let productId: string;
let apiKey: string;

beforeAll(async () => {
  context = await openTestContext();
  shop = traderFor(context, await createTestShop(context));
  const ones = Object.fromEntries(CODES.map((code) => [code, 1]));
  await shop.create(Object.fromEntries(CODES.map((code) => [code, 1_000])));
  productId = await spreadStock(context.engine, shop.caller, SPREAD, LOCATIONS, 2);
  for (const id of ORDERS) await untilAnswered(() => shop.place(id, ones));
  for (const id of DELIVERIES) await untilAnswered(() => shop.send(id, ones, { to: "main", supplier: "Kiln" }));
  for (const id of SALES) await shop.schedule({ id, items: CODES.slice(0, 250).map((sku) => ({ sku, quota: 1 })) });
  const env = {
    ...environmentOf(context.databases),
    REDIS_URL: context.redisUrl,
    NODE_OPTIONS: "--max-old-space-size=128",
  };
  server = await startStockade(env, ["--api-only"]);
  ({ apiKey } = await createKey(context, shop.caller, { name: "Test", access: "write" }));
  call = callWith(server.url, apiKey);
}, 300_000);
afterAll(async () => {
  await server.stop();
  await context.close();
});

async function untilServed(request: string, body?: unknown) {
  for (;;) {
    const answer = await call(request, body);
    if (answer.status !== 503) return answer;
  }
}

it("values each of 100 locations in turn", async () => {
  for (const location of LOCATIONS) {
    const { body } = await call(`GET /valuation?location=${location}`);
    expect([body.units, body.items[99].levels, body.locations.length]).toEqual([
      1_000,
      [{ location, units: 2, value: null }],
      101,
    ]);
  }
});

it.each([
  ["/orders?sort=oldest", ({ id }) => id, ORDERS],
  ["/skus?q=", ({ code }) => code, [...CODES, ...SPREAD]],
  ["/deliveries?status=open", ({ id }) => id, DELIVERIES.toReversed()],
  ["/sales?", ({ id }) => id, SALES],
  ["/valuation?", ({ sku }) => sku, [...CODES, ...SPREAD]],
])("gives %s in pages that are bounded in bytes, with each item once", async (path, idOf, wanted) => {
  const ids = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await untilServed(`GET ${path}&limit=1000&cursor=${cursor}`);
    expect(JSON.stringify(body).length).toBeLessThan(MAX_PAGE_BYTES);
    ids.push(...body.items.map(idOf));
    cursor = body.nextCursor;
  }
  expect(ids).toEqual(wanted);
});

it.each([
  ["order.held", "orderId", ORDERS],
  ["delivery.sent", "deliveryId", DELIVERIES],
])("gives the feed's %s in pages that are bounded in bytes", async (type, field, wanted) => {
  const ids = [];
  for (let after = "0"; ids.length < wanted.length; ) {
    const { body } = await untilServed(`GET /events?type=${type}&limit=1000&after=${after}`);
    expect(JSON.stringify(body).length).toBeLessThan(MAX_PAGE_BYTES);
    ids.push(...body.items.map((event) => event[field]));
    after = body.nextCursor;
  }
  expect(ids).toEqual(wanted);
});

it("gives a product that is too large for one answer in parts, each with the whole's totals", async () => {
  const parts = [(await call(`GET /products/${productId}`)).body];
  while (parts.at(-1).nextCursor)
    parts.push((await call(`GET /products/${productId}?cursor=${parts.at(-1).nextCursor}`)).body);
  expect(parts.length).toBeGreaterThan(1);
  expect(new Set(parts.map(({ actual }) => actual))).toEqual(new Set([100_000]));
  expect(parts.flatMap(({ skus }) => skus.map(({ code }) => code))).toEqual(SPREAD);

  const listed = (await call("GET /products")).body;
  expect([
    listed.items.map(({ skus }) => skus.length),
    (await call(`GET /products?cursor=${listed.nextCursor}`)).body,
  ]).toEqual([[1_000], { items: [parts[0]], nextCursor: null }]);
});

it("serves 64 readers of the longest pages at once", async () => {
  const lengths = await times(64, async (n) => {
    const url = `${server.url}/api/v1/${n % 2 ? "orders?" : "skus?q=S1&"}limit=1000`;
    for (;;) {
      const response = await fetch(url, { headers: { authorization: `Bearer ${apiKey}` } });
      const { items } = await response.json();
      if (response.status !== 503) return items.length;
    }
  });
  expect(Math.min(...lengths)).toBeGreaterThan(0);
});

it("takes many calls at once on long orders that Redis has forgotten", async () => {
  await shop.forget();
  const statuses = await times(8 * ORDERS.length, async (n) => {
    const amendment = JSON.stringify({ id: `${n}`, holdSeconds: 900 });
    const url = `${server.url}/api/v1/orders/${ORDERS[n % ORDERS.length]}/amendments`;
    const response = await fetch(url, {
      method: "POST",
      headers: { authorization: `Bearer ${apiKey}` },
      body: amendment,
    });
    await response.body.pipeTo(new WritableStream());
    return response.status;
  });
  expect([statuses.includes(201), statuses.filter((status) => status !== 201 && status !== 503)]).toEqual([true, []]);
  expect((await untilServed("POST /orders/o1000/pay")).status).toBe(200);
});

it("says how to divide a shipment, and gives each shipment's lines however many there are", async () => {
  const lines = SPREAD.slice(0, 50).map((sku) => ({ sku, quantity: 200 }));
  await untilServed("POST /orders", { id: "wide", lines, paid: true });
  const refused = await untilServed("POST /orders/wide/shipments", { id: "s" });
  expect(refused.body).toMatchObject({
    status: 409,
    code: "too_many_rows",
    fits: 20,
    detail: expect.stringContaining("the first 20 SKUs"),
  });
  const answers = [];
  for (const first of [0, 20, 40]) {
    answers.push(
      (await untilServed("POST /orders/wide/shipments", { id: `s/${first}`, lines: lines.slice(first, first + 20) }))
        .body,
    );
  }
  const [{ lines: _, ...early }] = answers[0].shipments;
  expect((await call("GET /orders/wide")).body.shipments[0]).toEqual(early);
  expect((await call("GET /orders/wide/shipments/s%2F0")).body).toEqual(answers[0].shipments[0]);
  expect((await call("GET /orders/wide/shipments/s%2F40")).body).toEqual(answers[2].shipments[2]);
  expect((await call("GET /orders/wide/shipments/s")).body).toMatchObject({ code: "not_found", what: "shipment" });
});
