import { afterAll, expect, it } from "vitest";
import { openTestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { openEnginePool } from "../../db/plain-mysql";
import { Checkouts } from "../checkout";
import { Shards } from "../shards";
import { Worker } from "./worker";

const context = await openTestContext();
const { redis, engine, log, db } = context;
const pool = openEnginePool(context.databaseUrl);
const shards = new Shards(redis, engine.keyPrefix, { pool, counters: { ...engine.counters }, log });
const startWorker = () => new Worker(shards, new Checkouts(db, () => Promise.reject()));
afterAll(async () => {
  await pool.end();
  await context.close();
});

it("has one worker on duty, and another when that one stops", async () => {
  const first = startWorker();
  await expect.poll(() => first.onDuty).toBe(true);
  const second = startWorker();
  await expect.poll(() => [first.onDuty, second.onDuty].sort()).toEqual([false, true]);
  const [leaving, staying] = first.onDuty ? [first, second] : [second, first];
  await leaving.stop();
  await expect.poll(() => staying.onDuty).toBe(true);
  await staying.stop();
});

it("mends drift in a SKU that nobody orders, and forgets only the buyers of sales long over", async () => {
  const shop = await openTrader(context, { A: 10, QUIET: 5 });
  for (const id of ["old", "running"]) {
    await shop.schedule({ id, sku: "A", quota: 5, perBuyerLimit: 1 });
    await shop.place(id, { A: 1 }, { sale: id, buyer: "b" });
  }
  const edit = async (name, id, change) => {
    const record = JSON.parse(await redis.hget(shop.key(name), shop.field(id)));
    await redis.hset(shop.key(name), shop.field(id), JSON.stringify({ ...record, ...change }));
  };
  const worker = startWorker();
  const afterSlowRound = (read) => expect.poll(() => worker.slowRound().then(read));

  await edit("sales", "old", { endsAtMs: 1 });
  const buyers = async () => (await redis.hkeys(shop.key("buyers"))).sort();
  await afterSlowRound(buyers).toEqual([shop.field("running\nb"), "sentinel"]);

  await edit("skus", "quiet", { available: 0 });
  await afterSlowRound(() => shop.level("QUIET")).toBe("5/5");
  expect(await shop.rebuildCauses()).toEqual(["numbers_differ"]);
  await worker.stop();
});
