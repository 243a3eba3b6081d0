import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { briefly, done, expectToAddUp, moment, openBooks } from "../../../test/books";
import { openTestContext, type TestContext } from "../../../test/context";
import { times } from "../../../test/trader";
import { findReceipt } from "../../db/queries/receipts";
import { Correction } from "../../stock/commands/deliveries";
import { readMovements } from "./read-movements";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const A = (quantity: number, unitCost?: string, rest = {}) => ({ sku: "A", quantity, unitCost, ...rest });
const tenAtTwo = () => openBooks(context, { A: [10, "2"] });

describe("a corrected receipt", () => {
  it("leaves the value as if it had been right", async () => {
    const shop = await tenAtTwo();
    await shop.buy("po", [A(100, "4")]);
    await done(shop.correct("po", [A(10)]));
    expect(await shop.row("A")).toMatchObject({ worth: "60.0000", unit_cost: "3.0000" });
    expect(await shop.worth()).toBe("60.00");
  });

  it("does so with shipments in between, and books the difference today", async () => {
    const shop = await tenAtTwo();
    await shop.buy("po", [A(100, "4")]);
    await shop.sell("o", { A: 5 });
    const before = await moment();
    await done(shop.correct("po", [A(10)]));
    expect([await shop.worth(), await shop.worth(before)]).toEqual(["45.00", "400.9091"]);
    expect(briefly((await shop.movements(before)).totals)).toEqual({
      opening: "105 400.9091",
      received: "-90 -360.00",
      sold: "0 -4.0909",
      closing: "15 45.00",
    });

    await done(shop.takeBack("o", "back", { A: 5 }));
    expect(await shop.worth()).toBe("60.00");
    expect(briefly((await shop.movements()).totals)).toMatchObject({ sold: "5 15.00", returned: "5 15.00" });
    expect(await shop.problems()).toEqual([]);
  });

  it("leaves no trace of a mistyped cost in the cost of goods sold, however often it is corrected", async () => {
    const shop = await tenAtTwo();
    const from = await moment();
    await shop.buy("po", [A(10, "400")]);
    await shop.sell("o", { A: 5 });
    await done(shop.correct("po", [A(10, "40")]));
    await shop.sell("next", { A: 5 });
    await done(shop.correct("po", [A(10, "4")]));
    expect(briefly((await shop.movements()).totals)).toMatchObject({ sold: "10 30.00", closing: "10 30.00" });
    await expectToAddUp(shop, from, await moment());
  });

  it("can change only the cost, be corrected again, and give or take away a first cost", async () => {
    const shop = await openBooks(context, { A: [10] });
    await shop.buy("po", [A(10)]);
    await shop.sell("o", { A: 5 });
    await done(shop.correct("po", [A(10, "40")]));
    expect(await shop.worth()).toBe("600.00");
    await done(shop.correct("po", [A(10, "4")]));
    expect(await shop.worth()).toBe("60.00");
    await done(shop.correct("po", [A(0)]));
    expect(await shop.valuation()).toMatchObject({ units: 5, skusWithoutCost: 1 });
    expect(await shop.problems()).toEqual([]);
  });

  it("keeps a cost that a person has set since", async () => {
    const shop = await tenAtTwo();
    await shop.buy("po", [A(100, "4")]);
    await shop.setCost("A", "5");
    await done(shop.correct("po", [A(10)]));
    expect(await shop.worth()).toBe("100.00");
  });

  it("copes with units that left before any had come", async () => {
    const shop = await tenAtTwo();
    await shop.buy("po", [A(100, "4")]);
    await shop.sell("o", { A: 50 });
    await shop.buy("later", [A(100, "7")]);
    await done(shop.correct("po", [A(10)]));
    expect(await shop.row("A")).toMatchObject({ actual: 70, worth: "490.0000" });
  });

  it("replays a history of several slices while orders ship", async () => {
    const shop = await openBooks(context, { A: [4000, "2"] });
    await shop.buy("po", [A(4000, "40")]);
    await times(2000, (n) => shop.sell(`early-${n}`, { A: 1 }));
    const trade = (async () => {
      for (let n = 0; n < 20; n++) await shop.sell(`late-${n}`, { A: 1 });
    })();
    await Promise.all([done(shop.correct("po", [A(4000, "4")])), trade]);
    await Promise.all(
      ["early-0", "early-1999", "late-0", "late-19"].map((id) => done(shop.takeBack(id, "b", { A: 1 }))),
    );
    expect(await shop.worth()).toBe(`${3 * (8000 - 2020 + 4)}.00`);
    expect(await shop.problems()).toEqual([]);
  });

  it("is finished by the worker where its server died", async () => {
    const shop = await tenAtTwo();
    await shop.buy("po", [A(100, "4")]);
    await shop.sell("o", { A: 5 });
    const { seq, lines } = await findReceipt(context.dbOf(shop.shop), shop.shop.id, { id: "po", to: "main" }, "r");
    const read = { receiptId: "r", seq, version: 2, was: lines, lines: [{ ...lines[0], quantity: 10 }] };
    await done(context.engine.correctReceipt(shop.caller, "po", Correction.parse({ id: "c", lines: [A(10)] }), read));
    expect((await shop.row("A")).worth).toBe("40.9091");

    const other = await openTestContext(context.databases);
    other.engine.startWorker();
    await expect.poll(async () => (await shop.row("A")).worth).toBe("45.0000");
    await other.close();
  });
});

