// The history is the truth: whatever is edited in either store is found, shown and put back.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, openTrader, tally, times, untilAnswered } from "../../../test/trader";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const edit = (shop, statement) => shop.query(statement.replace(/WHERE/, `WHERE shop_id = ${shop.shop.id} AND`));

async function editInRedis(shop, key, id, change) {
  const record = JSON.parse(await context.redis.hget(shop.key(key), shop.field(id)));
  await context.redis.hset(shop.key(key), shop.field(id), JSON.stringify(change(record)));
}

describe("without anyone asking", () => {
  it.each(["the next order", "a wipe"])("puts back a number that was edited in MySQL, at %s", async (when) => {
    const shop = await openTrader(context, { A: 10 });
    await shop.place("o", { A: 6 });
    await edit(shop, "UPDATE skus SET actual = 1000, available = 1000, held = 0 WHERE TRUE");
    if (when === "a wipe") await shop.wipe();
    expect(codeOf(await shop.place("next", { A: 1 }))).toBe("ok");
    expect(codeOf(await shop.place("too-many", { A: 4 }))).toBe("insufficient_stock");
    expect([await shop.level("A"), await shop.problems()]).toEqual(["10/3", []]);
    expect((await shop.ledger()).find(({ kind }) => kind === "reconcile")).toMatchObject({
      note: "MySQL 1000/1000, ledger 10/4",
      actual_change: 0,
      available_change: 0,
    });
  });

  it.each([
    "UPDATE sales SET sold = 1 WHERE TRUE",
    "UPDATE sales SET quota = 9 WHERE TRUE",
    `UPDATE sales SET record = REPLACE(record, '"sold":5', '"sold":1') WHERE TRUE`,
  ])("sells no more than a quota after %s and a reload", async (statement) => {
    const shop = await openTrader(context, { A: 20 });
    await shop.schedule({ id: "sale", sku: "A", quota: 5 });
    await shop.place("o", { A: 5 }, { sale: "sale" });
    await edit(shop, statement);
    await shop.wipe();
    expect(codeOf(await shop.place("more", { A: 1 }, { sale: "sale" }))).toBe("sale_sold_out");
    expect(await shop.problems()).toEqual([]);
    expect(await edit(shop, "SELECT problem_count FROM repairs WHERE TRUE")).toEqual([{ problem_count: 1 }]);
  });

  it("reports a sale's end that was edited between two orders", async () => {
    const shop = await openTrader(context, { A: 20 });
    await shop.schedule({ id: "sale", sku: "A", quota: 5 });
    await shop.place("first", { A: 1 }, { sale: "sale" });
    await edit(shop, "UPDATE sales SET ends_at_ms = ends_at_ms + 1 WHERE TRUE");
    expect(codeOf(await shop.place("next", { A: 1 }, { sale: "sale" }))).toBe("ok");
    expect(await edit(shop, "SELECT problem_count FROM repairs WHERE TRUE")).toEqual([{ problem_count: 1 }]);
  });

  it("sells no more than a quota that was raised in Redis", async () => {
    const shop = await openTrader(context, { A: 20 });
    await shop.schedule({ id: "sale", sku: "A", quota: 5 });
    await editInRedis(shop, "sales", "sale", (sale) => ({ ...sale, items: [{ ...sale.items[0], quota: 9 }] }));
    const results = await times(9, (n) => untilAnswered(() => shop.place(`o${n}`, { A: 1 }, { sale: "sale" })));
    expect(results.filter(({ ok }) => ok)).toHaveLength(5);
  });

  it("gives back no units that an order gained in Redis", async () => {
    const shop = await openTrader(context, { A: 10 });
    await times(2, (n) => shop.place(`o${n}`, { A: 4 }));
    await editInRedis(shop, "recent", "order:o0", (order) => order.with(5, [["a", 8, 0, 0, 0]]));
    await shop.cancel("o0");
    expect([await shop.level("A"), await shop.problems()]).toEqual(["10/6", []]);
  });

  it("brings back a deleted SKU with its history, rather than make its code anew", async () => {
    const shop = await openTrader(context, { A: 10 });
    await edit(shop, "DELETE FROM skus WHERE TRUE");
    await shop.wipe();
    expect(codeOf(await untilAnswered(() => shop.create({ A: 3 })))).toBe("sku_exists");
    expect([await shop.level("A"), await shop.problems()]).toEqual(["10/10", []]);
  });
});

