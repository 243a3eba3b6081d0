import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { callWith, openApiShop, startApi } from "../../test/api";
import { environmentOfServer } from "../../test/second-server";
import { shopOf } from "../../test/shops";
import { numbered } from "../../test/spread";
import type { RunningServer } from "../runtime/server";
import { createKey } from "../services/keys/create-key";
import { revokeKey } from "../services/keys/revoke-key";
import { EVENT_TYPES } from "../stock/records/events";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const mugs = (quantity) => [{ sku: "MUG", quantity }];

async function readFeed(call, limit, after = "", filter = "") {
  const events = [];
  for (let cursor = after; ; ) {
    const { items, nextCursor } = (await call(`GET /events?limit=${limit}&after=${cursor}${filter}`)).body;
    events.push(...items);
    cursor = nextCursor;
    if (items.length < limit) return { events, cursor };
  }
}

/** Gives what `read` does, and how many rows MySQL sent for it. */
async function countingRows(shopId, read) {
  const queries = vi.spyOn(server.context.dbOf(await shopOf(server.context, shopId)).$client, "query");
  const feed = await read();
  const results = await Promise.all(queries.mock.results.map(({ value }) => value));
  vi.restoreAllMocks();
  return { ...feed, rowsRead: results.reduce((rows, [found]) => rows + (found.length ?? 0), 0) };
}

function brief({ type, orderId, lines, actual, available }) {
  return lines ? `${type} ${orderId} ×${lines[0].quantity}` : `${type} ${actual}/${available}`;
}

it("tells each step of an order, and each move of stock", async () => {
  const { call } = await openApiShop(server, { MUG: 10 });
  await call("POST /orders", { id: "a", lines: mugs(6), paid: true });
  await call("POST /orders", { id: "b", lines: mugs(4) });
  await call("POST /orders/b/cancel");
  await call("POST /orders/a/shipments", { id: "parcel" });
  await call("POST /orders/a/returns", { id: "back", lines: mugs(5) });
  await call("POST /stock-changes", { id: "count", changes: [{ sku: "MUG", by: 11 }] });
  await call("POST /orders", { id: "c", lines: mugs(1), holdSeconds: 1 });
  await expect.poll(async () => (await call("GET /orders/c")).body.status).toBe("expired");
  expect((await readFeed(call, 100)).events.map(brief)).toEqual([
    "stock.changed 10/10",
    ...["order.held a ×6", "stock.changed 10/4", "stock.low 10/4", "order.paid a ×6"],
    ...["order.held b ×4", "stock.changed 10/0", "stock.out 10/0"],
    ...["order.cancelled b ×4", "stock.changed 10/4", "stock.back 10/4"],
    ...["order.shipped a ×6", "stock.changed 4/4"],
    ...["order.returned a ×5", "stock.changed 9/9"],
    "stock.changed 20/20",
    ...["order.held c ×1", "stock.changed 20/19"],
    ...["order.expired c ×1", "stock.changed 20/20"],
  ]);
});

it("gives the same feed at every page size, also where a page ends inside a step", async () => {
  const codes = ["A", "B", "C", "D", "E", "F"];
  const { call } = await openApiShop(server, Object.fromEntries(codes.map((code) => [code, 2])));
  const lines = codes.map((sku) => ({ sku, quantity: 1 }));
  for (const id of ["a", "b"]) await call("POST /orders", { id, lines, paid: true });
  await call("POST /orders/a/cancel");
  const whole = await readFeed(call, 1_000);
  expect(whole.events.flatMap((event) => (event.lines ? [event.lines] : []))).toEqual(Array(5).fill(lines));
  for (const limit of [1, 2, 3, 5, 7]) expect(await readFeed(call, limit)).toEqual(whole);
});

it("misses nothing while two servers commit at once", async () => {
  const { call, apiKey } = await openApiShop(server, { MUG: 1_000 });
  const second = await startApi(environmentOfServer(server));
  let writing = true;
  const writers = Promise.all(
    [call, callWith(second.url, apiKey)].flatMap((send, door) =>
      [1, 2, 3, 4].map(async (buyer) => {
        for (let n = 0; n < 25; n++) await send("POST /orders", { id: `${door}-${buyer}-${n}`, lines: mugs(1) });
      }),
    ),
  ).finally(() => {
    writing = false;
    return second.close();
  });
  const seen = [];
  for (let cursor = "", last = false; !last; ) {
    last = !writing;
    const read = await readFeed(call, 13, cursor);
    seen.push(...read.events);
    cursor = read.cursor;
  }
  await writers;
  expect(seen).toEqual((await readFeed(call, 1_000)).events);
  const balances = seen.filter(({ type }) => type === "stock.changed").map(({ available }) => available);
  expect(balances).toEqual(Array.from({ length: 201 }, (_, sold) => 1_000 - sold));
});

