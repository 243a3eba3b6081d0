import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { DAY_MS } from "../../stock/limits";
import { editSkus } from "../catalogue/edit-skus";
import { renameSupplier, setLeadTime } from "../deliveries/suppliers";
import { DEMAND } from "../roll-ups/demand";
import { rollUp } from "../roll-ups/roll-up";
import { draftReorder, ReorderQuery, readReorder } from "./read-reorder";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());
afterEach(() => vi.useRealTimers());

/** Moves all that the shop has done so far into the past. */
const pass = (trader, days: number) =>
  trader.query("UPDATE ledger SET at_ms = at_ms - ? WHERE shop_id = ?", [days * DAY_MS, trader.shop.id]);
const sell = (trader, units, rest = {}) => trader.place(crypto.randomUUID(), units, { paid: true, ...rest });

/** In steps of three ledger rows, and from two servers at once. */
async function listOf({ caller }, query = {}) {
  await Promise.all([0, 1].map(() => rollUp(context.dbOf(caller.shop), DEMAND, caller.shop.id, 3)));
  return readReorder(context, caller, ReorderQuery.parse(query));
}

async function rowsOf(trader, query = {}) {
  const { groups } = await listOf(trader, query);
  return Object.fromEntries(groups.flatMap(({ rows }) => rows.map((row) => [row.sku, row])));
}

async function supply({ caller }, name, leadTimeDays, codes) {
  await editSkus(context, caller, { skus: codes.map((code) => ({ code, supplier: name, unitCost: "2.5000" })) });
  await setLeadTime(context, caller, { name, leadTimeDays });
}

it("orders what the lead time and the cover need, less what is available and incoming", async () => {
  const trader = await openTrader(context, { A: 104, PLENTY: 500, IDLE: 1 });
  await supply(trader, "Acme", 10, ["A", "PLENTY"]);
  await pass(trader, 10);
  await sell(trader, { A: 40 });
  await pass(trader, 38);
  await sell(trader, { A: 30 });
  await pass(trader, 2);
  await sell(trader, { A: 30, PLENTY: 30 });
  await trader.place("unpaid", { PLENTY: 400 });
  await trader.place("refunded", { A: 3 }, { paid: true });
  await trader.cancel("refunded");
  await trader.send("po", { A: 10 }, { to: "main", supplier: "Acme" });

  expect((await listOf(trader)).groups).toMatchObject([
    {
      supplier: "Acme",
      cost: "165.0000",
      rows: [{ sku: "A", sold: 60, inStockTenths: 300, needed: 80, available: 4, incoming: 10, quantity: 66 }],
    },
  ]);
  expect((await rowsOf(trader, { cover: "7" })).A).toMatchObject({ needed: 34, quantity: 20 });
  // It has been listed for 50 of the 60 days.
  expect((await rowsOf(trader, { window: "60" })).A).toMatchObject({ sold: 100, inStockTenths: 500, needed: 80 });

  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, now: Date.now() + 91 * DAY_MS });
  expect(await rowsOf(trader, { window: "90" })).toEqual({});
  expect(await trader.query("SELECT * FROM demand WHERE shop_id = ?", [trader.shop.id])).toEqual([]);
});

it("rounds up to whole packs, and follows a supplier's new name", async () => {
  const trader = await openTrader(context, { A: 30, WHOLE: 30, LOOSE: 30 });
  const { caller } = trader;
  await supply(trader, "Acne", 10, ["A", "WHOLE", "LOOSE"]);
  for (const [code, size] of Object.entries({ A: 12, WHOLE: 8 }))
    await trader.query("UPDATE skus SET pack_size = ? WHERE shop_id = ? AND code = ?", [size, trader.shop.id, code]);
  await pass(trader, 40);
  await sell(trader, { A: 30, WHOLE: 30, LOOSE: 30 });
  expect(await rowsOf(trader)).toMatchObject({
    A: { lacking: 30, quantity: 36 },
    LOOSE: { lacking: 30, quantity: 30 },
  });

  const draft = (draftId) => draftReorder(context, caller, { draftId, supplier: "Acne", today: "2030-01-01" });
  const { lines } = (await draft("before")).draft;
  expect(lines.map(({ sku, quantity }) => `${quantity} ${sku}`)).toEqual(["36 A", "30 LOOSE", "32 WHOLE"]);
  await renameSupplier(context, caller, { name: "Acne", newName: "Acme", merge: false });
  expect((await listOf(trader, { supplier: "acne" })).groups).toMatchObject([
    { supplier: "Acme", leadTimeDays: 10, units: 98, cost: "245.0000", draft: { draftId: "before" } },
  ]);
  expect((await draft("after")).draft).toMatchObject({ supplier: "Acme", lines });
});

