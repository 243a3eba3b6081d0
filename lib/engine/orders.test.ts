import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { insertNeighbour } from "../../test/shops";
import { codeOf, openTrader, tally, times, traderFor, untilAnswered } from "../../test/trader";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());

async function expireNow(shop, id) {
  await shop.makeDue(id);
  await expect.poll(() => shop.status(id)).toBe("expired");
}

describe("placing", () => {
  it("sells exactly the stock to 1,000 orders that race on two servers", async () => {
    const shop = await openTrader(context, { A: 300 });
    const other = await openTestContext(context.databases);
    const servers = [shop, traderFor(other, shop.caller)];
    const results = await times(1_000, (n) => untilAnswered(() => servers[n % 2].place(`o${n}`, { A: 1 })));
    await other.close();
    expect(results.filter((result) => result.ok)).toHaveLength(300);
    expect(await shop.level("A")).toBe("300/0");
    expect(await shop.rebuildCauses()).toEqual([]);
  });

  it("takes all lines or none, and names every failing one", async () => {
    const shop = await openTrader(context, { A: 5, B: 1 });
    expect(await shop.place("o", { A: 1, b: 2, Nope: 1 })).toEqual({
      ok: false,
      code: "sku_not_found",
      lines: [
        { sku: "B", code: "insufficient_stock", requested: 2, available: 1 },
        { sku: "Nope", code: "sku_not_found" },
      ],
    });
    expect(await shop.level("A")).toBe("5/5");
    expect(codeOf(await shop.place("o", { A: 1 }))).toBe("ok");
  });

  it("applies an id once, whatever the order and spelling of its lines", async () => {
    const shop = await openTrader(context, { A: 5, B: 5 });
    expect(tally(await times(20, () => shop.place("o", { A: 1, B: 2 })))).toEqual({ ok: 1, replayed: 19 });
    expect(codeOf(await shop.place("o", { b: 2, a: 1 }))).toBe("replayed");
    expect(codeOf(await shop.place("o", { A: 2, B: 2 }))).toBe("id_reused");
    expect(await shop.level("B")).toBe("5/3");
  });

  it("keeps ids apart that a collation or a number would merge, also through a rebuild", async () => {
    const ids = ["ab", "AB", "ab ", "abé", "1320633609858965506", "1320633609858965507", `'"\\/;`, "🎁".repeat(128)];
    const shop = await openTrader(context, { "红色-XL": 20 });
    for (const id of ids) expect(codeOf(await shop.place(id, { "红色-xl": 1 }))).toBe("ok");
    await shop.wipe();
    for (const id of ids) expect(codeOf(await shop.place(id, { "红色-xl": 1 }))).toBe("replayed");
    expect(await shop.level("红色-XL")).toBe("20/12");
  });

  it("refuses an order that was cancelled before it arrived", async () => {
    const shop = await openTrader(context, { A: 5 });
    expect((await shop.cancel("late")).order).toMatchObject({ status: "cancelled", lines: [] });
    await shop.wipe();
    expect(codeOf(await shop.place("late", { A: 1 }))).toBe("order_cancelled");
  });

  it("keeps two shops of one shard apart", async () => {
    const shop = await openTrader(context, { A: 5 });
    const neighbour = traderFor(context, { ...shop.caller, shop: await insertNeighbour(context, shop.shop) });
    await shop.place("o", { A: 2 });
    expect(codeOf(await neighbour.place("o", { A: 2 }))).toBe("sku_not_found");
    expect(codeOf(await neighbour.pay("o"))).toBe("order_not_found");
    await neighbour.create({ A: 9 });
    await Promise.all([neighbour.place("o", { A: 4 }), shop.cancel("o")]);
    await shop.wipe();
    expect([await shop.level("A"), await neighbour.level("A")]).toEqual(["5/5", "9/5"]);
  });
});