it("starts from now on request, and refuses a cursor that is not the shop's", async () => {
  const [{ call }, empty] = [await openApiShop(server, { MUG: 10 }), await openApiShop(server)];
  const { nextCursor } = (await call("GET /events?after=now")).body;
  await call("POST /orders", { id: "a", lines: mugs(1) });
  expect((await readFeed(call, 9, nextCursor)).events.map(brief)).toEqual(["order.held a ×1", "stock.changed 10/9"]);
  expect((await empty.call("GET /events")).body).toEqual({ items: [], nextCursor: "0" });
  expect((await empty.call(`GET /events?after=${nextCursor}`)).body.code).toBe("invalid_request");
});

it("gives only the types asked for, at every page size, and moves its cursor past the others", async () => {
  const { call } = await openApiShop(server, { MUG: 40 });
  for (let n = 0; n < 12; n++) await call("POST /orders", { id: `${n}`, lines: mugs(3), paid: n % 5 === 0 });
  const whole = await readFeed(call, 1_000);
  const wanted = whole.events.filter(({ type }) => type === "order.paid" || type === "stock.low");
  expect(wanted).toHaveLength(4);
  for (const limit of [1, 3, 100]) {
    const filtered = await readFeed(call, limit, "", "&type=order.paid&type=stock.low");
    expect(filtered).toEqual({ events: wanted, cursor: whole.cursor });
  }
  expect((await call("GET /events?type=stock.out&limit=1")).body).toEqual({ items: [], nextCursor: whole.cursor });
  for (const [query, path] of [
    ["type=order.lost", "type.0"],
    ["wait=26", "wait"],
    ["wait=soon", "wait"],
  ]) {
    expect((await call(`GET /events?${query}`)).body.issues).toMatchObject([{ path }]);
  }
});

it("waits for a first event of its type, with one read for all who wait", async () => {
  const { call, shopId } = await openApiShop(server, { MUG: 10 });
  const { nextCursor } = (await call("GET /events?after=now")).body;
  const waits = Array.from({ length: 60 }, () => call(`GET /events?after=${nextCursor}&type=order.paid&wait=25`));
  await expect.poll(() => server.context.feed.size).toBe(60);
  const selects = vi.spyOn(server.context.dbOf(await shopOf(server.context, shopId)), "select");
  const reads = vi.spyOn(server.context.heavy, "run");
  await call("POST /orders", { id: "a", lines: mugs(1) });
  await expect.poll(() => reads.mock.calls.length).toBeGreaterThan(0);
  await call("POST /orders/a/pay");
  const pages = await Promise.all(waits);
  expect(pages.map(({ body }) => body.items.map(brief))).toEqual(Array(60).fill(["order.paid a ×1"]));
  expect(selects.mock.calls.length).toBeLessThan(60);
  vi.restoreAllMocks();
  const { body } = await call(`GET /events?after=${pages[0].body.nextCursor}&wait=0.2`);
  expect(body).toEqual({ items: [], nextCursor: pages[0].body.nextCursor });
});

it("answers all who wait when one event wakes them, whatever each has asked", async () => {
  const { call } = await openApiShop(server, { MUG: 10 });
  const { nextCursor } = (await call("GET /events?after=now")).body;
  const types = (n) =>
    [..."012345678"].map((bit) => `&type=${n & (1 << bit) ? "stock.changed" : "order.held"}`).join("");
  const waits = [];
  // In waves, since reads that have yet to wait do count.
  for (let n = 0; n < 800; n++) {
    waits.push(call(`GET /events?after=${nextCursor}&wait=25&limit=${1 + (n % 400)}${n < 400 ? "" : types(n - 399)}`));
    if (n % 100 === 99) await expect.poll(() => server.context.feed.size).toBe(n + 1);
  }
  await call("POST /orders", { id: "a", lines: mugs(1) });
  const answers = (await Promise.all(waits)).map(({ status, body }) => `${status} ${body.items?.length}`);
  expect(answers).toEqual(answers.map((_, n) => (n % 400 === 0 ? "200 1" : "200 2")));
});

it("reads no more than a page's rows inside a large step", async () => {
  const codes = numbered("S", 1_000);
  const { call, shopId } = await openApiShop(server, Object.fromEntries(codes.map((code) => [code, 100])));
  const { nextCursor } = (await call("GET /events?after=now")).body;
  await call("POST /orders", { id: "a", lines: codes.map((sku) => ({ sku, quantity: 1 })) });
  const { events, rowsRead } = await countingRows(shopId, () => readFeed(call, 20, nextCursor));
  expect([events[0].lines.length, events.slice(1).map(({ sku }) => sku)]).toEqual([1_000, codes]);
  expect(rowsRead).toBeGreaterThan(1_000);
  expect(rowsRead).toBeLessThan(3_000);
});

