import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { LOCK_TAKEN } from "../../../test/chaos/moments";
import { Wiretap } from "../../../test/chaos/wiretap";
import { openTestContext, type TestContext } from "../../../test/context";
import { tapDatabases } from "../../../test/second-server";
import { codeOf, openTrader, times, untilAnswered } from "../../../test/trader";
import { FORMAT, KEY_NAMES } from "../protocol/keys";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
const wiretap = new Wiretap();
afterAll(() => context.close().finally(() => wiretap.close()));

async function editInRedis(shop, key, change) {
  const record = JSON.parse(await context.redis.hget(shop.key("skus"), shop.field(key)));
  await context.redis.hset(shop.key("skus"), shop.field(key), JSON.stringify({ ...record, ...change }));
}

it.each(KEY_NAMES)("rebuilds when the %s key is lost", async (name) => {
  const shop = await openTrader(context, { A: 5 });
  await shop.place("o", { A: 3 });
  await context.redis.del(shop.key(name));
  expect(codeOf(await shop.place("o", { A: 3 }))).toBe("replayed");
  expect(await shop.rebuildCauses()).toEqual(["keys_missing"]);
});

it("does not sell units that exist only in an edited Redis", async () => {
  const shop = await openTrader(context, { A: 2 });
  await editInRedis(shop, "a", { actual: 9, available: 9 });
  expect(codeOf(await shop.place("o", { A: 5 }))).toBe("insufficient_stock");
  expect(await shop.level("A")).toBe("2/2");
  expect(await shop.rebuildCauses()).toEqual(["numbers_differ"]);
});

it("recovers from a record that a script cannot read", async () => {
  const shop = await openTrader(context, { A: 2 });
  await context.redis.hset(shop.key("skus"), shop.field("a"), "garbage");
  expect(codeOf(await shop.place("o", { A: 1 }))).toBe("ok");
  expect(await shop.rebuildCauses()).toEqual(["script_error"]);
});

it("gives no refusal and no replay from a stale Redis", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("o", { A: 1 });
  const restore = await shop.snapshot();
  await shop.pay("o");
  await restore();
  expect((await shop.place("o", { A: 1 })).order.status).toBe("paid");
  await restore();
  expect(codeOf(await shop.ship("o", "s"))).toBe("ok");
});

it.each([0, 1, 2, 4])("fails only the operation that MySQL rejects, for good, where it is number %i", async (index) => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("first", { A: 1 });
  await shop.query("ALTER TABLE orders ADD CONSTRAINT no_poison CHECK (id <> 'poison')");
  const ids = ["a", "b", "c", "d", "e"].with(index, "poison");
  const results = await Promise.all(ids.map((id) => shop.place(id, { A: 1 })));
  await shop.query("ALTER TABLE orders DROP CONSTRAINT no_poison");
  expect(results.map(codeOf)).toEqual(ids.map((id) => (id === "poison" ? "write_rejected" : "ok")));
  expect(await shop.level("A")).toBe("10/5");
  expect(await shop.rebuildCauses()).toEqual(["write_rejected"]);
});

it("commits a new order without reading first, unless it passes the low-stock threshold", async () => {
  const server = await openTestContext(await tapDatabases(wiretap, context.databases));
  onTestFinished(() => server.close());
  const shop = await openTrader(server, { A: 9 });
  await shop.schedule({ id: "sale", sku: "A", quota: 9, exclusive: true });
  await shop.place("first", { A: 1 });
  let reads = 0;
  void wiretap.catch(LOCK_TAKEN, 60_000).then((caught) => {
    reads += 1;
    caught.release();
  });
  await shop.place("second", { A: 1 });
  await shop.place("third", { A: 1 }, { paid: true });
  expect(reads).toBe(0);
  await shop.place("low", { A: 1 });
  expect([reads, (await shop.ledger()).at(-1).alert, await shop.problems()]).toEqual([1, "low", []]);
});

it("loads no order before it sells again, and still knows each", async () => {
  const shop = await openTrader(context, { A: 600 });
  await times(500, (n) => untilAnswered(() => shop.place(`o${n}`, { A: 1 })));
  await shop.wipe();
  expect(codeOf(await shop.place("new", { A: 1 }))).toBe("ok");
  expect((await context.redis.hkeys(shop.key("recent"))).sort()).toEqual([shop.field("order:new"), "sentinel"]);
  expect([codeOf(await shop.pay("o1")), codeOf(await shop.place("o2", { A: 1 }))]).toEqual(["ok", "replayed"]);
  expect([await shop.level("A"), await shop.problems()]).toEqual(["600/99", []]);
});

