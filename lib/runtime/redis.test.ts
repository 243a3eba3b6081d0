import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { type Certificates, createCertificates } from "../../test/certificates";
import { createTestShop, openTestContext } from "../../test/context";
import { freePort } from "../../test/free-port";
import { startRedisCluster, startRedisNode, startRedisSentinel } from "../../test/redis-topologies";
import { openTrader } from "../../test/trader";
import { PlaceOrder } from "../stock/commands";
import { skuKey } from "../stock/records/sku";
import { newProductId } from "../util/ids";
import { connectRedis, parseRedisUrl } from "./redis";

const manual = await readFile(new URL("../../docs/operating.md", import.meta.url), "utf8");
/** Makes the manual's user on each node, and gives `url` as that user. */
async function asManualsUser(url: string, nodes) {
  const rules = /^ACL SETUSER stockade (.*)$/m.exec(manual)[1].split(" ");
  for (const node of nodes) await node.call("ACL", "SETUSER", "stockade", ...rules);
  return url.replace(/\/\/([^@]*@)?/, "//stockade:PASSWORD@");
}

const password = "p@ss/w:rd#%?";
let tls: Certificates;
beforeAll(async () => {
  tls = await createCertificates();
});
afterAll(() => tls.remove());

/** Opens shops with 10 mugs each, and gives a way to sell one in every shop and see what is left. */
async function openShops(redisUrl: string, count: number) {
  const context = await openTestContext({ redisUrl, redisCa: tls.ca });
  onTestFinished(context.close);
  const callers = [];
  for (let made = 0; made < count; made++) {
    const caller = await createTestShop(context);
    const skus = [{ code: "mug", name: "", actual: 10, productId: newProductId(), productName: "Mug" }];
    expect(await context.engine.createSkus(caller, { skus })).toMatchObject({ ok: true });
    callers.push(caller);
  }
  return async function sellInEach(id: string) {
    const order = PlaceOrder.parse({ id, lines: [{ sku: "mug", quantity: 1 }] });
    const left = new Set();
    for (const caller of callers) {
      await expect
        .poll(() => context.engine.placeOrder(caller, order), { timeout: 60_000 })
        .toMatchObject({ ok: true });
      const read = await context.engine.readSkus(caller.shop, [skuKey("mug")]);
      left.add(read.ok && read.skus.get(skuKey("mug"))?.available);
    }
    await expect.poll(() => context.engine.health()).toMatchObject({ cause: null });
    return [...left];
  };
}

describe("with TLS and a password", () => {
  it("sells on a single Redis, and names what is wrong with a bad password or certificate", async () => {
    const node = await startRedisNode({ password, tls });
    onTestFinished(node.close);
    expect(await (await openShops(node.url, 1))("first")).toEqual([9]);

    await expect(connectRedis(`rediss://:guess@127.0.0.1:${node.port}`, tls.ca)).rejects.toThrow(/WRONGPASS/);
    await expect(connectRedis(`rediss://127.0.0.1:${node.port}`, tls.ca)).rejects.toThrow(/NOAUTH/);
    await expect(connectRedis(node.url)).rejects.toThrow(/certificate/);
  });

  it("sells through a Sentinel failover", async () => {
    const set = await startRedisSentinel({ password, tls });
    onTestFinished(set.close);
    const sellInEach = await openShops(await asManualsUser(set.url, set.nodes), 1);
    expect(await sellInEach("before")).toEqual([9]);
    await (await set.primaries())[0].kill();
    expect(await sellInEach("after")).toEqual([8]);
  });

  it("spreads shops over a Cluster, and sells through a failover", async () => {
    const set = await startRedisCluster({ password, tls });
    onTestFinished(set.close);
    const sellInEach = await openShops(await asManualsUser(set.url, set.nodes), 8);
    expect(await sellInEach("before")).toEqual([9]);
    const primaries = await set.primaries();
    const sizes = await Promise.all(primaries.map(async (node) => Number(await node.call("DBSIZE"))));
    expect(sizes.filter((size) => size > 1).length).toBeGreaterThan(1);
    await primaries[sizes.indexOf(Math.max(...sizes))].kill();
    expect(await sellInEach("after")).toEqual([8]);
  });
});

it.each(["maxmemory-policy volatile-lru", 'rename-command INFO ""'])("sells on a Redis with %s", async (line) => {
  const node = await startRedisNode({ tls }, [line]);
  onTestFinished(node.close);
  // A private store's own policy, on the command line, outranks the file's.
  if (line.startsWith("maxmemory")) await node.call("CONFIG", "SET", ...line.split(" "));
  expect(await (await openShops(node.url, 1))("first")).toEqual([9]);
});

it("needs no right beyond the manual's, and gives no stock key a time to live", async () => {
  const node = await startRedisNode();
  onTestFinished(node.close);
  const context = await openTestContext({ redisUrl: await asManualsUser(node.url, [node]) });
  onTestFinished(context.close);
  context.engine.startWorker();
  const shop = await openTrader(context, { A: 10 });
  await shop.place("kept", { A: 2 });
  await shop.place("lapses", { A: 3 }, { holdSeconds: 1 });
  await node.call("FLUSHALL");
  await expect.poll(() => shop.level("A")).toBe("10/8");
  expect(await shop.cancel("kept")).toMatchObject({ ok: true });
  expect(await context.engine.repair(shop)).toMatchObject({ ok: true });
  expect(await context.engine.backlog(shop.shop)).toMatchObject({ ok: true });
  expect([await shop.problems(), (await context.engine.health()).cause]).toEqual([[], null]);
  expect(await node.call("ACL", "LOG")).toEqual([]);

  const stockKeys = await node.call("KEYS", "*{*");
  expect(new Set(await Promise.all(stockKeys.map((key) => node.call("TTL", key))))).toEqual(new Set([-1]));
});

it.each(["redis://:secret@HOST", "redis+sentinel://:secret@HOST/main", "redis+cluster://:secret@HOST"])(
  "says in one sentence that %s is not there",
  async (url) => {
    const host = `127.0.0.1:${await freePort()}`;
    const { message } = await connectRedis(url.replace("HOST", host)).catch((error) => error);
    expect(message).toMatch(new RegExp(`^Redis at ${host} cannot be used \\(.+\\): check REDIS_URL\\.$`));
    expect(message).not.toContain("secret");
  },
);

it("reads every part of a URL", () => {
  expect(parseRedisUrl("rediss+sentinel://app:a%40b@one,[::1]:5000/main/2?sentinelPassword=c", "PEM")).toEqual({
    topology: "sentinel",
    nodes: [
      { host: "one", port: 26_379 },
      { host: "::1", port: 5000 },
    ],
    options: { username: "app", password: "a@b", name: "main", db: 2, sentinelPassword: "c" },
    tls: { ca: "PEM" },
  });
});
