import { afterAll, expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../../test/context";
import { editInRedis } from "../../../test/hand-edits";
import { openShards } from "../../../test/second-server";
import { codeOf, openNeighbour, openTrader, times, untilAnswered } from "../../../test/trader";
import { openEnginePool, run, withConnection } from "../../db/driver/plain-mysql";
import { Checkouts } from "../checkout";
import { shardKey } from "../protocol/keys";
import { readFirstExpiries } from "./expiry";
import { Worker } from "./worker";

const context = await openTestContext();
const { redis, engine, home, placement } = context;
const shards = await openShards(context);
afterAll(() => context.close());

async function startWorker(site) {
  const worker = new Worker(
    shards.storesOf(site),
    shards,
    new Checkouts(home, () => Promise.reject(), engine.failures),
  );
  onTestFinished(() => worker.stop());
  return worker;
}

async function workerOnDuty(site) {
  await redis.del(`${shards.storesOf(site).keyspace.prefix}worker`);
  const worker = await startWorker(site);
  await expect.poll(() => worker.onDuty).toBe(true);
  return worker;
}

it("has one worker on duty, and another when that one stops", async () => {
  const first = await workerOnDuty(placement.siteOf(0));
  const second = await startWorker(placement.siteOf(0));
  // Behind the second's first try for the lease, on the same connection.
  await redis.ping();
  await new Promise(setImmediate);
  expect([first.onDuty, second.onDuty]).toEqual([true, false]);
  await first.stop();
  await expect.poll(() => second.onDuty).toBe(true);
});

it("repairs drift in a SKU that nobody orders", async () => {
  const shop = await openTrader(context, { QUIET: 5 });
  await editInRedis(context, shop.shop, "QUIET", { available: 0 });
  await (await workerOnDuty(shop.site())).slowRound();
  expect([await shop.level("QUIET"), await shop.rebuildCauses()]).toEqual(["5/5", ["numbers_differ"]]);
});

it("has Redis forget a sale that ended long ago, whose orders and id still count", async () => {
  const shop = await openTrader(context, { A: 10 });
  const terms = { id: "old", sku: "A", quota: 5, perBuyerLimit: 3, exclusive: true };
  await shop.schedule(terms);
  await shop.place("o", { A: 3 }, { buyer: "ann" });
  await engine.endSale(shop.caller, "old");
  await shop.schedule({ id: "lately", sku: "A", quota: 1 });
  await engine.endSale(shop.caller, "lately");
  // As though the first had ended three days ago.
  const endsAtMs = Date.now() - 3 * 24 * 3_600_000;
  const record = JSON.parse(await redis.hget(shop.key("sales"), shop.field("old")));
  await redis.hset(shop.key("sales"), shop.field("old"), JSON.stringify({ ...record, endsAtMs }));
  await shop.query(
    "UPDATE sales SET ends_at_ms = ?, record = JSON_SET(record, '$.endsAtMs', ?) WHERE shop_id = ? AND id = 'old'",
    [endsAtMs, endsAtMs, shop.shop.id],
  );
  const resident = async () => (await redis.hkeys(shop.key("sales"))).sort();

  await (await workerOnDuty(shop.site())).slowRound();
  expect([await resident(), await shop.problems()]).toEqual([[shop.field("lately"), "sentinel"], []]);
  await shop.forget();
  expect([await redis.hlen(shop.key("recent")), await redis.hlen(shop.key("older"))]).toEqual([1, 1]);
  for (const [index, before] of [() => {}, shop.forget, shop.wipe].entries()) {
    await before();
    expect(codeOf(await shop.cancelPart("o", `${index}`, { A: 1 }))).toBe("ok");
    expect((await shop.schedule(terms)).sale).toMatchObject({ sold: 2 - index });
    expect(codeOf(await shop.schedule({ ...terms, quota: 6 }))).toBe("id_reused");
    expect(codeOf(await shop.place("late", { A: 1 }, { sale: "old", buyer: "bo" }))).toBe("sale_ended");
    expect([codeOf(await shop.place(`plain${index}`, { A: 1 }, { paid: true })), await shop.problems()]).toEqual([
      "ok",
      [],
    ]);
  }
  expect([await resident(), await shop.rebuildCauses()]).toEqual([
    [shop.field("lately"), "sentinel"],
    ["keys_missing"],
  ]);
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

  await workerOnDuty(busy.site());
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
  const single = openEnginePool(shop.site().url, 1);
  onTestFinished(() => single.end());
  expect(await readFirstExpiries({ pool: single })).toMatchObject([{ shopId: shop.shop.id, atMs: 7 }]);
  const [[[, rowsRead]]] = await withConnection(single, (each) =>
    run(each, ["SHOW SESSION STATUS LIKE 'Handler_read_next'"]),
  );
  // The count includes some 80 rows of MySQL's own dictionary, whenever other tables have pushed these out of its cache.
  expect(Number(rowsRead)).toBeLessThan(500);
});

it("deletes the keys that a database left behind when it moved, and no others", async () => {
  const { keyspace } = shards.get(7).shard;
  const [left, inUse] = ["left:", "in-use:"].map((name) => `${keyspace.installationId}:${name}`);
  await redis.hset(`${keyspace.installationId}:prefixes`, left, 1, inUse, Date.now());
  for (const prefix of [left, inUse]) await redis.hset(shardKey(prefix, 7, "skus"), "sentinel", "");
  await keyspace.dropAbandoned(redis);
  expect(await Promise.all([left, inUse].map((prefix) => redis.exists(shardKey(prefix, 7, "skus"))))).toEqual([0, 1]);
});