describe("a return", () => {
  it("comes back at the cost at which it left", async () => {
    const shop = await tenAtTwo();
    await shop.sell("o", { A: 10 });
    expect(await shop.row("A")).toMatchObject({ worth: "0.0000", unit_cost: "2.0000" });
    await shop.buy("po", [A(1, "10")]);
    await done(shop.takeBack("o", "back", { A: 10 }));
    expect(await shop.worth()).toBe("30.00");
  });

  it("does so in the flush that shipped it", async () => {
    const shop = await tenAtTwo();
    await done(shop.send("po", { A: 1 }, { to: "main", supplier: "Kiln", lines: [A(1, "10")] }));
    await done(shop.place("o", { A: 10 }, { paid: true }));
    const flushes = context.engine.counters.flushes;
    // The first step's flush waits for the lock, and the others gather behind it.
    const lock = await shop.site().db.$client.getConnection();
    await lock.beginTransaction();
    await lock.query("SELECT * FROM checkpoints WHERE shard = ? FOR UPDATE", [shop.shop.shard]);
    const steps = [];
    for (const step of [
      () => shop.addLocation("north"),
      () => shop.ship("o", "s"),
      () => shop.receive("po", "r"),
      () => shop.takeBack("o", "back", { A: 10 }),
    ]) {
      steps.push(step());
      await expect.poll(() => context.engine.backlog(shop.shop)).toMatchObject({ waiting: steps.length });
    }
    await lock.commit();
    lock.release();
    await Promise.all(steps.map(done));
    expect([context.engine.counters.flushes - flushes, await shop.worth()]).toEqual([2, "30.00"]);
  });

  it("takes its share of an order that left at two costs, as do units that are not restocked", async () => {
    const shop = await openBooks(context, { A: [2, "15"] });
    await done(shop.place("two", { A: 2 }, { paid: true }));
    await done(shop.ship("two", "first", { A: 1 }));
    await done(shop.takeBack("two", "lost", { A: 1 }, { restock: false }));
    await shop.setCost("A", "7");
    await done(shop.ship("two", "second"));
    await shop.setCost("A", "1");
    await done(shop.takeBack("two", "back", { A: 1 }));
    expect(await shop.worth()).toBe("7.00");
  });
});

it("loses nothing to rounding", async () => {
  const shop = await openBooks(context, { A: [50_000, "0.05"] });
  for (let lot = 0; lot < 20; lot++) await shop.buy(`po-${lot}`, [A(100, "0.07")]);
  expect(await shop.worth()).toBe("2640.00");
  await shop.addLocation("north");
  await done(shop.move("m", "main", "north", { A: 17_333 }));
  expect((await shop.valuation()).items).toMatchObject([
    { value: "2640.0000", unitCost: "0.0508", levels: [{ value: "1760.0169" }, { value: "879.9831" }] },
  ]);
  expect((await shop.valuation({ location: "north" })).total).toBe("879.9831");
});

it("counts free goods", async () => {
  const shop = await openBooks(context, { A: [0] });
  await shop.buy("po", [A(10, "6"), A(2, "0")]);
  expect(await shop.valuation()).toMatchObject({ units: 12, total: "60.0000" });
  expect(await shop.entries({ sku: "a" })).toMatchObject([
    {
      kind: "receive",
      deliveryId: "po",
      unitCost: "5.0000",
      lots: [
        { units: 10, unitCost: "6.0000" },
        { units: 2, unitCost: "0.0000" },
      ],
    },
  ]);
});

it("takes back an undone change at its own value, unless a cost has been set since", async () => {
  const shop = await tenAtTwo();
  const from = await moment();
  await done(shop.change([{ sku: "A", by: -4 }], "broken", { reason: "damaged" }));
  await shop.buy("po", [A(6, "10")]);
  await done(shop.undo("broken"));
  expect(briefly((await shop.movements(from)).totals)).toEqual({
    opening: "10 20.00",
    received: "6 60.00",
    closing: "16 80.00",
  });
  await done(shop.change([{ sku: "A", by: 4 }], "found"));
  await shop.setCost("A", "1");
  await done(shop.undo("found"));
  expect(await shop.row("A")).toMatchObject({ worth: "16.0000", unit_cost: "1.0000" });
});

it("keeps a cost and the steps around it in order, though two clocks date them", async () => {
  const shop = await tenAtTwo();
  await shop.setCost("A", "3");
  const laterMs = Date.now() + 30_000;
  await shop.query("UPDATE cost_changes SET at_ms = ? WHERE shop_id = ? AND unit_cost = 3", [laterMs, shop.shop.id]);
  await shop.query("UPDATE skus SET costed_at_ms = ? WHERE shop_id = ?", [laterMs, shop.shop.id]);
  await shop.sell("o", { A: 9 });
  expect(await shop.worth(await moment())).toBe("3.00");

  await shop.query("UPDATE ledger SET at_ms = ? WHERE shop_id = ? AND kind = 'ship'", [laterMs, shop.shop.id]);
  await shop.setCost("A", "4");
  expect(await shop.worth(await moment())).toBe("30.00");
});

