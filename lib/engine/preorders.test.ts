import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, linesOf, openTrader, tally, times } from "../../test/trader";
import { readSku } from "../services/catalogue/read-sku";
import { receiveDelivery } from "../services/deliveries/receipts";
import { readEvents } from "../services/history/read-events";
import { readOrder } from "../services/orders/read-order";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

async function openShop(units = 2, limit: number | "incoming" = 5) {
  const shop = await openTrader(context, { A: units, B: 1 });
  await shop.takePreorders("A", limit);
  const order = async (orderId) => (await readOrder(context, shop.caller, { orderId })).order;
  return {
    ...shop,
    order,
    sku: async (code = "A") => (await readSku(context, shop.caller, { code })).sku,
    preorder: (id, units, rest = {}) => shop.place(id, units, { preorder: true, paid: true, ...rest }),
    waits: (...ids) => Promise.all(ids.map(async (id) => (await order(id)).lines[0].waiting)),
    add: (by, id?) => shop.change([{ sku: "A", by }], id),
    receiveAndFill: (deliveryId, id, units) =>
      receiveDelivery(context, shop.caller, { deliveryId, receipt: { id, lines: linesOf(units) } }),
  };
}

test("orders take what is there, wait up to the limit, and get what comes, the oldest first", async () => {
  const shop = await openShop();
  const plain = await shop.place("plain", { A: 4 });
  expect(plain.lines).toEqual([{ sku: "A", code: "insufficient_stock", requested: 4, available: 2 }]);
  expect((await shop.preorder("X", { A: 4 })).order.lines[0].waiting).toBe(2);
  expect(await shop.sku()).toMatchObject({ actual: 2, available: 0, pending: 2, waiting: 2, preorderable: 3 });
  expect(await shop.preorder("Z", { A: 4 })).toMatchObject({
    code: "insufficient_stock",
    lines: [{ preorderable: 3 }],
  });
  expect((await shop.preorder("Y", { A: 3 })).order.lines[0].waiting).toBe(3);
  expect(await shop.ship("X", "s")).toMatchObject({
    code: "order_waiting",
    lines: [{ sku: "A", waiting: 2, left: 2 }],
  });

  const race = (from) => times(5, (at) => shop.place(`racer${from + at}`, { A: 1 }));
  const [early, , late] = await Promise.all([race(0), shop.add(4), race(5)]);
  expect(tally([...early, ...late, await shop.place("after", { A: 1 })])).toEqual({ insufficient_stock: 11 });
  expect(await shop.sku()).toMatchObject({ actual: 6, available: 0, waiting: 1, preorderable: 4 });
  expect(await shop.problems()).toEqual([]);
  await shop.fill();
  expect([await shop.level("A"), await shop.waits("X", "Y")]).toEqual(["6/0", [0, 1]]);

  await shop.cancel("X");
  expect(await shop.level("A")).toBe("6/3");
  await shop.fill();
  expect([await shop.level("A"), await shop.waits("Y")]).toEqual(["6/3", [0]]);
  expect((await shop.ship("Y", "s")).order.status).toBe("shipped");
  expect(await shop.problems()).toEqual([]);
});

test("an order without `preorder` has no word of waiting, and its id is not that of one with it", async () => {
  const shop = await openShop();
  const { order } = await shop.place("o", { A: 1 }, { preorder: false });
  expect(order.lines).toEqual([{ sku: "A", quantity: 1, shipped: 0, returned: 0, cancelled: 0 }]);
  expect(codeOf(await shop.place("o", { A: 1 }))).toBe("replayed");
  expect(codeOf(await shop.place("o", { A: 1 }, { preorder: true }))).toBe("id_reused");
  expect(await shop.preorder("b", { B: 2 })).toMatchObject({ lines: [{ sku: "B", preorderable: 0 }] });
});

