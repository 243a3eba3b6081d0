// Faults that other inventory systems have shipped. "10/7" is actual 10, available 7.
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, openTrader, tally, times } from "../../test/trader";
import { PlaceOrder } from "../stock/commands";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

it("gives the last unit to one of ten buyers", async () => {
  const shop = await openTrader(context, { A: 1 });
  expect(tally(await times(10, (n) => shop.place(`o${n}`, { A: 1 })))).toEqual({ ok: 1, insufficient_stock: 9 });
  expect(await shop.level("A")).toBe("1/0");
});

it("lets only the 50 buyers with a hold pay, when 100 reach payment", async () => {
  const shop = await openTrader(context, { A: 50 });
  expect(tally(await times(100, (n) => shop.place(`o${n}`, { A: 1 })))).toEqual({ ok: 50, insufficient_stock: 50 });
  const payments = [];
  for (let n = 0; n < 100; n++) payments.push(await shop.pay(`o${n}`));
  expect(tally(payments)).toEqual({ ok: 50, order_not_found: 50 });
  expect(await shop.level("A")).toBe("50/0");
});

it("adds up an order's lines of one SKU before it checks them", async () => {
  const shop = await openTrader(context, { A: 5 });
  const lines = [
    { sku: "A", quantity: 3 },
    { sku: " a ", quantity: 3 },
  ];
  expect(await context.engine.placeOrder(shop.caller, PlaceOrder.parse({ id: "o", lines }))).toEqual({
    ok: false,
    code: "insufficient_stock",
    lines: [{ sku: "A", code: "insufficient_stock", requested: 6, available: 5 }],
  });
  expect(await shop.level("A")).toBe("5/5");
});

it("refuses a count from a form that was open while units shipped", async () => {
  const shop = await openTrader(context, { A: 69 });
  await shop.place("o", { A: 5 }, { paid: true });
  await shop.ship("o", "s");
  expect(await shop.change([{ sku: "A", actual: 79, expectedActual: 69 }])).toMatchObject({
    code: "stale_count",
    lines: [{ sku: "A", expectedActual: 69, actual: 64 }],
  });
  expect(await shop.level("A")).toBe("64/64");
});

it("saves a count from a form that was open while units only sold", async () => {
  const shop = await openTrader(context, { A: 69 });
  await shop.place("o", { A: 5 }, { paid: true });
  expect(codeOf(await shop.change([{ sku: "A", actual: 79, expectedActual: 69 }]))).toBe("ok");
  expect(await shop.level("A")).toBe("79/74");
});

it("takes a count down to what is pending, and no lower", async () => {
  const shop = await openTrader(context, { A: 30 });
  await shop.place("o", { A: 10 });
  expect(await shop.change([{ sku: "A", actual: 9, expectedActual: 30 }])).toMatchObject({
    code: "below_pending",
    lines: [{ sku: "A", requested: 9, pending: 10 }],
  });
  expect(codeOf(await shop.change([{ sku: "A", actual: 10, expectedActual: 30 }]))).toBe("ok");
  expect(await shop.level("A")).toBe("10/0");
});

it("gives stock back once when two cancels arrive together", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("o", { A: 3 });
  expect(tally(await times(2, () => shop.cancel("o")))).toEqual({ ok: 1, replayed: 1 });
  expect(await shop.level("A")).toBe("10/10");
});

it("ends a hold whose payment never comes", async () => {
  const server = await openTestContext();
  const shop = await openTrader(server, { A: 10 });
  await shop.place("o", { A: 2 }, { holdSeconds: 1 });
  expect(await shop.level("A")).toBe("10/8");
  server.engine.startWorker();
  await expect.poll(() => shop.level("A")).toBe("10/10");
  expect(await shop.status("o")).toBe("expired");
  expect((await shop.ledger()).at(-1)).toMatchObject({ kind: "expire", actor: "system", available_change: 2 });
  await server.close();
});

it("refuses payment for a cancelled order", async () => {
  const shop = await openTrader(context, { A: 5 });
  await shop.place("o", { A: 2 });
  await shop.cancel("o");
  expect(codeOf(await shop.pay("o"))).toBe("order_cancelled");
  expect(await shop.level("A")).toBe("5/5");
});

it("gives back only the cancelled part of an order", async () => {
  const shop = await openTrader(context, { A: 100 });
  await shop.place("o", { A: 10 });
  expect((await shop.cancelPart("o", "c", { A: 3 })).order).toMatchObject({
    status: "held",
    lines: [{ cancelled: 3 }],
  });
  expect(await shop.level("A")).toBe("100/93");
});

it("takes only the shipped part of an order off the shelf", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("o", { A: 5 }, { paid: true });
  expect((await shop.ship("o", "s", { A: 2 })).order).toMatchObject({ status: "paid", lines: [{ shipped: 2 }] });
  expect(await shop.level("A")).toBe("8/5");
});

it("holds a buyer who tries five times at once to a limit of one", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.schedule({ id: "sale", sku: "A", quota: 10, perBuyerLimit: 1 });
  const tries = await times(5, (n) => shop.place(`o${n}`, { A: 1 }, { sale: "sale", buyer: "b" }));
  expect(tally(tries)).toEqual({ ok: 1, buyer_limit: 4 });
  expect(await shop.level("A")).toBe("10/9");
});

it("sells only what is really left after Redis comes back from an old snapshot", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("before", { A: 3 });
  const restore = await shop.snapshot();
  await shop.place("after", { A: 3 });
  await restore();
  expect(tally(await times(7, (n) => shop.place(`o${n}`, { A: 1 })))).toEqual({ ok: 4, insufficient_stock: 3 });
  expect(await shop.level("A")).toBe("10/0");
});