describe("a month", () => {
  it("adds up", async () => {
    const shop = await tenAtTwo();
    const from = await moment();
    await shop.buy("po", [A(10, "4")]);
    await shop.sell("o", { A: 6 });
    await done(shop.takeBack("o", "back", { A: 1 }));
    await done(shop.change([{ sku: "A", by: -2 }], "off", { reason: "damaged" }));
    const to = await moment();
    await shop.buy("next", [A(5, "9")]);

    const { totals, items } = await shop.movements(from, to);
    expect(briefly(totals)).toEqual({
      opening: "10 20.00",
      received: "10 40.00",
      sold: "6 18.00",
      returned: "1 3.00",
      lost: "2 6.00",
      closing: "13 39.00",
    });
    expect(totals.lostByReason).toEqual([{ reason: "damaged", units: 2, value: "6.0000" }]);
    expect(items).toEqual([{ sku: "A", name: "Product", ...totals }]);
    await expectToAddUp(shop, from, to);
  });

  it("counts a SKU with no cost apart", async () => {
    const shop = await openBooks(context, { A: [10, "2"], B: [7], C: [3], EMPTY: [0, "1"] });
    const from = await moment();
    await shop.sell("o", { A: 1, B: 2, C: 1 });
    await shop.setCost("C", "5");
    const { totals, items, skusWithoutCost } = await shop.movements(from);
    expect(items.map(briefly)).toEqual([
      { opening: "10 20.00", sold: "1 2.00", closing: "9 18.00" },
      { opening: "7 null", sold: "2 null", closing: "5 null" },
      { opening: "3 null", sold: "1 null", revalued: "0 10.00", closing: "2 10.00" },
    ]);
    expect([skusWithoutCost, totals.closing]).toEqual([1, { units: 16, value: "28.0000" }]);
  });

  it("has units lost in transit, and nothing of a transfer that arrives", async () => {
    const shop = await tenAtTwo();
    await shop.addLocation("north");
    const from = await moment();
    await done(shop.send("t", { A: 4 }, { from: "main", to: "north" }));
    await done(shop.receive("t", "r", { A: 2 }));
    await done(shop.correct("t", [A(3, undefined, { damaged: 1 })]));
    await done(shop.closeDelivery("t", "lost"));
    expect(briefly((await shop.movements(from)).totals)).toEqual({
      opening: "10 20.00",
      lost: "1 2.00",
      closing: "9 18.00",
    });
  });

  it("keeps to the first page's period, and refuses one that runs backwards", async () => {
    const shop = await openBooks(context, { A: [1, "1"], B: [2, "1"] });
    const first = await readMovements(context, shop.caller, { limit: 1 });
    await shop.sell("o", { B: 1 });
    const second = await readMovements(context, shop.caller, { limit: 1, cursor: first.nextCursor });
    expect(second).toMatchObject({ totals: first.totals, items: [{ closing: { units: 2 } }], nextCursor: null });
    const backwards = { from: "2030-02-01T00:00:00Z", to: "2030-01-01T00:00:00Z" };
    expect(await readMovements(context, shop.caller, backwards)).toMatchObject({ code: "invalid_request" });
  });
});

describe("a worth that was edited by hand", () => {
  const edit = (shop, sql) => shop.query(`${sql} WHERE shop_id = ?`, [shop.shop.id]);
  async function repair(shop) {
    await shop.allowRebuild();
    expect((await done(context.engine.repair(shop.caller))).problems).not.toEqual([]);
    const worth = await shop.worth();
    expect(await shop.problems()).toEqual([]);
    return worth;
  }

  it.each(["worth = 999", "worth = NULL", "unit_cost = 9"])("is noticed and put back: %s", async (change) => {
    const shop = await tenAtTwo();
    await shop.buy("po", [A(10, "4")]);
    await edit(shop, `UPDATE skus SET ${change}`);
    expect(await shop.problems()).toMatchObject([{ kind: "record_differs", id: "A" }]);
    expect([await repair(shop), (await shop.row("A")).unit_cost]).toEqual(["60.00", "3.0000"]);
  });

  it("is put back after trade has built on it, and the month still adds up", async () => {
    const shop = await tenAtTwo();
    const from = await moment();
    await edit(shop, "UPDATE skus SET worth = 1000");
    await shop.sell("o", { A: 1 });
    expect(await repair(shop)).toBe("18.00");
    await expectToAddUp(shop, from, await moment());
  });

  it("comes back with a row that was deleted", async () => {
    const shop = await tenAtTwo();
    await shop.buy("po", [A(10, "4")]);
    await edit(shop, "DELETE FROM skus");
    await shop.allowRebuild();
    await shop.sell("o", { A: 1 });
    expect([await shop.worth(), await shop.problems()]).toEqual(["57.00", []]);
  });
});