test("cancelling drops waiting units first, and what is there can ship alone", async () => {
  const shop = await openShop();
  await shop.preorder("X", { A: 5, B: 1 });
  expect((await shop.cancelPart("X", "c", { A: 2 })).order.lines[0].waiting).toBe(1);
  expect(await shop.level("A")).toBe("2/0");
  expect(codeOf(await shop.ship("X", "three", { A: 3 }))).toBe("order_waiting");
  expect((await shop.ship("X", "s", { A: 2, B: 1 })).order).toMatchObject({
    status: "paid",
    lines: [{ waiting: 1 }, {}],
  });
  expect(await context.engine.archiveSkus(shop.caller, ["A"])).toMatchObject({
    code: "sku_has_open_orders",
    waiting: 1,
  });
  expect(await shop.problems()).toEqual([]);
});

test("a count is never below pending, of which waiting units are no part", async () => {
  const shop = await openShop();
  await shop.preorder("X", { A: 5 });
  const count = (actual, expectedActual) => shop.change([{ sku: "A", actual, expectedActual }]);
  expect(await count(1, 2)).toMatchObject({ code: "below_pending", lines: [{ pending: 2 }] });
  expect(codeOf(await count(2, 2))).toBe("ok");
  await count(3, 2);
  expect(await count(2, 3)).toMatchObject({ code: "below_pending", lines: [{ pending: 3 }] });
});

test("a bundle never waits, and takes its parts before the same SKU on its own does", async () => {
  const shop = await openShop(3);
  await shop.create({ BOX: 0 });
  await shop.bundle("BOX", { A: 2 });
  expect(codeOf(await shop.preorder("two", { BOX: 2 }))).toBe("insufficient_stock");
  const { order } = await shop.preorder("X", { A: 3, BOX: 1 });
  expect(order.lines.map(({ waiting }) => waiting)).toEqual([2, undefined]);
  expect(codeOf(await shop.ship("X", "s", { BOX: 1, A: 1 }))).toBe("ok");
  expect(await shop.problems()).toEqual([]);
});

test("`incoming` is what suppliers owe, and the date is that of the purchase order with room", async () => {
  const shop = await openShop(1, "incoming");
  await shop.addLocation("back");
  await shop.send("transfer", { A: 1 }, { from: "main", to: "back", expectedAt: "2030-01-01" });
  expect(await shop.sku()).toMatchObject({ incoming: 1, preorderable: 0, expectedAt: null });
  expect(codeOf(await shop.preorder("X", { A: 1 }))).toBe("insufficient_stock");
  await shop.send("late", { A: 3 }, { supplier: "Kiln", to: "main", expectedAt: "2030-03-01" });
  await shop.send("soon", { A: 2 }, { supplier: "Kiln", to: "main", expectedAt: "2030-02-01" });
  expect(await shop.sku()).toMatchObject({ preorderable: 5, expectedAt: "2030-02-01" });
  await shop.wipe();
  expect(codeOf(await shop.preorder("X", { A: 6 }))).toBe("insufficient_stock");
  await shop.preorder("X", { A: 2 });
  expect(await shop.sku()).toMatchObject({ preorderable: 3, expectedAt: "2030-03-01" });
  await shop.takePreorders("A", "incoming", "2030-04-01");
  expect((await shop.sku()).expectedAt).toBe("2030-04-01");
  await shop.takePreorders("A", null);
  expect(await shop.sku()).toMatchObject({ preorder: null, waiting: 2, preorderable: 0 });
});

test("a drop sells pre-orders up to its quota", async () => {
  const shop = await openShop(1, 100);
  await shop.schedule({ id: "drop", sku: "A", quota: 4, exclusive: true });
  expect(tally(await times(9, (at) => shop.preorder(`o${at}`, { A: 1 })))).toEqual({ ok: 4, sale_sold_out: 5 });
  expect((await shop.sku()).waiting).toBe(3);
  expect(await shop.problems()).toEqual([]);
});