it("finds each type among rows that it skips", async () => {
  const codes = numbered("S", 8);
  const { call } = await openApiShop(server, { ...Object.fromEntries(codes.map((code) => [code, 900])), MUG: 10 });
  const others = codes.map((sku) => ({ sku, quantity: 1 }));
  const steps = [
    ["/orders", { id: "lapsed", lines: mugs(1), holdSeconds: 1 }],
    ["/orders", { id: "a", lines: [...others, ...mugs(6)] }],
    ["/orders/a/amendments", { id: "more", lines: [...others, ...mugs(7)] }],
    ["/orders/a/pay"],
    ["/orders/a/shipments", { id: "parcel" }],
    ["/orders", { id: "b", lines: [...others, ...mugs(3)] }],
    ["/orders/b/cancel"],
    ["/orders/a/returns", { id: "back", lines: mugs(5) }],
    ["/deliveries", { id: "po", to: "main", supplier: "Acme", lines: mugs(2) }],
    ["/deliveries/po/receipts", { id: "box", lines: mugs(2) }],
    ["/deliveries/po/receipts/box/corrections", { id: "fewer", lines: mugs(1) }],
    ["/deliveries/po/amendments", { id: "enough", lines: mugs(1) }],
    ["/orders/a/returns/back/undo"],
    ["/orders/a/shipments/parcel/undo"],
    ["/sales", { id: "drop", sku: "MUG", quota: 1, startsAt: "2090-01-01T00:00:00Z", endsAt: "2091-01-01T00:00:00Z" }],
    ["/sales/drop/end"],
    ["/steps/LATEST/undo"],
  ];
  for (const [n, [path, body]] of steps.entries()) {
    const [latest] = (await call(`GET /skus/${codes[0]}/ledger?limit=1`)).body.items;
    expect((await call(`POST ${path.replace("LATEST", latest.step)}`, body)).status, path).toBeLessThan(300);
    if (n === 0) await expect.poll(async () => (await call("GET /orders/lapsed")).body.status).toBe("expired");
    await call("POST /stock-changes", { id: `${n}`, changes: codes.map((sku) => ({ sku, by: 1 })) });
  }
  await call("PATCH /skus/MUG", { preorder: { limit: 100 } });
  await call("POST /orders", { id: "waits", lines: mugs(50), preorder: true });
  await call("POST /deliveries", { id: "po2", to: "main", supplier: "Acme", lines: mugs(2) });
  await call("POST /deliveries/po2/receipts", { id: "box" });
  await call("POST /deliveries/po2/receipts/box/corrections", { id: "fewer", lines: mugs(1) });
  const whole = await readFeed(call, 1_000);
  for (const type of EVENT_TYPES) {
    const events = whole.events.filter((event) => event.type === type);
    expect(events, type).not.toEqual([]);
    for (const limit of [1, 2])
      expect(await readFeed(call, limit, "", `&type=${type}`), type).toEqual({ events, cursor: whole.cursor });
  }
});

it("does not read the rows that a filter has no use for", async () => {
  const codes = numbered("S", 500);
  const { call, shopId } = await openApiShop(server, Object.fromEntries(codes.map((code) => [code, 100])));
  for (let n = 0; n < 10; n++)
    await call("POST /orders", { id: `${n}`, lines: codes.map((sku) => ({ sku, quantity: 1 })) });
  await call("POST /orders", { id: "small", lines: [{ sku: codes[0], quantity: 1 }], paid: true });
  const { events, rowsRead } = await countingRows(shopId, () => readFeed(call, 100, "", "&type=order.paid"));
  expect(events.map(brief)).toEqual(["order.paid small ×1"]);
  expect(rowsRead).toBeGreaterThan(0);
  expect(rowsRead).toBeLessThan(500);
});

it("ends a wait when its caller goes or the server stops, and tells a revoked key nothing", async () => {
  const own = await startApi(environmentOfServer(server));
  const { call, apiKey, shopId } = await openApiShop(own, { MUG: 10 });
  const waiting = (count) => expect.poll(() => own.context.feed.size).toBe(count);
  const caller = new AbortController();
  const request = { headers: { authorization: `Bearer ${apiKey}` }, signal: caller.signal };
  fetch(`${own.url}/api/v1/events?after=now&wait=25`, request).catch(() => {});
  await waiting(1);
  caller.abort();
  await waiting(0);

  const owner = { shop: { id: Number(shopId) } };
  const key = await createKey(own.context, owner, { name: "Reader", access: "read" });
  const revoked = callWith(own.url, key.apiKey)("GET /events?after=now&wait=25");
  await waiting(1);
  await revokeKey(own.context, owner, key);
  await call("POST /orders", { id: "a", lines: mugs(1) });
  expect((await revoked).status).toBe(401);

  const last = call("GET /events?after=now&wait=25");
  await waiting(1);
  await own.close();
  expect(await last).toMatchObject({ status: 200, body: { items: [] } });
});
