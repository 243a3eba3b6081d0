import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { drizzle } from "drizzle-orm/mysql2";
import { afterAll, beforeAll, expect, inject, it, onTestFinished, vi } from "vitest";
import { callWith, openApiShop, startApi } from "../../test/api";
import { environmentOfServer } from "../../test/second-server";
import { insertNeighbour, shopOf } from "../../test/shops";
import { parseResult, runStockade } from "../../test/stockade";
import { apiKeys } from "../db/schema/api-keys";
import type { RunningServer } from "../runtime/server";
import { createKey, createPlatformKey } from "../services/keys/create-key";
import { Keyring } from "../services/keys/keyring";
import { revokeKey } from "../services/keys/revoke-key";
import { digestOf, newSecret } from "../services/keys/secret";
import { FileBody } from "./route";
import { ROUTES } from "./routes";

const isForPlatform = (route) => route.path === "/checkouts";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const routes = Object.values(ROUTES).flat();
const refOf = ({ shopId }) => ({ shop: { id: Number(shopId) } });
const runKeyCommand = (...args) =>
  runStockade({ ...environmentOfServer(server), REDIS_URL: inject("redisUrl") }, ["key", ...args, "--json"]);

/** Makes a route's documented example call, on the things that `ids` names. */
function callRoute(call, route, ids = {}) {
  const path = route.path.replace(/(\w+)\/{\w+}/, (_, things) => `${things}/${ids[things] ?? "x"}`);
  // A webhook that was really made would call the example's host. This server's own address is refused.
  return call(`${route.method} ${path}`, route.example?.url ? { url: server.url } : route.example);
}

it("lets no call of one shop see or change another's, even on the same shard", async () => {
  const owner = await openApiShop(server);
  const product = await owner.call("POST /products", { name: "Secret", skus: [{ code: "MUG-BLUE", actual: 7_654 }] });
  await owner.call("POST /orders", { id: "order-1001", paid: true, lines: [{ sku: "MUG-BLUE", quantity: 3 }] });
  await callRoute(
    owner.call,
    routes.find(({ name }) => name === "createSale"),
  );
  const ids = { products: product.body.id, skus: "MUG-BLUE", orders: "order-1001", sales: "spring" };
  const reads = ["/skus", "/events", "/orders/order-1001", "/sales/spring"];
  const everything = () => Promise.all(reads.map(async (path) => (await owner.call(`GET ${path}`)).body));
  const before = await everything();

  const shop = await insertNeighbour(server.context, await shopOf(server.context, owner.shopId));
  const { apiKey } = await createKey(server.context, { shop }, { name: "Key", access: "write" });
  const neighbour = callWith(server.url, apiKey);
  // Last, since it gives the neighbour a MUG-BLUE of its own.
  const creation = routes.find(({ name }) => name === "createProduct");
  for (const route of routes.filter((each) => each !== creation)) {
    const { status, body } = await callRoute(neighbour, route, ids);
    const namesTheirs =
      route.params ||
      (!isForPlatform(route) && route.body !== FileBody && JSON.stringify(route.example)?.includes("MUG-BLUE"));
    if (namesTheirs) expect(status, route.name).toBe(404);
    expect(JSON.stringify(body), route.name).not.toMatch(/Secret|\b765\d\b/);
  }
  expect((await neighbour("POST /orders/order-1001/cancel")).body.lines).toEqual([]);
  expect((await callRoute(neighbour, creation)).status).toBe(201);
  expect(await everything()).toEqual(before);
});