describe("a receipt", () => {
  test("says how many orders it made ready, also when it is sent again, and the feed has each", async () => {
    const shop = await openShop(0, 20);
    await shop.takePreorders("B", 5);
    await shop.send("po", { A: 9 }, { supplier: "Kiln", to: "main" });
    for (const [id, units] of Object.entries({ W: { A: 1, B: 2 }, X: { A: 2 }, Y: { A: 1 }, Z: { A: 3 } }))
      await shop.preorder(id, units, { paid: id !== "Y" });
    expect(await shop.receiveAndFill("po", "r1", { A: 5 })).toMatchObject({ ordersReady: 1 });
    expect(await shop.receiveAndFill("po", "r1", { A: 5 })).toMatchObject({ replayed: true, ordersReady: 1 });
    expect(await shop.receiveAndFill("po", "r2", { A: 3 })).toMatchObject({ ordersReady: 1 });
    expect(await shop.receiveAndFill("po", "r3", { A: 1 })).not.toHaveProperty("ordersReady");
    const { items } = await readEvents(context, shop.caller, { limit: 100, types: ["order.filled"] });
    expect(items.map(({ orderId, lines }) => `${orderId}${lines[0].quantity}`)).toEqual(["W1", "X2", "Y1", "Z1", "Z2"]);
  });

  test("fills a queue of several turns in order, after Redis has lost it", async () => {
    const shop = await openShop(0, 3_000);
    await times(2_500, (at) => shop.preorder(`o${at}`, { A: 1 }));
    await shop.add(2_200);
    await shop.wipe();
    await expect.poll(async () => codeOf(await shop.fill()), { timeout: 60_000 }).toBe("ok");
    const rows = await shop.query("SELECT `lines` FROM orders WHERE shop_id = ? ORDER BY seq", [shop.shop.id]);
    expect(rows.map(({ lines }) => JSON.parse(lines)[0][6].waiting).join("")).toBe("0".repeat(2_200) + "1".repeat(300));
    expect(await shop.problems()).toEqual([]);
  });

  test("that is corrected puts the orders that it filled back to waiting, the newest first", async () => {
    const shop = await openShop(0, 20);
    await shop.send("po", { A: 10 }, { supplier: "Kiln", to: "main" });
    for (const id of ["X", "Y", "Z"]) await shop.preorder(id, { A: 2 }, { paid: id !== "Z" });
    await shop.receiveAndFill("po", "r", { A: 10 });
    expect(codeOf(await shop.correct("po", "r", "c1", { A: 3 }))).toBe("ok");
    expect([await shop.level("A"), await shop.waits("X", "Y", "Z")]).toEqual(["3/0", [0, 1, 2]]);
    await shop.ship("X", "s");
    const before = await shop.ledger();
    expect(codeOf(await shop.correct("po", "r", "c2", { A: 1 }))).toMatch(/below_pending|location_short/);
    expect(await shop.ledger()).toEqual(before);
    await shop.correct("po", "r", "c3", { A: 5 });
    await shop.fill();
    expect(await shop.waits("Y", "Z")).toEqual([0, 1]);
    expect(await shop.problems()).toEqual([]);
  });

  test("that is corrected takes nothing from an order that never waited for it", async () => {
    const shop = await openShop(0, 20);
    await shop.send("po", { A: 4 }, { supplier: "Kiln", to: "main" });
    await shop.preorder("X", { A: 2 });
    await shop.receiveAndFill("po", "r", { A: 4 });
    await shop.preorder("Y", { A: 2 });
    expect(codeOf(await shop.correct("po", "r", "c", { A: 1 }))).toBe("below_pending");
    expect(await shop.waits("X", "Y")).toEqual([0, 0]);
  });
});