describe("an order's life", () => {
  it("explains every unit from hold to return", async () => {
    const shop = await openTrader(context, { A: 10 });
    await shop.place("o", { A: 6 });
    await shop.pay("o");
    await shop.ship("o", "s1", { A: 4 });
    await shop.cancel("o");
    const { order } = await shop.takeBack("o", "r1", { A: 1 });

    expect(order).toMatchObject({ status: "shipped", lines: [{ quantity: 6, shipped: 4, returned: 1, cancelled: 2 }] });
    const ledger = await shop.ledger();
    expect(ledger.map((row) => [row.kind, row.quantity, row.actual, row.available, row.reference, row.alert])).toEqual([
      ["create", 0, 10, 10, null, null],
      ["reserve", 6, 10, 4, null, "low"],
      ["pay", 6, 10, 4, null, null],
      ["ship", 4, 6, 4, "s1", null],
      ["cancel", 2, 6, 6, null, null],
      ["return", 1, 7, 7, "r1", null],
    ]);
    const [{ steps }] = await shop.query("SELECT steps FROM orders WHERE shop_id = ?", [shop.shop.id]);
    expect(JSON.parse(steps)).toEqual(ledger.slice(1).map((row) => row.step_seq));
  });

  it("refuses, with the numbers, to move more than there is", async () => {
    const shop = await openTrader(context, { A: 10, B: 1 });
    await shop.place("o", { A: 5 });
    expect(await shop.ship("o", "s")).toEqual({ ok: false, code: "order_not_paid", status: "held" });
    await shop.pay("o");
    await shop.ship("o", "s", { A: 2 });
    const exceeds = (sku, requested, left) => ({ code: "exceeds_order", sku, requested, left });
    expect((await shop.ship("o", "s2", { A: 4, B: 1 })).lines).toEqual([exceeds("A", 4, 3), exceeds("B", 1, 0)]);
    expect((await shop.cancelPart("o", "c", { A: 4 })).lines).toEqual([exceeds("A", 4, 3)]);
    expect((await shop.takeBack("o", "r", { A: 3 })).lines).toEqual([exceeds("A", 3, 2)]);
    expect(await shop.level("A")).toBe("8/5");
  });

  it("spreads payments of very long orders over several script calls", async () => {
    const units = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`S${n}`, 1]));
    const shop = await openTrader(context, Object.fromEntries(Object.keys(units).map((sku) => [sku, 4])));
    for (const id of "abcd") await untilAnswered(() => shop.place(id, units));
    const before = context.engine.counters.scriptCalls;
    await times(4, (n) => untilAnswered(() => shop.pay("abcd"[n])));
    expect(context.engine.counters.scriptCalls - before).toBeGreaterThan(1);
    expect(await times(4, (n) => shop.status("abcd"[n]))).toEqual(["paid", "paid", "paid", "paid"]);
  });

  it("lets an expired order be paid only while its stock is still there", async () => {
    const shop = await openTrader(context, { A: 3 });
    await shop.place("slow", { A: 2 });
    await expireNow(shop, "slow");
    await shop.place("quick", { A: 2 });
    expect(codeOf(await shop.pay("slow"))).toBe("insufficient_stock");
    await shop.cancel("quick");
    expect((await shop.pay("slow")).order).toMatchObject({ status: "paid", expiresAt: null });
    expect(await shop.level("A")).toBe("3/1");
  });

  it("answers from MySQL for ids that Redis has forgotten, without a rebuild", async () => {
    const shop = await openTrader(context, { A: 10 });
    await shop.place("o", { A: 4 }, { paid: true });
    await shop.ship("o", "s");
    await shop.change([{ sku: "A", by: 5 }], "delivery");
    await shop.forget();
    for (const name of ["recent", "older"]) expect(await context.redis.hkeys(shop.key(name))).toEqual(["sentinel"]);

    expect(codeOf(await shop.place("o", { A: 4 }, { paid: true }))).toBe("replayed");
    expect(codeOf(await shop.ship("o", "s"))).toBe("replayed");
    expect(codeOf(await shop.change([{ sku: "A", by: 5 }], "delivery"))).toBe("replayed");
    expect(codeOf(await shop.change([{ sku: "A", by: 6 }], "delivery"))).toBe("id_reused");
    expect(codeOf(await shop.takeBack("o", "r", { A: 1 }))).toBe("ok");
    expect(await shop.level("A")).toBe("12/12");
    expect(await shop.rebuildCauses()).toEqual([]);
  });
});

it("sends Lua a forgotten order no more often than its calls need", async () => {
  const stock = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`SKU-${n}`, 1]));
  const shop = await openTrader(context, stock);
  await shop.place("o", stock, { paid: true });
  await shop.ship("o", "s");
  await shop.forget();
  const script = vi.spyOn(context.redis, "stockade_apply");
  onTestFinished(() => script.mockRestore());

  expect(tally(await times(20, () => shop.pay("o")))).toEqual({ replayed: 20 });
  expect(script.mock.calls.flatMap((call) => call.at(-1).match(/"stored"/g) ?? [])).toHaveLength(20);
});