it("lists a SKU that would run short whatever its pace and its stock", async () => {
  const cases = [1, 2, 3, 4, 9].flatMap((sold) => [0, 1, 2, 3, 4, 5, 11, 12].map((left) => ({ sold, left })));
  const units = (of) => Object.fromEntries(cases.map((each) => [`S${each.sold}L${each.left}`, of(each)]));
  const trader = await openTrader(
    context,
    units(({ sold, left }) => sold + left),
  );
  await pass(trader, 40);
  await sell(
    trader,
    units(({ sold }) => sold),
  );

  await listOf(trader);
  const { groups } = await listOf(trader, { unsupplied: "true" });
  // Seven days of lead time and thirty of cover, at the pace of thirty.
  const lacking = units(({ sold, left }) => Math.ceil((sold * 37) / 30) - left);
  expect(groups[0].rows.map(({ sku }) => sku).sort()).toEqual(
    Object.keys(lacking)
      .filter((sku) => lacking[sku] > 0)
      .sort(),
  );
});

it("does not multiply up a few days in stock, or one day's sales", async () => {
  const trader = await openTrader(context, { BULK: 300, STEADY: 300 });
  await pass(trader, 40);
  await sell(trader, { STEADY: 150 });
  await pass(trader, 2);
  await trader.create({ NEW: 50, HALF: 100, SLOW: 110 });
  await sell(trader, { NEW: 50, HALF: 50, SLOW: 3, BULK: 300, STEADY: 150 });

  const rows = await rowsOf(trader, { cover: "180" });
  expect(rows).not.toHaveProperty("SLOW");
  expect(rows).toMatchObject({
    NEW: { thin: "fewDays", needed: 50, quantity: 50 },
    HALF: { thin: "fewDays", needed: 50, quantity: 0 },
    BULK: { thin: "oneDay", needed: 300, quantity: 300 },
    STEADY: { thin: undefined, quantity: 1_870 },
  });
});

it("counts as incoming only what is bound for a location that sells", async () => {
  const trader = await openTrader(context, { A: 140 });
  await trader.addLocation("north");
  await pass(trader, 40);
  await sell(trader, { A: 30 });
  await trader.send("damaged", { A: 100 }, { from: "main", to: "set-aside" });
  await trader.receive("damaged", "some", { A: 20 });
  await trader.send("samples", { A: 50 }, { supplier: "Acme", to: "set-aside" });
  await trader.send("across", { A: 4 }, { from: "main", to: "north" });
  await trader.send("mended", { A: 3 }, { from: "set-aside", to: "main" });
  expect((await rowsOf(trader)).A).toMatchObject({ needed: 30, available: 6, incoming: 7, quantity: 17 });
});

it("counts only days in stock, however a SKU went in and out of it", async () => {
  const trader = await openTrader(context, { GONE: 20, BACK: 10, LATE: 0, TODAY: 100 });
  await pass(trader, 50);
  await sell(trader, { BACK: 10, GONE: 10 });
  await pass(trader, 10);
  await sell(trader, { GONE: 10 });
  await pass(trader, 5);
  await trader.change([
    { sku: "BACK", by: 11 },
    { sku: "LATE", by: 5 },
  ]);
  await pass(trader, 2);
  await sell(trader, { LATE: 5 });
  await pass(trader, 3);
  await sell(trader, { BACK: 10 });
  await trader.create({ NEW: 10 });
  await sell(trader, { NEW: 6, TODAY: 90 });

  const rows = Object.values(await rowsOf(trader));
  expect(rows.map(({ sku, sold, inStockTenths }) => [sku, sold, inStockTenths / 10])).toEqual([
    ["LATE", 5, 2],
    ["GONE", 20, 20],
    ["NEW", 6, 1],
    ["BACK", 20, 15],
    ["TODAY", 90, 30],
  ]);
});

it("can leave out a flash sale's units, also where they were cancelled", async () => {
  const trader = await openTrader(context, { A: 100, B: 31 });
  await pass(trader, 40);
  await trader.schedule({ id: "drop", sku: "A", quota: 70 });
  await sell(trader, { A: 30 });
  await trader.place("rush", { A: 70, B: 30 }, { paid: true, sale: "drop" });
  await trader.cancelPart("rush", "some", { A: 10 });
  expect(await rowsOf(trader)).toMatchObject({ A: { sold: 90 }, B: { sold: 30 } });
  expect(await rowsOf(trader, { withoutSales: "true" })).toMatchObject({ A: { sold: 30 }, B: { sold: 30 } });
});