/** A shop with a record of every kind. */
async function busyShop() {
  const shop = await openTrader(context, { A: 20, B: 10, GONE: 1 });
  await shop.addLocation("north");
  const answers = [
    await context.engine.archiveSkus(shop.caller, ["GONE"]),
    await shop.move("m", "main", "north", { B: 4 }),
    await shop.move("d", "main", "set-aside", { B: 1 }),
    await shop.schedule({ id: "sale", sku: "A", quota: 9, perBuyerLimit: 3 }),
    await shop.place("held", { A: 2 }, { sale: "sale", buyer: "ann" }),
    await shop.place("plain", { A: 1, B: 2 }),
    await shop.amend("plain", "a", { A: 3 }),
    await shop.place("done", { B: 2 }, { paid: true }),
    await shop.ship("done", "s"),
    await shop.send("t", { B: 2 }, { from: "north", to: "main" }),
    await shop.receive("t", "r", { B: 1 }),
  ];
  expect([tally(answers), await shop.problems()]).toEqual([{ ok: answers.length }, []]);
  return shop;
}

async function stateOf(shop) {
  const tables = [
    "SELECT sku_key, actual, available, held, archived, unsellable, incoming, in_transit, JSON_EXTRACT(levels, '$.north') AS north FROM skus WHERE TRUE ORDER BY sku_key",
    "SELECT id, status, `lines` FROM orders WHERE TRUE ORDER BY id",
    "SELECT id, sold, paid FROM sales WHERE TRUE",
    "SELECT buyer, units FROM sale_buyers WHERE TRUE",
    "SELECT id, status, JSON_EXTRACT(record, '$.lines[0].received') AS received FROM deliveries WHERE TRUE",
  ];
  return [
    await shop.level("A"),
    await shop.level("B"),
    ...(await Promise.all(tables.map((select) => edit(shop, select)))),
  ];
}

async function expectRepaired(shop, before, correction) {
  const report = await context.engine.audit(shop.shop);
  expect(report.problems).not.toEqual([]);
  expect(report.corrections).toContainEqual(expect.objectContaining(correction));
  await shop.allowRebuild();
  expect(await context.engine.repair(shop.caller)).toEqual(report);
  expect([await shop.problems(), await stateOf(shop)]).toEqual([[], before]);
}

it.each([
  [
    "UPDATE skus SET actual = 1000 WHERE sku_key = 'a'",
    { record: "sku", id: "A", field: "actual", found: 1000, right: 20 },
  ],
  ["UPDATE skus SET held = 0 WHERE sku_key = 'a'", { id: "A", field: "held", right: 5 }],
  ["UPDATE skus SET archived = FALSE WHERE sku_key = 'gone'", { id: "GONE", field: "archived", right: true }],
  ["UPDATE skus SET levels = NULL, incoming = 7 WHERE sku_key = 'b'", { id: "B", field: "units at north", right: 2 }],
  ["DELETE FROM skus WHERE sku_key = 'b'", { record: "sku", id: "b", field: "actual", found: null, right: 6 }],
  ["UPDATE orders SET status = 'cancelled' WHERE id = 'held'", { record: "order", field: "status", right: "held" }],
  ["UPDATE orders SET status = 'paid' WHERE id = 'plain'", { record: "order", field: "status", right: "held" }],
  ["DELETE FROM orders WHERE id IN ('plain', 'done')", { id: "plain", field: "a quantity", right: 3 }],
  ["UPDATE sales SET sold = 0 WHERE TRUE", { record: "sale", field: "sold", found: 0, right: 2 }],
  ["DELETE FROM sales WHERE TRUE", { record: "sale", field: "sold", found: null, right: 2 }],
  ["DELETE FROM sale_buyers WHERE TRUE", { record: "allowance", found: 0, right: 2 }],
  ["DELETE FROM shop_locations WHERE TRUE", { record: "locations", field: "north sells", right: true }],
  ["DELETE FROM deliveries WHERE TRUE", { record: "delivery", field: "b received", right: 1 }],
  ["DELETE FROM ledger WHERE sku_key = 'a' AND kind = 'create'", { field: "history's actual", found: 0, right: 20 }],
  ["DELETE FROM ledger WHERE kind = 'ship'", { id: "B", field: "history's actual", found: 8, right: 6 }],
])("finds, shows and undoes %s", async (statement, correction) => {
  const shop = await busyShop();
  const before = await stateOf(shop);
  await edit(shop, statement);
  await expectRepaired(shop, before, { store: "mysql", ...correction });
});