it("gives each kind of key its own calls and no others", async () => {
  const shop = await openApiShop(server);
  const reader = await createKey(server.context, refOf(shop), { name: "Reports", access: "read" });
  const orderer = parseResult(await runKeyCommand("create", "--shop", shop.shopId, "--orders"));
  const platform = await createPlatformKey(server.context, { name: "Market" });
  for (const route of routes) {
    const codeFor = async (apiKey) => (await callRoute(callWith(server.url, apiKey), route)).body?.code;
    expect([await codeFor(""), await codeFor("guess")], route.name).toEqual(["unauthorized", "unauthorized"]);
    const forbidden = [];
    for (const { apiKey } of [reader, orderer, shop, platform]) forbidden.push((await codeFor(apiKey)) === "forbidden");
    const writes = route.method !== "GET" || /^\/(webhooks|valuation)/.test(route.path);
    expect(forbidden, route.name).toEqual([
      writes,
      writes && !route.path.startsWith("/orders"),
      Boolean(isForPlatform(route)),
      !isForPlatform(route),
    ]);
  }
  const stranger = await callWith(server.url, newSecret())("GET /skus");
  expect([stranger.status, stranger.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
});

it("stores only a key's hash, and revokes it only for its own shop", async () => {
  const [shop, other] = [await openApiShop(server), await openApiShop(server)];
  const { id, apiKey } = await createKey(server.context, refOf(shop), { name: "Till", access: "write" });
  expect(JSON.stringify(await server.context.home.select().from(apiKeys))).not.toContain(apiKey.slice(4, 20));
  expect(await revokeKey(server.context, refOf(other), { id })).toMatchObject({ code: "not_found" });
  expect((await callWith(server.url, apiKey)("GET /skus")).status).toBe(200);
});

it("stops a key at once on the server that revokes it, even for an order whose body is still arriving", async () => {
  const shop = await openApiShop(server, { MUG: 5 });
  const { id, apiKey } = await createKey(server.context, refOf(shop), { name: "Till", access: "write" });
  const order = (id) => ({ id, lines: [{ sku: "MUG", quantity: 1 }] });
  const headers = { authorization: `Bearer ${apiKey}`, expect: "100-continue" };
  expect((await callWith(server.url, apiKey)("POST /orders", order("before"))).status).toBe(201);
  const slow = request(`${server.url}/api/v1/orders`, { method: "POST", headers });
  await once(slow, "continue");

  await revokeKey(server.context, refOf(shop), { id });
  const answered = once(slow.end(JSON.stringify(order("slow"))), "response");
  expect((await callWith(server.url, apiKey)("POST /orders", order("after"))).status).toBe(401);
  expect((await answered)[0].resume().statusCode).toBe(401);
  expect((await shop.call("GET /skus/MUG")).body.available).toBe(4);
});

it("has another server look for revoked keys twice within a second", async () => {
  const shop = await openApiShop(server);
  const { id, apiKey } = await createKey(server.context, refOf(shop), { name: "Till", access: "write" });
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const stop = new AbortController();
  onTestFinished(() => {
    stop.abort();
    vi.useRealTimers();
  });
  const elsewhere = Keyring.open({ ...server.context, engine: {} }, stop.signal);
  await elsewhere.lookUp(apiKey);
  expect(elsewhere.known(digestOf(apiKey))).toMatchObject({ access: "write" });
  await revokeKey(server.context, refOf(shop), { id });
  vi.advanceTimersByTime(500);
  // Not `expect.poll`, which would move the clock on.
  for (let tries = 0; tries < 600 && elsewhere.known(digestOf(apiKey)); tries++) await sleep(50);
  expect(elsewhere.known(digestOf(apiKey))).toBeUndefined();
});

it("refuses a query parameter or a body that a call would ignore", async () => {
  const shop = await openApiShop(server, { MUG: 5 });
  const platform = callWith(server.url, (await createPlatformKey(server.context, { name: "Market" })).apiKey);
  for (const route of routes) {
    const { body } = await callRoute(isForPlatform(route) ? platform : shop.call, {
      ...route,
      path: `${route.path}?colour=`,
    });
    expect(body, route.name).toMatchObject({ code: "invalid_request", issues: [{ path: "colour" }] });
  }
  expect((await shop.call("GET /skus?q=a&q=b")).body.detail).toBe("q: Must be given only once.");
  expect((await shop.call("GET /skus/MUG?code=CUP")).status).toBe(400);

  await shop.call("POST /orders", { id: "a", lines: [{ sku: "MUG", quantity: 1 }] });
  for (const call of ["POST /orders/a/pay", "POST /sales/a/end", "DELETE /skus/MUG"]) {
    expect((await shop.call(call, { amount: 5 })).body.code, call).toBe("invalid_request");
  }
  expect((await shop.call("GET /orders/a")).body.status).toBe("held");
  for (const nothing of [{}, null]) expect((await shop.call("POST /orders/-/pay?id=a", nothing)).status).toBe(200);
});

it("follows at once a key that a command makes, and drops it once revoked, however busy the server's pool", async () => {
  const run = async (...args) => parseResult(await runKeyCommand(...args, "--platform"));
  const pool = server.context.home.$client;
  const taken = await Promise.all(Array.from({ length: pool.pool.config.connectionLimit }, () => pool.getConnection()));
  onTestFinished(() => {
    for (const connection of taken) connection.release();
  });
  const { id, apiKey } = await run("create");
  const status = async () => (await callWith(server.url, apiKey)("POST /checkouts", {})).status;
  expect(await status()).toBe(400);
  await run("revoke", String(id));
  await expect.poll(status).toBe(401);
});

it("looks up a crowd of unknown keys with one query, and none of them twice", async () => {
  let queries = 0;
  const home = drizzle(server.context.home.$client, { logger: { logQuery: () => queries++ } });
  const keyring = new Keyring({ ...server.context, home });
  await keyring.lookUp(newSecret());
  queries = 0;
  const strangers = Array.from({ length: 500 }, newSecret);
  for (const _ of ["first", "again"]) {
    const results = await Promise.all(strangers.map((secret) => keyring.lookUp(secret)));
    expect(new Set(results.map(({ code }) => code))).toEqual(new Set(["unauthorized"]));
  }
  expect(queries).toBe(1);
});
