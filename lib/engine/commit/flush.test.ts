import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { createShopBeside } from "../../../test/shops";
import { linesOf, openTrader, tally, times, traderFor, untilAnswered } from "../../../test/trader";
import { openEnginePool, withConnection } from "../../db/driver/plain-mysql";
import { PlaceOrder } from "../../stock/commands";
import { parseEntry } from "../protocol/log";
import { reserve } from "../protocol/operations";
import { scriptsOfShard } from "../protocol/scripts";
import { flush, flushInOneTrip, LastFlush } from "./flush";
import { flushTogether } from "./joint-flushes";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

/** Runs the statement in a transaction, and gives the function that commits it. */
async function holdLock({ site }, sql: string) {
  const connection = await site().db.$client.getConnection();
  onTestFinished(() => connection.destroy());
  await connection.beginTransaction();
  await connection.query(sql);
  return async (...last: string[]) => {
    for (const each of [...last, "COMMIT"]) await connection.query(each);
  };
}

/** Has Lua take an order that no flush knows of yet. */
async function decided({ shop }, id: string) {
  const script = scriptsOfShard(context.redis, { prefix: context.engine.keyPrefixOf(shop) }, shop.shard);
  const order = reserve(PlaceOrder.parse({ id, lines: linesOf({ A: 1 }) }));
  const operation = { ...order, shop: `${shop.id}`, actor: "cli", newAt: Number.MAX_SAFE_INTEGER };
  const [token, position, , , , text] = await script("apply", id, JSON.stringify([operation]));
  return {
    shard: shop.shard,
    entries: [parseEntry(position, token, text)],
    last: new LastFlush(),
  };
}

it("commits several shards' entries all or none, and waits for no lock", async () => {
  const first = await openTrader(context, { A: 5 });
  const shops = [first, traderFor(context, await createShopBeside(context, first.shop))];
  await shops[1].create({ A: 9 });
  const pool = openEnginePool(first.site().url, 1);
  onTestFinished(() => pool.end());
  const parts = await Promise.all(shops.map((shop) => decided(shop, "o")));
  const together = (some) =>
    withConnection(pool, (connection) => flushTogether(context.engine.failures, connection, some));
  const statuses = () => Promise.all(shops.map((shop) => shop.status("o")));

  const { id, shard } = shops[1].shop;
  for (const rows of [`checkpoints WHERE shard = ${shard}`, `skus WHERE shop_id = ${id}`]) {
    const release = await holdLock(first, `SELECT 1 FROM ${rows} FOR UPDATE`);
    const { joint_flush: before } = context.engine.failures.counts;
    expect([await together(parts), await statuses()]).toEqual([undefined, [undefined, undefined]]);
    expect(context.engine.failures.counts.joint_flush).toBe(before + 1);
    await release();
  }
  expect([(await together(parts)).size, await statuses()]).toEqual([2, ["held", "held"]]);

  // One part has been committed already, as by another server.
  expect(await together([await decided(shops[0], "next"), parts[1]])).toBeUndefined();
  expect(await shops[0].status("next")).toBeUndefined();
  expect(await Promise.all(shops.map((shop) => shop.problems()))).toEqual([[], []]);
  expect(await Promise.all(shops.map((shop) => shop.level("A")))).toEqual(["5/3", "9/8"]);
});

/** A shop in a sale, whose first order this process has flushed, so that it can commit the next without reading. */
async function inSale() {
  const shop = await openTrader(context, { A: 100 });
  await shop.schedule({ id: "drop", sku: "A", quota: 50, exclusive: true });
  const pool = openEnginePool(shop.site().url, 1);
  onTestFinished(() => pool.end());
  const { shard, entries, last } = await decided(shop, "first");
  const own = { number: shard, failures: context.engine.failures };
  last.checkpoint = (await withConnection(pool, (connection) => flush(own, connection, entries, last))).checkpoint;
  return { shop, commit: (next) => withConnection(pool, (connection) => flushInOneTrip(own, connection, next, last)) };
}

it("commits several entries of a sale's orders without reading", async () => {
  const { shop, commit } = await inSale();
  const entries = [...(await decided(shop, "second")).entries, ...(await decided(shop, "third")).entries];
  expect(await commit(entries)).toMatchObject({ steps: 2 });
  expect([await shop.level("A"), await shop.rebuildCauses(), await shop.problems()]).toEqual(["100/97", [], []]);
});

it.each([
  "UPDATE skus SET version = version + 1",
  "UPDATE skus SET actual = 101",
  "UPDATE skus SET available = 98",
  "UPDATE skus SET held = 0",
  "UPDATE skus SET archived = TRUE",
  "UPDATE skus SET low_stock_threshold = 98",
  "UPDATE skus SET sku_key = 'A'",
  "UPDATE sales SET sold = 0",
  "DELETE FROM sales",
])("writes nothing without reading after %s", async (edit) => {
  const { shop, commit } = await inSale();
  const { entries } = await decided(shop, "second");
  await shop.query(`${edit} WHERE shop_id = ${shop.shop.id}`);
  expect([await commit(entries), await shop.status("second")]).toEqual([undefined, undefined]);
});

it("serves a rush over many shops while two others in their database are locked", async () => {
  // One after another, so that each gets a shard of its own, and each of the two databases half of them.
  const free = [];
  while (free.length < 28) free.push(await openTrader(context, { A: 20 }));
  const locked = free.splice(0, 4);
  const releases = await Promise.all(
    locked.map((each) => holdLock(each, `SELECT 1 FROM checkpoints WHERE shard = ${each.shop.shard} FOR UPDATE`)),
  );
  const waiting = locked.map((shop) => untilAnswered(() => shop.place("o", { A: 1 })));

  const trade = async (shop) => {
    for (const id of ["a", "b", "c"]) {
      for (const step of [() => shop.place(id, { A: 2 }), () => shop.pay(id), () => shop.ship(id, "s", { A: 1 })]) {
        expect(await untilAnswered(step)).toMatchObject({ ok: true });
      }
    }
    expect([await shop.level("A"), await shop.rebuildCauses(), await shop.problems()]).toEqual(["17/14", [], []]);
  };
  await Promise.all(free.map(trade));
  expect(await locked[0].status("o")).toBeUndefined();
  for (const release of releases) await release();
  expect(await Promise.all(waiting)).toMatchObject(Array(4).fill({ ok: true }));
});

it.each([
  ["commits", [], []],
  ["is refused", ["UPDATE skus SET actual = 5000, available = 5000"], ["numbers_differ"]],
])("takes each order once where a flush waited behind one that %s", async (_, edits, rebuilds) => {
  const shop = await openTrader(context, { A: 1_000 });
  const place = (id: string) => untilAnswered(() => shop.place(id, { A: 1 }));
  // Until the shop's id filters have been read, orders are looked up and do not go in one batch.
  await place("first");
  await shop.allowRebuild();
  const release = await holdLock(shop, `SELECT 1 FROM checkpoints WHERE shard = ${shop.shop.shard} FOR UPDATE`);
  const placing = times(64, (n) => place(`o${n}`));
  // Two batches have been decided, and the first waits for the lock.
  const inRedis = async () => JSON.parse(await context.redis.hget(shop.key("skus"), shop.field("a"))).available;
  await expect.poll(inRedis).toBe(935);
  await release(...edits.map((edit) => `${edit} WHERE shop_id = ${shop.shop.id}`));

  const { ok = 0, replayed = 0 } = tally(await placing);
  expect([ok + replayed, await shop.level("A"), await shop.rebuildCauses()]).toEqual([64, "1000/935", rebuilds]);
});
