import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader, times } from "../../../test/trader";
import { listSales } from "./list-sales";
import { watchSale } from "./watch-sale";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const year = (number: number) => `${number}-01-01T00:00:00Z`;

it("lists running sales, then coming ones, then past ones, each with its phase", async () => {
  const trader = await openTrader(context, { MUG: 9, NONE: 0 });
  const schedule = (id, from, to, sku = "MUG") =>
    trader.schedule({ id, sku, quota: 1, startsAt: year(from), endsAt: year(to) });
  await schedule("past", 2001, 2002);
  await schedule("coming", 2090, 2091);
  await schedule("dropped", 2080, 2081);
  await schedule("running", 2003, 2099);
  await schedule("taken", 2004, 2099);
  await schedule("no stock", 2005, 2099, "NONE");
  await trader.place("o", { MUG: 1 }, { sale: "taken" });
  await context.engine.endSale(trader.caller, "dropped");

  const { items } = await listSales(context, trader.caller, { cursor: 0 });
  expect(items.map(({ id, phase }) => `${id}: ${phase}`)).toEqual([
    "running: live",
    "taken: soldOut",
    "no stock: noStock",
    "coming: scheduled",
    "dropped: calledOff",
    "past: ended",
  ]);
});

it("shows a sale as paused past its planned end, and knows which can start again and which count their buyers", async () => {
  const trader = await openTrader(context, { MUG: 9 });
  const view = async (saleId) => (await watchSale(context, trader.caller, { saleId })).sale;
  await trader.schedule({ id: "drop", sku: "MUG", quota: 5 });
  await trader.editSale("drop", { paused: true, endsAt: year(2021) });
  expect(await view("drop")).toMatchObject({ phase: "paused", mayRestart: false, countsBuyers: false });
  for (const perBuyerLimit of [2, null]) await trader.editSale("drop", { perBuyerLimit });
  await context.engine.endSale(trader.caller, "drop");
  expect(await view("drop")).toMatchObject({ phase: "ended", mayRestart: true, countsBuyers: true });
  await trader.schedule({ id: "old", sku: "MUG", quota: 5, endsAt: year(2021) });
  expect(await view("old")).toMatchObject({ phase: "ended", mayRestart: false });
});

it("counts a sale's own orders by the second, whatever their size", async () => {
  const trader = await openTrader(context, { MUG: 99 });
  await trader.schedule({ id: "drop", sku: "MUG", quota: 50 });
  await times(7, (number) => trader.place(`o${number}`, { MUG: 2 }, number < 5 ? { sale: "drop" } : {}));
  const atMs = Math.floor(Date.now() / 1000) * 1000 - 2_000;
  await trader.query("UPDATE orders SET created_at_ms = ? + IF(id < 'o2', 999, 1000)", [atMs]);

  const { pace } = await watchSale(context, trader.caller, { saleId: "drop" });
  expect(pace).toHaveLength(60);
  expect(pace.filter(({ orders }) => orders > 0)).toEqual([
    { atMs, orders: 2 },
    { atMs: atMs + 1_000, orders: 3 },
  ]);
});

it("counts the orders of an exclusive sale that name none, and knows when no size with quota has stock", async () => {
  const trader = await openTrader(context, { S: 9, M: 1, CAP: 9 });
  const items = ["S", "M"].map((sku) => ({ sku, quota: 2 }));
  await trader.schedule({ id: 'the "drop"', items, exclusive: true });
  await trader.place("both", { S: 2, M: 1, CAP: 1 });
  await trader.place("other", { CAP: 1 });
  await trader.query("UPDATE orders SET created_at_ms = created_at_ms - 2000");

  const { sale, pace } = await watchSale(context, trader.caller, { saleId: 'the "drop"' });
  expect(pace.reduce((sum, { orders }) => sum + orders, 0)).toBe(1);
  expect(sale).toMatchObject({ phase: "noStock", productName: "Product", items: [{ sold: 2 }, { available: 0 }] });
});
