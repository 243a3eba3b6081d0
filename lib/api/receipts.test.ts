import { afterAll, beforeAll, expect, it } from "vitest";
import { callWith, everyItem, openAuditedShop, startApi } from "../../test/api";
import { shopOf } from "../../test/shops";
import { tally, times } from "../../test/trader";
import type { RunningServer } from "../runtime/server";
import { createKey } from "../services/keys/create-key";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const A = (quantity, more = {}) => ({ sku: "A", quantity, ...more });
const B = (quantity, more = {}) => ({ sku: "B", quantity, ...more });

/** With the delivery `po` of these lines. */
async function openOrdered(lines, { stock = { A: 0, B: 0 }, source = { supplier: "Acme", to: "main" } } = {}) {
  const shop = await openAuditedShop(server, stock);
  const { call } = shop;
  expect((await call("POST /deliveries", { id: "po", ...source, lines })).status).toBe(201);
  const post =
    (path) =>
    async (id, lines?, more = {}) =>
      (await call(`POST /deliveries/po/${path}`, { id, lines, ...more })).body;
  return { ...shop, receive: post("receipts"), correct: post("receipts/box/corrections"), amend: post("amendments") };
}

it("corrects 100 typed for the 10 that came, once, and opens the order again", async () => {
  const { call, state, events, receive, correct } = await openOrdered([A(40, { unitCost: "4" })]);
  expect(await receive("box", [A(100)])).toMatchObject({ status: "closed", version: 2 });
  const corrected = {
    status: "open",
    version: 3,
    lines: [{ quantity: 40, received: 10 }],
    receipts: [{ id: "box", correctedAt: expect.any(String), lines: [A(10, { damaged: 0, unitCost: "4.0000" })] }],
  };
  expect(await correct("fix", [A(10)])).toMatchObject(corrected);
  expect(await correct("fix", [A(10)], { expectedVersion: 2 })).toMatchObject(corrected);
  expect(await correct("fix", [A(11)])).toMatchObject({ code: "id_reused" });
  expect(await correct("late", [A(11)], { expectedVersion: 2 })).toMatchObject({ expectedVersion: 2, version: 3 });
  expect(await receive("box", [A(100)])).toMatchObject(corrected);
  expect(await state()).toBe("10/10 +30");
  expect(await events("delivery.corrected")).toMatchObject([{ deliveryId: "po", receiptId: "box", lines: [A(10)] }]);

  expect(await correct("right-after-all", [A(40)])).toMatchObject({ status: "closed" });
  expect(await correct("never-came", [A(0)])).toMatchObject({ status: "open", receipts: [{ lines: [] }] });
  expect(await state()).toBe("0/0 +40");
  expect((await call("POST /deliveries/po/receipts/none/corrections", { id: "x", lines: [A(1)] })).body.what).toBe(
    "receipt",
  );
});

it("keeps a receipt's cost and damage unless told, and moves units to the SKU that really came", async () => {
  const { state, receive, correct } = await openOrdered([A(10, { unitCost: "4" }), B(10)]);
  await receive("box", [A(10, { damaged: 2, unitCost: "40" })]);
  expect((await correct("1", [A(9)])).receipts[0].lines).toEqual([A(9, { damaged: 2, unitCost: "40.0000" })]);
  expect((await correct("2", [A(9, { unitCost: "4" })])).receipts[0].lines).toEqual([
    A(9, { damaged: 2, unitCost: "4.0000" }),
  ]);
  await correct("3", [A(9, { damaged: 5 })]);
  expect(await state()).toBe("4/4 +1 main:4 set-aside:5");
  await correct("4", [A(0), B(9)]);
  expect([await state("A"), await state("B")]).toEqual(["0/0 +10", "9/9 +1"]);
  expect(await correct("5", [{ sku: "Nope", quantity: 1 }])).toMatchObject({
    lines: [{ sku: "Nope", code: "sku_not_found" }],
  });
});