it("follows the edits of a paid order, on the day of its payment, and no edit of a hold", async () => {
  const trader = await openTrader(context, { A: 12, B: 7, C: 5 });
  await pass(trader, 40);
  await trader.schedule({ id: "drop", items: [{ sku: "B", quota: 7 }], exclusive: true });
  await trader.place("cart", { A: 9, C: 5 });
  await trader.amend("cart", "fewer", { A: 6, C: 1 });
  await trader.pay("cart");
  await trader.place("late", { C: 4 });
  await trader.makeDue("late");
  await expect.poll(() => trader.status("late")).toBe("expired");
  await trader.pay("late");
  await trader.place("direct", { A: 2 }, { paid: true });
  await pass(trader, 10);
  await rowsOf(trader);
  await trader.amend("cart", "swap", { A: 8, B: 7 });
  await trader.amend("cart", "less", { A: 8, B: 6 });
  await trader.amend("late", "less", { C: 3 });
  await trader.amend("direct", "more", { A: 3 });

  const sold = async (query) => Object.values(await rowsOf(trader, query)).map(({ sku, sold }) => `${sold} ${sku}`);
  expect(await sold({})).toEqual(["11 A", "6 B", "3 C"]);
  expect(await sold({ withoutSales: "true" })).toEqual(["11 A", "3 C"]);
  expect(await sold({ window: "7" })).toEqual([]);
});

it("groups by supplier, pages, and drafts a supplier's rows once", async () => {
  const many = Array.from({ length: 52 }, (_, n) => `M${n}`);
  const stock = Object.fromEntries(many.map((code) => [code, 2]));
  const trader = await openTrader(context, { ...stock, OUT: 1, NEVER: 0, RETIRED: 0, LOOSE: 5 });
  await supply(trader, "Many", null, many);
  await supply(trader, "Zeta", 3, ["NEVER", "OUT", "RETIRED"]);
  await context.engine.archiveSkus(trader.caller, ["RETIRED"]);
  await sell(trader, { ...Object.fromEntries(many.map((code) => [code, 1])), OUT: 1, LOOSE: 1 });

  const { groups } = await listOf(trader);
  expect(groups.map(({ supplier, skus, rows }) => [supplier, skus, rows.length])).toEqual([
    ["Zeta", 2, 2],
    ["Many", 52, 10],
    [null, 1, 1],
  ]);
  expect(groups[0].rows).toMatchObject([
    { sku: "OUT", quantity: 1 },
    { sku: "NEVER", quantity: 0 },
  ]);
  const { nextCursor } = await listOf(trader, { supplier: "many" });
  expect(await listOf(trader, { supplier: "many", cursor: nextCursor })).toMatchObject({
    groups: [{ rows: { length: 2 } }],
    nextCursor: null,
  });
  expect(Object.keys(await rowsOf(trader, { unsupplied: "true" }))).toEqual(["LOOSE"]);

  const draft = (cover) =>
    draftReorder(context, trader.caller, { draftId: "d", supplier: "Zeta", today: "2030-01-30", cover });
  const first = await draft(30);
  expect(first.draft).toMatchObject({
    id: "PO-1001",
    supplier: "Zeta",
    expectedAt: "2030-02-02",
    lines: [{ sku: "OUT", quantity: 1, unitCost: "2.5000" }],
  });
  expect(await draft(60)).toEqual(first);
  expect((await listOf(trader)).groups[0].draft).toEqual({ draftId: "d", id: "PO-1001" });
});

it("counts the days on which a SKU sold as pre-orders as days on sale", async () => {
  const trader = await openTrader(context, { A: 10 });
  await trader.takePreorders("A", 100);
  await pass(trader, 5);
  await sell(trader, { A: 10 });
  await pass(trader, 20);
  await sell(trader, { A: 30 }, { preorder: true });
  expect((await rowsOf(trader)).A).toMatchObject({ sold: 40, inStockTenths: 200, needed: 74, quantity: 104 });
});

it("goes on counting those days once it has stopped taking pre-orders", async () => {
  const trader = await openTrader(context, { A: 0 });
  await trader.takePreorders("A", 100);
  await sell(trader, { A: 40 }, { preorder: true });
  await pass(trader, 20);
  await trader.change([{ sku: "A", by: 41 }]);
  await trader.fill();
  await trader.takePreorders("A", null);
  expect((await rowsOf(trader)).A).toMatchObject({ sold: 40, inStockTenths: 200 });
});