describe("SKUs", () => {
  it("archives only what has nothing pending, and brings a code back with its history", async () => {
    const shop = await openTrader(context, { Mug: 5 });
    const { engine } = context;
    await shop.place("o", { mug: 2 });
    expect(await engine.archiveSkus(shop.caller, ["mug"])).toMatchObject({ code: "sku_has_open_orders", pending: 2 });
    expect(codeOf(await shop.create({ MUG: 1 }))).toBe("sku_exists");
    await shop.cancel("o");
    expect(codeOf(await engine.archiveSkus(shop.caller, ["mug"]))).toBe("ok");
    await shop.wipe();
    expect(codeOf(await shop.place("o2", { mug: 1 }))).toBe("sku_not_found");
    expect((await shop.create({ MUG: 8 })).skus).toMatchObject([{ code: "Mug", actual: 8 }]);
    expect(await shop.problems()).toEqual([]);
  });

  it("records who changed a count and why, and keeps actual within its limit", async () => {
    const shop = await openTrader(context, { A: 5 });
    await shop.change([{ sku: "A", by: -2 }], "c", { reason: "damaged", note: "摔坏了 'twice'" });
    expect((await shop.ledger()).at(-1)).toMatchObject({
      actor: "key:test",
      reason: "damaged",
      note: "摔坏了 'twice'",
    });
    expect(codeOf(await shop.change([{ sku: "A", by: 1_000_000_000 }]))).toBe("invalid_request");
    expect(await shop.level("A")).toBe("3/3");
  });
});

describe("sales", () => {
  const inSale = (buyer) => ({ sale: "sale", buyer });

  it("sells only within the window, which can be closed early", async () => {
    const shop = await openTrader(context, { A: 10 });
    await shop.schedule({ id: "later", sku: "A", quota: 5, startsAt: "2099-01-01T00:00:00Z" });
    expect(await shop.place("o", { A: 1 }, { sale: "later" })).toMatchObject({ startsAt: "2099-01-01T00:00:00.000Z" });
    await shop.schedule({ id: "sale", sku: "A", quota: 5 });
    expect(codeOf(await shop.place("o", { A: 1 }, inSale("b")))).toBe("ok");
    await context.engine.endSale(shop.caller, "sale");
    expect(codeOf(await shop.place("o2", { A: 1 }, inSale("b")))).toBe("sale_ended");
    expect(codeOf(await shop.place("o2", { A: 1 }))).toBe("ok");
  });

  it("keeps quota and allowances through a rebuild, and gives them back", async () => {
    const shop = await openTrader(context, { A: 10 });
    await shop.schedule({ id: "sale", sku: "A", quota: 3, perBuyerLimit: 2 });
    await shop.place("first", { A: 2 }, inSale("b1"));
    await shop.wipe();
    expect(await shop.place("o", { A: 1 }, inSale("b1"))).toMatchObject({ code: "buyer_limit", limit: 2, left: 0 });
    expect(await shop.place("o", { A: 2 }, inSale("b2"))).toMatchObject({ code: "sale_sold_out", left: 1 });
    await expireNow(shop, "first");
    expect(codeOf(await shop.place("second", { A: 2 }, { ...inSale("b1"), paid: true }))).toBe("ok");
    expect(codeOf(await shop.pay("first"))).toBe("sale_sold_out");
    await shop.cancelPart("second", "c", { A: 1 });
    const numbers = () => shop.query("SELECT sold, paid, refused FROM sales WHERE shop_id = ?", [shop.shop.id]);
    await expect.poll(numbers).toEqual([{ sold: 1, paid: 1, refused: 2 }]);
  });

  it("names what an order lacks for its sale", async () => {
    const shop = await openTrader(context, { A: 10, B: 10 });
    await shop.schedule({ id: "sale", sku: "A", quota: 3, perBuyerLimit: 2 });
    expect((await shop.place("o", { A: 1 }, { sale: "sale" })).issues).toMatchObject([{ path: "buyer" }]);
    expect((await shop.place("o", { B: 1 }, inSale("b"))).issues).toMatchObject([{ path: "sale" }]);
    expect(await shop.place("o", { A: 1 }, { sale: "other" })).toEqual({ ok: false, code: "not_found", what: "sale" });
  });
});