it("refuses a correction that would leave orders short, and names them", async () => {
  const { call, state, receive, correct } = await openOrdered([A(40)]);
  await receive("box", [A(100)]);
  for (const id of ["old", "middle", "new"]) await call("POST /orders", { id, lines: [A(8)] });
  expect(await correct("fix", [A(10)])).toMatchObject({
    detail: expect.stringContaining("new, middle"),
    lines: [{ code: "below_pending", requested: 10, pending: 24, orders: ["new", "middle"] }],
  });
  await call("POST /moves", { id: "m", from: "main", to: "north", lines: [A(30)] });
  expect(await correct("fix", [A(24)])).toMatchObject({
    lines: [{ code: "location_short", requested: 76, units: 70 }],
  });
  expect(await state()).toBe("100/76 main:70 north:30");
  expect(await correct("fix", [A(30)])).toMatchObject({ status: "open" });
  expect(await state()).toBe("30/6 +10 north:30");
});

it("lets racing corrections each state the whole receipt, so that the last one stands", async () => {
  const { call, state, receive, correct } = await openOrdered([A(40)]);
  await receive("box", [A(30)]);
  await times(8, (n) => correct(`${n}`, [A(n + 1)]));
  const { version, receipts } = (await call("GET /deliveries/po")).body;
  const [{ quantity }] = receipts[0].lines;
  expect([version, await state()]).toEqual([10, `${quantity}/${quantity} +${40 - quantity}`]);
});

it("leaves an order that was closed by hand closed, and corrects a transfer within what was sent", async () => {
  const bought = await openOrdered([A(40)]);
  await bought.receive("box", [A(30)]);
  await bought.call("POST /deliveries/po/close");
  expect([(await bought.correct("fix", [A(20)])).status, await bought.state()]).toEqual(["closed", "20/20"]);

  const { call, state, receive, correct } = await openOrdered([A(6)], {
    stock: { A: 10 },
    source: { from: "main", to: "north" },
  });
  await receive("box");
  expect(await correct("1", [A(7)])).toMatchObject({ lines: [{ code: "exceeds_delivery", requested: 7, left: 6 }] });
  await correct("2", [A(6, { damaged: 1 })]);
  expect([(await correct("3", [A(4)])).status, await state()]).toEqual(["open", "7/7 +2 main:4 set-aside:1 north:3"]);
  await call("POST /deliveries/po/close", { missing: "lost" });
  expect(await correct("4", [A(5)])).toMatchObject({ code: "delivery_closed" });
});

it("takes the same box from only one of two people who saw the same order", async () => {
  const { call, state } = await openOrdered([A(10), B(1)]);
  const answers = await times(2, (n) =>
    call("POST /deliveries/po/receipts", { id: `${n}`, lines: [A(10)], expectedVersion: 1 }),
  );
  expect(tally(answers.map(({ status, body }) => ({ ok: status === 201, code: body.code })))).toEqual({
    ok: 1,
    stale_delivery: 1,
  });
  expect(await state()).toBe("10/10");
});

it("amends a purchase order's lines and date, and opens a closed one for a late extra", async () => {
  const { call, state, events, receive, amend } = await openOrdered([A(10, { unitCost: "4" })]);
  expect(await amend("1", [A(6), B(3)], { expectedAt: "2035-01-01" })).toMatchObject({
    expectedAt: "2035-01-01",
    lines: [A(6, { unitCost: "4.0000" }), B(3)],
  });
  expect([await state("A"), await state("B")]).toEqual(["0/0 +6", "0/0 +3"]);
  expect(await amend("2", [A(7)], { expectedVersion: 1 })).toMatchObject({ code: "stale_delivery", version: 2 });
  await receive("box", [A(8)]);
  expect(await amend("2", [B(3)])).toMatchObject({
    lines: [{ sku: "A", code: "below_received", requested: 0, received: 8 }],
  });
  expect(await amend("2", [A(6)])).toMatchObject({ status: "closed", lines: [{ received: 8 }] });
  expect(await amend("3", undefined, { expectedAt: null })).toMatchObject({ status: "closed", expectedAt: null });
  expect(await amend("4", [A(9)])).toMatchObject({ status: "open" });
  expect(await amend("1", [A(6), B(3)], { expectedAt: "2035-01-01" })).toMatchObject({ lines: [A(9)] });
  expect([await state("A"), await state("B")]).toEqual(["8/8 +1", "0/0"]);
  expect((await events("delivery.amended", "delivery.closed")).map(({ type }) => type.slice(9))).toEqual([
    "amended",
    "amended",
    "closed",
    "amended",
    "amended",
  ]);
  expect((await call("GET /skus/B")).body.supplier).toBe("Acme");
});