test("a wrong count or return that filled orders can be undone", async () => {
  const shop = await openShop();
  await shop.place("old", { A: 2 }, { paid: true });
  await shop.ship("old", "s");
  await shop.preorder("X", { A: 3 });
  await shop.add(100, "typo");
  await shop.fill();
  expect(await shop.undo("change", "typo")).toMatchObject({ ok: true, units: 100 });
  await shop.takeBack("old", "r", { A: 2 });
  await shop.fill();
  expect(await shop.waits("X")).toEqual([1]);
  expect(codeOf(await shop.undoReturn("old", "r"))).toBe("ok");
  expect([await shop.level("A"), await shop.waits("X")]).toEqual(["0/0", [3]]);
  expect(await shop.problems()).toEqual([]);
});

test("a queue that was read before an older order joined it changes nothing", async () => {
  const shop = await openShop(1);
  await shop.place("old", { A: 1 });
  await shop.preorder("new", { A: 1 });
  await shop.add(1);
  await shop.fill();
  const seen = (await shop.row("A")).version;
  await shop.amend("old", "a", { A: 2 }, { preorder: true });
  const stale = { lines: [{ sku: "a", seen }], orders: [{ id: "new", lines: [{ sku: "a", quantity: 1 }] }] };
  expect(await context.engine.unfill(shop.caller, stale)).toEqual({ ok: true, units: 0 });
  await shop.wipe();
  expect(await context.engine.unfill(shop.caller, stale)).toEqual({ ok: true, units: 0 });
});

test.each([
  ["UPDATE skus SET waiting = 0, earmarked = 0 WHERE shop_id = ?"],
  ["UPDATE skus SET earmarked = 3 WHERE shop_id = ? AND sku_key = 'a'"],
  ["UPDATE skus SET preorder = '{\"limit\":99}' WHERE shop_id = ?"],
  ["DELETE FROM skus WHERE shop_id = ? AND sku_key = 'a'"],
  ["DELETE FROM waiting_lines WHERE shop_id = ? ORDER BY seq LIMIT 1"],
  ["DELETE FROM orders WHERE shop_id = ? AND id = 'X'"],
  ["UPDATE orders SET `lines` = REPLACE(`lines`, '\"waiting\":2', '\"waiting\":0') WHERE shop_id = ?"],
])("an edit by hand is found and put back: %s", async (edit) => {
  const shop = await openShop();
  await shop.preorder("X", { A: 4 });
  await shop.preorder("Y", { A: 1 });
  await shop.add(1);
  await shop.query(edit, [shop.shop.id]);
  expect(await shop.problems()).not.toEqual([]);
  await shop.allowRebuild();
  await context.engine.repair(shop.caller);
  expect(await shop.problems()).toEqual([]);
  await shop.fill();
  expect([await shop.level("A"), await shop.waits("X", "Y")]).toEqual(["3/0", [1, 1]]);
  expect(await shop.sku()).toMatchObject({ waiting: 2, preorderable: 3 });
});

// Last, since the worker then stays on.
test("an amendment waits only if it says so, and a hold that has ended waits again when it is paid", async () => {
  const shop = await openShop();
  await shop.place("X", { A: 2 });
  expect(codeOf(await shop.amend("X", "no", { A: 3 }))).toBe("insufficient_stock");
  expect((await shop.amend("X", "a", { A: 5 }, { preorder: true })).order.lines[0].waiting).toBe(3);
  await shop.add(1);
  await shop.fill();
  expect(await shop.sku()).toMatchObject({ held: 3, waiting: 2 });
  await shop.makeDue("X");
  context.engine.startWorker();
  await expect.poll(() => shop.status("X"), { timeout: 20_000 }).toBe("expired");
  expect(await shop.sku()).toMatchObject({ available: 3, held: 0, waiting: 0 });
  await shop.place("other", { A: 2 });
  expect((await shop.pay("X")).order.lines[0].waiting).toBe(4);
  await shop.add(4);
  await expect.poll(() => shop.waits("X"), { timeout: 20_000 }).toEqual([0]);
  expect(await shop.problems()).toEqual([]);
});
