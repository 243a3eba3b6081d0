import { afterAll, expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../../test/context";
import { editInRedis } from "../../../test/hand-edits";
import { openNeighbour, openTrader, times, untilAnswered } from "../../../test/trader";
import { openEnginePool, run, withConnection } from "../../db/plain-mysql";
import { Checkouts } from "../checkout";
import { shardKey } from "../protocol/keys";
import { Keyspace } from "../protocol/keyspace";
import { Shards } from "../shards";
import { readFirstExpiries } from "./expiry";
import { Worker } from "./worker";

const context = await openTestContext();
const { redis, engine, log, db } = context;
const [pool, keyspace] = [openEnginePool(context.databaseUrl), new Keyspace()];
await withConnection(pool, (connection) => keyspace.refresh(connection));
const shards = new Shards({ redis, keyspace, pool, counters: { ...engine.counters }, log });
afterAll(async () => {
  await pool.end();
  await context.close();
});

async function startWorker() {
  const worker = new Worker(shards, new Checkouts(db, () => Promise.reject()));
  onTestFinished(() => worker.stop());
  return worker;
}

async function workerOnDuty() {
  await redis.del(`${engine.keyPrefix}worker`);
  const worker = await startWorker();
  await expect.poll(() => worker.onDuty).toBe(true);
  return worker;
}

it("has one worker on duty, and another when that one stops", async () => {
  const first = await workerOnDuty();
  const second = await startWorker();
  // Behind the second's first try for the lease, on the same connection.
  await redis.ping();
  await new Promise(setImmediate);
  expect([first.onDuty, second.onDuty]).toEqual([true, false]);
  await first.stop();
  await expect.poll(() => second.onDuty).toBe(true);
});

it("mends drift in a SKU that nobody orders", async () => {
  const shop = await openTrader(context, { QUIET: 5 });
  await editInRedis(context, shop.shop, "QUIET", { available: 0 });
  await (await workerOnDuty()).slowRound();
  expect([await shop.level("QUIET"), await shop.rebuildCauses()]).toEqual(["5/5", ["numbers_differ"]]);
});

it("ends a hold that Redis never had before a neighbour's backlog of older ones", async () => {
  const busy = await openTrader(context, { A: 3_000 });
  const quiet = await openNeighbour(context, busy, { A: 1 });
  await times(3_000, (n) => untilAnswered(() => busy.place(`o${n}`, { A: 1 })));
  await quiet.place("own", { A: 1 });
  await busy.query("UPDATE orders SET expires_at_ms = IF(id = 'own', 2, 1) WHERE shop_id IN (?)", [
    [busy.shop.id, quiet.shop.id],
  ]);
  await busy.wipe();

  await workerOnDuty();
  await expect.poll(() => busy.level("A"), { timeout: 30_000 }).toBe("3000/3000");
  const { seq } = (await quiet.ledger()).find(({ kind }) => kind === "expire");
  const ahead = (await busy.ledger()).filter((row) => row.kind === "expire" && row.seq < seq);
  expect(ahead.length).toBeLessThan(10);
  expect([await busy.problems(), await quiet.problems()]).toEqual([[], []]);
});

it("finds each shop's first hold without walking the others", async () => {
  const shop = await openTrader(context, { A: 1_000 });
  await times(1_000, (n) => untilAnswered(() => shop.place(`o${n}`, { A: 1 })));
  await shop.query("UPDATE orders SET expires_at_ms = 7 WHERE shop_id = ? AND id = 'o500'", [shop.shop.id]);
  const single = openEnginePool(context.databaseUrl, 1);
  onTestFinished(() => single.end());
  expect(await readFirstExpiries({ pool: single })).toMatchObject([{ shopId: shop.shop.id, atMs: 7 }]);
  const [[[, rowsRead]]] = await withConnection(single, (each) =>
    run(each, ["SHOW SESSION STATUS LIKE 'Handler_read_next'"]),
  );
  // The count includes some 80 rows of MySQL's own dictionary, whenever other tables have pushed these out of its cache.
  expect(Number(rowsRead)).toBeLessThan(500);
});

it("deletes the keys that a database left behind when it moved, and no others", async () => {
  const [left, inUse] = ["left:", "in-use:"].map((name) => `${keyspace.installationId}:${name}`);
  await redis.hset(`${keyspace.installationId}:prefixes`, left, 1, inUse, Date.now());
  for (const prefix of [left, inUse]) await redis.hset(shardKey(prefix, 7, "skus"), "sentinel", "");
  await keyspace.dropAbandoned(redis);
  expect(await Promise.all([left, inUse].map((prefix) => redis.exists(shardKey(prefix, 7, "skus"))))).toEqual([0, 1]);
});
