import type { Connection } from "mysql2/promise";
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished } from "vitest";
import { type RedisNode, startRedisNode } from "../../test/redis-topologies";
import { type Stockade, startStockade } from "../../test/stockade";
import { openShopOn, type StorefrontShop } from "../../test/storefront";
import { startThrowawayMysql, type ThrowawayStore } from "../../test/throwaway-stores";
import { connect } from "../db/driver/connect";

const METRICS_TOKEN = "a-token-for-prometheus";
let mysql: ThrowawayStore;
let redis: RedisNode;
let root: Connection;
let server: Stockade;
let shop: StorefrontShop;

beforeAll(async () => {
  [mysql, redis] = await Promise.all([startThrowawayMysql(), startRedisNode()]);
  root = await connect(mysql.url, {});
  // Root may write to a read-only server.
  await root.query("CREATE USER app@localhost");
  await root.query("GRANT ALL ON stockade.* TO app@localhost");
  await redis.call("ACL", "SETUSER", "app", "on", ">secret", "~*", "+@all");
  const stores = {
    DATABASE_URL: mysql.url.replace("root@", "app@"),
    REDIS_URL: redis.url.replace("//", "//app:secret@"),
  };
  server = await startStockade({ ...stores, METRICS_TOKEN }, ["--api-only"]);
  shop = await openShopOn(server);
});
afterEach(async () => {
  await expect.poll(healthz).toMatchObject({ ok: true });
  await expect.poll(async () => (await shop.order(server, crypto.randomUUID())).status).toBe(201);
});
afterAll(async () => {
  await Promise.all([server.stop(), root.end()]);
  await Promise.all([mysql.close(), redis.close()]);
});

const healthz = async () => (await fetch(`${server.url}/healthz`)).json();
const send = (command) => (/^(ACL|CONFIG) /.test(command) ? redis.call(...command.split(" ")) : root.query(command));

it("logs a cause that nobody has asked for, and its end", async () => {
  await send("ACL SETUSER app -@scripting");
  await expect.poll(server.output).toMatch(/"cause":"redis_forbidden".*NOPERM.*No order can be taken/);
  await send("ACL SETUSER app +@all");
  await expect.poll(healthz).toMatchObject({ ok: true });
  await expect.poll(server.output).toContain("Orders can be taken again");
});

it.each([
  ["mysql_read_only", "SET GLOBAL read_only = 1", "SET GLOBAL read_only = 0"],
  // As on a full disk, a commit waits.
  ["mysql_stalled", "FLUSH TABLES WITH READ LOCK", "UNLOCK TABLES"],
  ["redis_forbidden", "ACL SETUSER app -@scripting", "ACL SETUSER app +@all"],
  ["redis_forbidden", "ACL SETUSER app -@stream", "ACL SETUSER app +@all"],
  ["redis_full", "CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"],
  ["redis_read_only", "CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0"],
])("names %s after %s", async (cause, fault, cure) => {
  await send(fault);
  try {
    await expect.poll(healthz).toMatchObject({ status: 503, code: "unavailable", cause });
    const metrics = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } });
    expect((await metrics.text()).match(/^stockade_orders_stopped.* 1$/gm)).toEqual([
      `stockade_orders_stopped{cause="${cause}"} 1`,
    ]);
    expect(server.output()).toContain(`"cause":"${cause}"`);
  } finally {
    await send(cure);
  }
});

it.each([
  ["mysql_full", 1114],
  ["mysql_forbidden", 1142],
])("names %s where only an order's own rows meet error %i", async (cause, errno) => {
  await send(`CREATE TRIGGER fails BEFORE INSERT ON ledger FOR EACH ROW
    SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = ${errno}`);
  const answer = shop.order(server, cause);
  onTestFinished(() => answer.then(() => {}));
  try {
    await expect.poll(healthz).toMatchObject({ status: 503, cause });
  } finally {
    await send("DROP TRIGGER fails");
  }
});