it("keeps Redis's copy of orders within a bound, however many are open", async () => {
  const units = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`${"货".repeat(120)}${n}`, 1]));
  const shop = await openTrader(context, Object.fromEntries(Object.keys(units).map((sku) => [sku, 10_000])));
  // As though a rush had filled all but a little of each generation.
  for (let n = 0; n < 12; n++) {
    if (n % 4 === 0) await context.redis.hset(shop.key("meta"), "recent_bytes", 8 * 1024 * 1024 - 25_000);
    await shop.place(`o${n}`, units);
  }
  const kept = [...(await context.redis.hkeys(shop.key("recent"))), ...(await context.redis.hkeys(shop.key("older")))];
  expect(kept.sort()).toEqual([...[10, 11, 8, 9].map((n) => shop.field(`order:o${n}`)), "sentinel", "sentinel"]);
  expect([codeOf(await shop.place("o0", units)), codeOf(await shop.pay("o1"))]).toEqual(["replayed", "ok"]);
  expect([await shop.problems(), await shop.rebuildCauses()]).toEqual([[], []]);
});

it("reloads a shard of an older format, and writes nothing once a newer server has raised it", async () => {
  const server = await openTestContext();
  const shop = await openTrader(server, { A: 5 });
  await context.redis.hset(shop.key("meta"), "format", FORMAT - 1);
  expect([codeOf(await shop.place("o", { A: 1 })), await shop.rebuildCauses()]).toEqual(["ok", ["format_changed"]]);

  await context.redis.hset(shop.key("meta"), "format", FORMAT + 1);
  await shop.query("UPDATE checkpoints SET format = ?", [FORMAT + 1]);
  expect(codeOf(await shop.pay("o"))).toBe("unavailable");
  expect([(await server.engine.health(shop.site().name)).cause, await shop.status("o")]).toEqual([
    "newer_format",
    "held",
  ]);
  expect(await context.redis.hget(shop.key("meta"), "format")).toBe(`${FORMAT + 1}`);
  await server.close();
});

it("finds and repairs an edit in Redis and a lost ledger row", async () => {
  const shop = await openTrader(context, { A: 10, B: 4 });
  await shop.change([{ sku: "B", by: 1 }]);
  await shop.query("DELETE FROM ledger WHERE shop_id = ? AND sku_key = 'b' AND kind = 'create'", [shop.shop.id]);
  await editInRedis(shop, "a", { available: 0, version: 99 });
  expect(await shop.problems()).toEqual([
    { sku: "B", kind: "ledger_differs", mysql: { actual: 5, available: 5 }, ledger: { actual: 1, available: 1 } },
    { sku: "A", kind: "stores_differ", mysql: { actual: 10, available: 10 }, redis: { actual: 10, available: 0 } },
  ]);
  expect(await context.engine.repair(shop.caller)).toMatchObject({ ok: true });
  expect(await shop.problems()).toEqual([]);
  expect((await shop.ledger()).at(-1)).toMatchObject({ kind: "reconcile", sku_key: "b", actor: "key:test" });
});

it("brings back a SKU whose row was deleted under an open order", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("o", { A: 4 });
  await shop.query("DELETE FROM skus WHERE shop_id = ?", [shop.shop.id]);
  expect(await shop.problems()).toContainEqual({ kind: "record_missing", record: "sku", id: "a", store: "mysql" });
  expect(codeOf(await untilAnswered(() => shop.cancel("o")))).toBe("ok");
  expect(await shop.level("A")).toBe("10/10");
  expect(await shop.problems()).toEqual([]);
});

it("raises no false alarm in mid-sale", async () => {
  const shop = await openTrader(context, { A: 1_000_000 });
  let auditing = true;
  const buyers = times(20, async (buyer) => {
    for (let n = 0; auditing; n++) await untilAnswered(() => shop.place(`${buyer}-${n}`, { A: 1 }));
  });
  const reports = [];
  for (let round = 0; round < 10; round++) reports.push(await shop.problems());
  auditing = false;
  await buyers;
  expect(reports.flat()).toEqual([]);
});

it("has the worker notice a stale Redis that only ever answers sold out", async () => {
  const server = await openTestContext();
  const shop = await openTrader(server, { A: 0 });
  const restore = await shop.snapshot();
  await shop.change([{ sku: "A", by: 5 }]);
  await restore();
  server.engine.startWorker();
  await expect.poll(() => shop.level("A")).toBe("5/5");
  expect(await shop.rebuildCauses()).toEqual(["history_lost"]);
  await server.close();
});