it.each([
  ["skus", "a", (sku) => ({ ...sku, available: 1 }), { record: "sku", id: "A", field: "available", right: 15 }],
  ["skus", "a", ({ sales: _, ...sku }) => sku, { field: "sales", right: "sale" }],
  [
    "skus",
    "ghost",
    () => ({ code: "GHOST", actual: 5, available: 5, held: 0, version: 1 }),
    { id: "ghost", right: null },
  ],
  ["sales", "sale", (sale) => ({ ...sale, perBuyerLimit: 0 }), { record: "sale", field: "perBuyerLimit", right: 3 }],
  ["locations", "all", (all) => ({ ...all, list: all.list.slice(0, 2) }), { record: "locations", field: "north name" }],
  ["recent", "order:held", (order) => order.with(0, "paid"), { record: "order", id: "held", right: "held" }],
  ["recent", "allowance:sale\nann", () => 0, { record: "allowance", found: 0, right: 2 }],
  ["recent", "applied_id:stock\nnever", () => "made-up", { record: "applied_id", right: null }],
  ["recent", "delivery:t", (delivery) => ({ ...delivery, status: "closed" }), { record: "delivery", right: "open" }],
])("finds, shows and undoes an edit of %s %j in Redis", async (key, id, change, correction) => {
  const shop = await busyShop();
  const before = await stateOf(shop);
  await editInRedis(shop, key, id, change);
  await expectRepaired(shop, before, { store: "redis", ...correction });
});

it("brings back an order and a delivery with their mends", async () => {
  const shop = await openTrader(context, { A: 10 });
  const answers = [
    await shop.place("o", { A: 3 }, { paid: true }),
    await shop.ship("o", "wrong", { A: 2 }),
    await shop.takeBack("o", "back", { A: 1 }),
    await shop.undoReturn("o", "back"),
    await shop.undoShipment("o", "wrong"),
    await shop.ship("o", "right", { A: 1 }),
    await shop.send("po", { A: 4 }, { supplier: "Kiln", to: "main" }),
    await shop.receive("po", "box", { A: 40 }),
    await shop.correct("po", "box", "fix", { A: 4 }),
    await shop.amendDelivery("po", "more", { A: 6 }),
  ];
  const before = [
    await shop.level("A"),
    await shop.status("o"),
    await edit(shop, "SELECT status FROM deliveries WHERE TRUE"),
  ];
  for (const table of ["orders", "deliveries"]) await edit(shop, `DELETE FROM ${table} WHERE TRUE`);
  await shop.allowRebuild();
  expect([tally(answers), (await context.engine.repair(shop.caller)).ok]).toEqual([{ ok: answers.length }, true]);
  expect([
    await shop.level("A"),
    await shop.status("o"),
    await edit(shop, "SELECT status FROM deliveries WHERE TRUE"),
  ]).toEqual(before);
  expect((await shop.pay("o")).order).toMatchObject({
    shipments: [{ id: "right" }],
    lines: [{ shipped: 1, returned: 0 }],
  });
  expect((await shop.receive("po", "rest")).delivery.lines).toMatchObject([{ quantity: 6, received: 6 }]);
  expect(await shop.problems()).toEqual([]);
});

it("takes a SKU that has no history off sale", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.query(
    `INSERT INTO skus (shop_id, sku_key, code, product_id, name, actual, available, held, archived, version, first_seq, last_seq)
      SELECT shop_id, 'new', 'NEW', product_id, name, 10, 10, 0, 0, 1, first_seq, last_seq FROM skus WHERE shop_id = ?`,
    [shop.shop.id],
  );
  await shop.wipe();
  expect(codeOf(await shop.place("o", { NEW: 1 }))).toBe("insufficient_stock");
  expect(await shop.problems()).toEqual([]);
});

it("repairs in mid-sale without losing or freeing a unit", async () => {
  const shop = await openTrader(context, { A: 100_000 });
  await shop.place("deleted", { A: 7 });
  await shop.place("kept", { A: 1 });
  await edit(shop, "DELETE FROM ledger WHERE kind = 'create'");
  await edit(shop, "DELETE FROM orders WHERE id = 'deleted'");
  let [sold, isRepairing] = [8, true];
  const buyers = times(10, async (buyer) => {
    for (let n = 0; isRepairing; n++, sold++) await untilAnswered(() => shop.place(`${buyer}-${n}`, { A: 1 }));
  });
  const repair = await context.engine.repair(shop.caller);
  isRepairing = false;
  await buyers;
  expect(repair.problems).toContainEqual({ kind: "record_missing", record: "order", id: "deleted", store: "mysql" });
  expect([await shop.level("A"), await shop.problems()]).toEqual([`100000/${100_000 - sold}`, []]);
});
