import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, openTrader, times, untilAnswered } from "../../../test/trader";
import { KEY_NAMES } from "../protocol/keys";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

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

it("fails only the operation that MySQL rejects", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.query("ALTER TABLE orders ADD CONSTRAINT no_poison CHECK (id <> 'poison')");
  const results = await Promise.all(["before", "poison", "after"].map((id) => shop.place(id, { A: 1 })));
  await shop.query("ALTER TABLE orders DROP CONSTRAINT no_poison");
  expect(results.map(codeOf)).toEqual(["ok", "unavailable", "ok"]);
  expect(await shop.level("A")).toBe("10/8");
  expect(await shop.rebuildCauses()).toEqual(["write_rejected"]);
});

it("records a MySQL number that the ledger does not explain, and never frees pending units", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("o", { A: 6 });
  await shop.query("UPDATE skus SET actual = 12, available = 12 WHERE shop_id = ?", [shop.shop.id]);
  const kinds = (await shop.problems()).map(({ kind }) => kind);
  expect(kinds).toEqual(["ledger_differs", "orders_differ", "stores_differ"]);

  await shop.wipe();
  expect(await shop.level("A")).toContain("Redis 12/6");
  expect((await shop.ledger()).at(-1)).toMatchObject({ kind: "reconcile", actual_change: 2, available_change: 2 });
  expect(await shop.problems()).toEqual([]);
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
  expect(await context.engine.repair(shop.caller)).toEqual({ ok: true });
  expect(await shop.problems()).toEqual([]);
  expect((await shop.ledger()).at(-1)).toMatchObject({ kind: "reconcile", sku_key: "b", actor: "key:test" });
});

it("brings back a SKU whose row was deleted under an open order", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("o", { A: 4 });
  await shop.query("DELETE FROM skus WHERE shop_id = ?", [shop.shop.id]);
  expect(await shop.problems()).toMatchObject([{ sku: "a", kind: "orders_differ", orders: { pending: 4 } }]);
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
