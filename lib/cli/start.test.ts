import { createConnection } from "mysql2/promise";
import { afterAll, beforeAll, expect, inject, it } from "vitest";
import { freshDatabaseUrl } from "../../test/context";
import { freePort } from "../../test/free-port";
import { type Environment, runStockade, type Stockade, startStockade } from "../../test/stockade";
import { openShopOn, type StorefrontShop } from "../../test/storefront";

const METRICS_TOKEN = "a-token-for-prometheus";
let env: Environment;
let servers: Stockade[];
let shop: StorefrontShop;

beforeAll(async () => {
  env = { DATABASE_URL: await freshDatabaseUrl(), REDIS_URL: inject("redisUrl") };
  servers = await Promise.all(
    [{ METRICS_TOKEN }, {}, {}].map((more) => startStockade({ ...env, ...more }, ["--api-only"])),
  );
  shop = await openShopOn(servers[0]);
});
afterAll(() => Promise.all(servers.map((server) => server.stop())));

it("makes one installation of servers that start together on an empty database", async () => {
  for (const [index, server] of servers.entries())
    expect((await shop.order(server, `first-${index}`)).status).toBe(201);
  expect(await shop.available(servers[2])).toBe(97);
});

it("shows metrics only to the bearer of the token", async () => {
  const scrape = (server: Stockade, token: string) =>
    fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect((await scrape(servers[0], "a-guess")).status).toBe(401);
  expect((await scrape(servers[1], METRICS_TOKEN)).status).toBe(404);
  const metrics = await (await scrape(servers[0], METRICS_TOKEN)).text();
  expect(metrics).toMatch(/^stockade_script_calls_total [1-9]/m);
  expect(metrics).toMatch(/^stockade_http_responses_total\{status="401"\} 1$/m);
  expect(metrics).toMatch(/^stockade_failures_total\{work="audit"\} 0$/m);
  expect(metrics).toMatch(/^stockade_store_up\{store="mysql"\} 1$/m);
  expect(metrics).toMatch(/^process_resident_memory_bytes /m);
});

it("answers an order that is in flight when SIGTERM comes", async () => {
  const blocker = await createConnection({ uri: env.DATABASE_URL });
  await blocker.query("BEGIN");
  await blocker.query("SELECT * FROM checkpoints FOR UPDATE");
  const before = await shop.available(servers[0]);
  const answer = shop.order(servers[1], "in-flight");
  await expect.poll(() => shop.available(servers[0])).toBe(before - 1);

  const exit = servers[1].stop("SIGTERM");
  await expect.poll(servers[1].output).toContain("Stopping…");
  await blocker.end();
  expect((await answer).status).toBe(201);
  expect((await exit).exitCode).toBe(0);
});

it("gives one sentence for a wrong setting, a taken port and a store that is not there", async () => {
  const nowhere = `127.0.0.1:${await freePort()}`;
  const { port } = new URL(servers[0].url);
  const cases: [Environment, string][] = [
    [{ PORT: "eighty" }, "PORT must be a whole number from 0 to 65535."],
    [{ PORT: port }, `Port ${port} is taken on 127.0.0.1: stop what uses it, or set PORT to another.`],
    [
      { DATABASE_URL: `mysql://app:hunter2@${nowhere}/stock` },
      `MySQL at ${nowhere} cannot be used (connect ECONNREFUSED ${nowhere}): check DATABASE_URL.`,
    ],
  ];
  for (const [wrong, stderr] of cases) {
    const result = await runStockade({ ...env, ...wrong }, ["start", "--api-only", "--json"]);
    expect(result).toMatchObject({ exitCode: 1, stdout: "", stderr });
  }
});