it("keeps a reopened order's location in use, and changes only the date of a transfer", async () => {
  const { call, receive, amend } = await openOrdered([A(1)], { source: { supplier: "Acme", to: "north" } });
  await receive("box");
  await call("POST /moves", { id: "m", from: "north", to: "main", lines: [A(1)] });
  await amend("1", [A(2)]);
  expect((await call("DELETE /locations/north")).body.code).toBe("location_in_use");
  await amend("2", [A(1)]);
  await call("DELETE /locations/north");
  expect(await amend("3", [A(2)])).toMatchObject({ code: "location_not_found" });

  const transfer = await openOrdered([A(6)], { stock: { A: 10 }, source: { from: "main", to: "north" } });
  expect(await transfer.amend("1", [A(5)])).toMatchObject({ issues: [{ path: "lines" }] });
  expect(await transfer.amend("1", undefined, { expectedAt: "2035-01-01" })).toMatchObject({ status: "open" });
});

it("takes free goods of a SKU that is also paid for, whichever come first", async () => {
  const lines = [A(10, { unitCost: "6" }), A(2, { unitCost: "0" })];
  const [paid, free] = [(units) => A(units, { unitCost: "6.0000" }), (units) => A(units, { unitCost: "0.0000" })];
  const together = await openOrdered(lines);
  expect(await together.state()).toBe("0/0 +12");
  expect((await together.receive("box", [A(12)])).receipts).toMatchObject([{ lines: [paid(10), free(2)] }]);
  expect((await together.correct("fix", [A(11)])).lines).toMatchObject([{ received: 10 }, { received: 1 }]);

  const apart = await openOrdered(lines);
  await apart.receive("box", [free(2)]);
  expect(await apart.receive("rest")).toMatchObject({ status: "closed", receipts: [{}, { lines: [paid(10)] }] });
  expect(await apart.amend("twice", [paid(1), paid(2)])).toMatchObject({ code: "invalid_request" });
});

it("gives a SKU its order's supplier only if it has none", async () => {
  const { call } = await openOrdered([A(1)]);
  await call("POST /deliveries", { id: "other", to: "main", supplier: "Kiln", lines: [A(1), B(1)] });
  expect((await call("GET /skus")).body.items.map(({ supplier }) => supplier)).toEqual(["Acme", "Kiln"]);
});

it("shows what was paid only to a read-write key", async () => {
  const { shopId, receive } = await openOrdered([A(10, { unitCost: "7.77" })]);
  await receive("box");
  const { apiKey } = await createKey(
    server.context,
    { shop: await shopOf(server.context, shopId) },
    { name: "r", access: "read" },
  );
  for (const path of ["", "/po", "/po/receipts/box"]) {
    const text = JSON.stringify((await callWith(server.url, apiKey)(`GET /deliveries${path}`)).body);
    expect([text.includes('"damaged"'), text.includes("7.77")]).toEqual([true, false]);
  }
});

it("bounds an answer with very many received lines, and gives an early receipt by itself", async () => {
  const codes = Array.from({ length: 1_000 }, (_, n) => `${"LONG-".repeat(20)}${n}`);
  const stock = Object.fromEntries(codes.map((code) => [code, 0]));
  const lines = (quantity) => codes.map((sku) => ({ sku, quantity }));
  const { call, receive, correct } = await openOrdered(lines(100), { stock });
  await call("POST /deliveries", { id: "later", to: "main", supplier: "Acme", lines: lines(1).slice(0, 1) });
  for (const id of ["box", "2", "3", "4", "5", "6"]) await receive(id, lines(1));
  const { receipts } = await correct("fix", [{ sku: codes[0], quantity: 2 }]);
  expect([receipts.length, receipts[0].lines, receipts.at(-1).lines.length]).toEqual([6, undefined, 1_000]);
  expect((await call("GET /deliveries/po/receipts/box")).body.lines.at(-1)).toMatchObject({
    sku: codes[0],
    quantity: 2,
  });
  expect((await everyItem(call, "/deliveries?limit=10")).map(({ id }) => id)).toEqual(["later", "po"]);
});
