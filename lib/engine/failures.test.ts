import { expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../test/context";
import { codeOf, linesOf, openTrader, traderFor } from "../../test/trader";
import { createLog } from "../runtime/log";
import { Failures } from "./failures";

async function open() {
  const context = await openTestContext();
  onTestFinished(context.close);
  const shop = await openTrader(context, { A: 100 });
  return { context, engine: context.engine, shop, counts: context.engine.failures.counts };
}

/** Fails every statement on the table, until the function that it gives is called. */
async function hide(database, table: string) {
  await database.query(`RENAME TABLE ${table} TO hidden`);
  return () => database.query(`RENAME TABLE hidden TO ${table}`);
}

it("counts each failure, and warns of the first of its kind unless it is routine", async () => {
  const lines = [];
  const failures = new Failures(createLog("debug", { write: (line) => lines.push(JSON.parse(line)) }));
  failures.add("flush", new Error("first"), { shard: 7 });
  failures.add("flush", new Error("second"));
  failures.add("joint_flush", new Error("locked"));
  expect(await failures.within("read", 60_000, Promise.resolve(1))).toBe(1);
  expect(await failures.within("read", 60_000, Promise.reject(new Error("away")))).toBeUndefined();
  expect(await failures.within("close", 1, new Promise(() => {}))).toBeUndefined();

  expect(failures.counts).toMatchObject({ flush: 2, joint_flush: 1, read: 1, close: 1, worker: 0 });
  expect(lines).toMatchObject([
    { level: "warn", work: "flush", shard: 7, error: { message: "first" } },
    { level: "debug", work: "flush", error: { message: "second" } },
    { level: "debug", work: "joint_flush" },
    { level: "warn", work: "read", error: { message: "away" } },
    { level: "warn", work: "close", error: "No answer within 1 ms." },
  ]);
});

it("counts nothing in plain trade, and a one-trip flush that meets an edit", async () => {
  const { shop, counts } = await open();
  for (const step of [() => shop.place("o", { A: 1 }), () => shop.pay("o"), () => shop.level("A")]) await step();
  expect(Object.values(counts).filter(Boolean)).toEqual([]);
  await shop.query("UPDATE skus SET actual = 101");
  expect(codeOf(await shop.place("next", { A: 1 }))).toBe("ok");
  expect(counts.one_trip_flush).toBe(1);
});

it("counts a flush that is tried again", async () => {
  const { shop, counts } = await open();
  const show = await hide(shop, "checkpoints");
  const placing = shop.place("o", { A: 1 });
  await expect.poll(() => counts.flush).toBeGreaterThan(0);
  await show();
  await placing;
});

it("counts a record that a read and a script cannot use", async () => {
  const { context, engine, shop, counts } = await open();
  await context.redis.hset(shop.key("skus"), shop.field("a"), "{");
  expect((await engine.readSkus(shop.shop, ["a", "unknown"])).skus.size).toBe(0);
  expect(codeOf(await shop.place("o", { A: 1 }))).toBe("ok");
  expect(counts).toMatchObject({ read: 1, script: 1 });
});

it("counts the look-ups, id filters, worker's jobs and audits that cannot read the orders", async () => {
  const { context, shop } = await open();
  const server = await openTestContext(context.databases);
  onTestFinished(server.close);
  const { counts } = server.engine.failures;
  const show = await hide(shop, "orders");
  server.engine.startWorker();
  const placing = traderFor(server, shop.caller).place("o", { A: 1 });
  await expect.poll(() => ["look_up", "id_filter", "worker"].filter((work) => counts[work] === 0)).toEqual([]);
  expect([codeOf(await server.engine.audit(shop.shop)), counts.audit]).toEqual(["unavailable", 1]);
  await show();
  await placing;
});

it("counts a checkout whose outcome cannot be read", async () => {
  const { context, engine, shop, counts } = await open();
  await hide(context.home.$client, "checkouts");
  const cart = { id: "cart", holdSeconds: 60, actor: "cli", parts: [{ shop: shop.shop, lines: linesOf({ A: 1 }) }] };
  expect([codeOf(await engine.checkout(cart)), counts.checkout]).toEqual(["unavailable", 1]);
});

it("counts a sale's refusals that cannot be saved, and saves them later", async () => {
  const { shop, counts } = await open();
  await shop.schedule({ id: "sale", sku: "A", quota: 1 });
  await shop.query("CREATE TRIGGER fails BEFORE UPDATE ON sales FOR EACH ROW SIGNAL SQLSTATE 'HY000'");
  expect(codeOf(await shop.place("o", { A: 2 }, { sale: "sale" }))).toBe("sale_sold_out");
  await expect.poll(() => counts.sale_refusals).toBeGreaterThan(0);
  await shop.query("DROP TRIGGER fails");
  await expect.poll(() => shop.query("SELECT refused FROM sales")).toEqual([{ refused: 1 }]);
});
