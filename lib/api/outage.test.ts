import { afterAll, beforeAll, expect, it } from "vitest";
import { type Call, callWith, openApiShop, startApi } from "../../test/api";
import { createSplitDatabases, environmentOf } from "../../test/databases";
import { startThrowawayMysql, startThrowawayRedis, type ThrowawayStore } from "../../test/throwaway-stores";
import type { RunningServer } from "../runtime/server";
import { newSecret } from "../services/keys/secret";

let mysql: ThrowawayStore;
let redis: ThrowawayStore;
let server: RunningServer;
let call: Call;
let productId: string;

beforeAll(async () => {
  [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
  server = await startApi({ ...environmentOf(await createSplitDatabases(mysql.url)), REDIS_URL: redis.url });
  ({ call } = await openApiShop(server, { MUG: 10, GONE: 0 }));
  ({ productId } = (await call("GET /skus/MUG")).body);
});
afterAll(async () => {
  await Promise.all([mysql.close(), redis.close()]);
  await server.close();
});

const order = (id, sku = "MUG") => call("POST /orders", { id, lines: [{ sku, quantity: 1 }] });
const read = (paths) => paths.map((path) => call(`GET ${path}`));
const bothStores = () => ["/skus", "/skus/MUG", `/products/${productId}`, "/audit"];
const MYSQL_ONLY = ["/skus/MUG/ledger", "/orders/a", "/sales/a", "/events"];

async function expectUnavailable(answers) {
  for (const { status, headers } of await Promise.all([...answers, fetch(`${server.url}/healthz`)])) {
    expect([status, headers.get("retry-after")]).toEqual([503, "1"]);
  }
}

async function whileFrozen(store, work) {
  process.kill(store.pid, "SIGSTOP");
  try {
    await work();
  } finally {
    process.kill(store.pid, "SIGCONT");
  }
}

it("answers 503 while MySQL hangs, still says sold out, and applies the retry once", async () => {
  await whileFrozen(mysql, async () => {
    expect((await order("none", "GONE")).body.code).toBe("insufficient_stock");
    const stranger = callWith(server.url, newSecret())("GET /skus");
    await expectUnavailable([order("a"), stranger, ...read([...bothStores(), ...MYSQL_ONLY])]);
  });
  await expect.poll(async () => (await order("a")).body.status).toBe("held");
  // Orders do not wait for the server's next look at a silent database, and reads do.
  await expect
    .poll(async () => (await call("GET /skus/MUG")).body)
    .toMatchObject({ available: 9, mysql: { available: 9 } });
  await expect.poll(async () => (await fetch(`${server.url}/healthz`)).status).toBe(200);
});

it("answers 503 while Redis hangs", async () => {
  await whileFrozen(redis, () => expectUnavailable([order("b"), ...read(bothStores())]));
  await expect.poll(async () => (await order("b")).body.status).toBe("held");
});

it("answers 503 once MySQL has died, and still knows its keys", async () => {
  await mysql.kill();
  await expectUnavailable([callWith(server.url, newSecret())("GET /skus"), ...read([...bothStores(), ...MYSQL_ONLY])]);
  expect((await order("none", "GONE")).body.code).toBe("insufficient_stock");
});
