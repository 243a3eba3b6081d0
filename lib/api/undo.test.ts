import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openAuditedShop, startApi } from "../../test/api";
import { times } from "../../test/trader";
import type { RunningServer } from "../runtime/server";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const A = (quantity, more = {}) => [{ sku: "A", quantity, ...more }];

async function openShop(stock: Record<string, number> = { A: 10 }) {
  const shop = await openAuditedShop(server, stock);
  const post = async (path, body?) => (await shop.call(`POST ${path}`, body)).body;
  const history = async (code = "A") => (await shop.call(`GET /skus/${code}/ledger`)).body.items;
  async function sell(id, units) {
    await post("/orders", { id, lines: A(units), paid: true });
    await post(`/orders/${id}/shipments`, { id: "parcel" });
  }
  /** The path that undoes the SKU's latest step. */
  const latest = async (code = "A") => `/steps/${(await history(code))[0].step}/undo`;
  return { ...shop, post, history, sell, latest };
}

it("undoes a shipment once, and puts its units back where they were", async () => {
  const { post, state, events } = await openShop();
  await post("/moves", { id: "m", from: "main", to: "north", lines: A(8) });
  await post("/orders", { id: "o", lines: A(3), paid: true });
  await post("/orders/o/shipments", { id: "parcel" });
  const undone = { status: "paid", version: 4, shipments: [], lines: [{ shipped: 0 }] };
  expect(await times(4, () => post("/orders/o/shipments/parcel/undo"))).toMatchObject(Array(4).fill(undone));
  expect(await post("/orders/o/shipments/parcel/undo")).toMatchObject(undone);
  expect(await post("/orders/o/shipments", { id: "parcel" })).toMatchObject(undone);
  expect(await state()).toBe("10/7 main:2 north:8");
  expect(await events("order.shipment_undone")).toMatchObject([{ orderId: "o", reference: "parcel", lines: A(3) }]);
  expect(await post("/orders/o/shipments/other/undo")).toMatchObject({ code: "not_found", what: "shipment" });
  expect(await post("/orders/o/shipments", { id: "again" })).toMatchObject({ status: "shipped" });
});

it("refuses to undo a shipment until its return is undone", async () => {
  const { post, state, sell } = await openShop();
  await sell("o", 3);
  await post("/orders/o/returns", { id: "back", lines: A(1) });
  expect(await post("/orders/o/shipments/parcel/undo")).toMatchObject({
    lines: [{ code: "shipment_returned", returned: 1 }],
  });
  expect(await post("/orders/o/returns/parcel/undo")).toMatchObject({ code: "not_found", what: "return" });
  for (const _ of [1, 2]) expect((await post("/orders/o/returns/back/undo")).lines).toMatchObject([{ returned: 0 }]);
  expect(await state()).toBe("7/7");
  expect((await post("/orders/o/shipments/parcel/undo")).status).toBe("paid");
  expect((await post("/orders/o/cancel")).status).toBe("cancelled");
  expect(await state()).toBe("10/10");
});

it("undoes one of two shipments, to main if its location is gone, and not for an archived SKU", async () => {
  const { call, post, state } = await openShop({ A: 3 });
  await post("/moves", { id: "m", from: "main", to: "north", lines: A(1) });
  await post("/orders", { id: "o", lines: A(3), paid: true });
  await post("/orders/o/shipments", { id: "1", lines: A(1, { location: "north" }) });
  await post("/orders/o/shipments", { id: "2" });
  await call("DELETE /locations/north");
  expect((await post("/orders/o/shipments/1/undo")).shipments).toMatchObject([{ id: "2" }]);
  expect(await state()).toBe("1/0");
  await post("/orders/o/cancel");
  await call("DELETE /skus/A");
  expect(await post("/orders/o/shipments/2/undo")).toMatchObject({ code: "sku_not_found" });
});

it("undoes a return that was set aside or not restocked", async () => {
  const { post, state, sell } = await openShop();
  await sell("o", 3);
  await post("/orders/o/returns", {
    id: "r",
    lines: [...A(1, { restock: false }), ...A(2, { location: "set-aside" })],
  });
  expect((await post("/orders/o/returns/r/undo")).lines).toMatchObject([{ shipped: 3, returned: 0 }]);
  expect(await state()).toBe("7/7");
});

it("names the orders that undoing a return would leave short, and goes as far as it can", async () => {
  const { post, state, sell } = await openShop({ A: 3 });
  await sell("o", 3);
  await post("/orders/o/returns", { id: "r", lines: A(3) });
  await post("/orders", { id: "next", lines: A(2) });
  expect(await post("/orders/o/returns/r/undo")).toMatchObject({
    lines: [{ code: "below_pending", orders: ["next"] }],
  });
  expect((await post("/orders/o/returns/r/undo", { partly: true })).lines).toMatchObject([{ returned: 2 }]);
  expect(await post("/orders/o/returns/r/undo", { partly: true })).toMatchObject({ code: "below_pending" });
  await post("/orders/next/cancel");
  expect((await post("/orders/o/returns/r/undo")).lines).toMatchObject([{ returned: 0 }]);
  expect(await state()).toBe("0/0");
});

it("undoes a count by its difference, once, and only what is a count, a move or an import", async () => {
  const { call, post, state, sell, latest, history, events } = await openShop();
  await post("/stock-changes", {
    id: "count",
    reason: "count",
    changes: [{ sku: "A", actual: 4, expectedActual: 10 }],
  });
  const undo = await latest();
  await sell("o", 3);
  const preview = {
    what: "change",
    units: 6,
    possible: 6,
    lineCount: 1,
    lines: [{ sku: "A", to: "main", units: 6, possible: 6 }],
  };
  expect((await call(`GET ${undo}`)).body).toEqual(preview);
  expect(await post(await latest())).toMatchObject({ code: "not_found", what: "change" });
  expect((await times(4, () => post(undo))).map(({ units }) => units).sort()).toEqual([0, 0, 0, 6]);
  expect(await state()).toBe("7/7");
  expect((await history())[0]).toMatchObject({ kind: "undo", reason: "count", mends: true, actualChange: 6 });
  expect((await history()).filter(({ undone }) => undone)).toMatchObject([{ kind: "set" }]);
  expect(await post(await latest())).toMatchObject({ code: "not_found" });
  expect(await events("stock.undone")).toMatchObject([{ undone: "count" }]);
});

it("undoes a move without taking its units off sale, and in part where some have gone", async () => {
  const { post, state, latest, events } = await openShop({ A: 10, B: 4 });
  await post("/moves", { id: "m", from: "main", to: "north", lines: [...A(10), { sku: "B", quantity: 4 }] });
  const undo = await latest();
  await post("/stock-changes", { id: "lost", changes: [{ sku: "B", by: -3, location: "north" }] });
  expect(await post(undo)).toMatchObject({ lines: [{ sku: "B", code: "location_short", requested: 4, units: 1 }] });
  expect(await state()).toBe("10/10 north:10");
  const found = await latest("B");
  expect(await post(undo, { partly: true })).toMatchObject({ units: 11, left: 3 });
  await post(found);
  expect(await post(undo)).toMatchObject({ units: 3, left: 0 });
  expect([await state("A"), await state("B"), await events("stock.out")]).toEqual(["10/10", "4/4", []]);
});

it("undoes an import that added 20 after 5 have shipped, unless that is below pending", async () => {
  const { call, post, state, sell, latest } = await openShop({ A: 10 });
  const send = (id) => post(`/imports?apply=true&location=main&mode=add&id=${id}`, "sku,qty\nA,20");
  await send("first");
  const undo = await latest();
  await sell("o", 5);
  await post("/orders", { id: "waiting", lines: A(7) });
  const problem = { code: "below_pending", requested: 5, pending: 7, orders: ["waiting"] };
  expect((await call(`GET ${undo}`)).body).toMatchObject({
    what: "import",
    units: 20,
    possible: 18,
    lines: [{ problem }],
  });
  expect(await post(undo)).toMatchObject({ lines: [problem] });
  expect(await post(undo, { partly: true })).toMatchObject({ units: 18, left: 2 });
  expect(await state()).toBe("7/0");
  await post("/orders/waiting/cancel");
  await post(undo);
  expect(await state()).toBe("5/5");
  expect([(await send("second")).warnings, await state()]).toEqual([[], "25/25"]);
});

it("books a delivery note at what it cost, and takes just that back with its undo", async () => {
  const { call, post, latest } = await openShop({ A: 10, B: 50_000 });
  await call("PATCH /skus/A", { unitCost: "2" });
  await call("PATCH /skus/B", { unitCost: "0.05" });
  const from = new Date(Date.now() + 5).toISOString();
  await sleep(10);
  const note = "sku,location,qty,cost\nA,Main,7,6\nA,North,3,6\nA,North,2,0\nB,Main,100,0.07\nNEW,Main,3,1.5";
  expect((await post("/imports?apply=true&mode=add&addRepeats=true&id=note", note)).applied).toBe(true);
  const figures = async () => {
    const { totals } = (await call(`GET /valuation/movements?from=${from}&to=2090-01-01T00:00:00Z`)).body;
    return ["received", "revalued", "closing"].map((name) => Number(totals[name].value));
  };
  expect(await figures()).toEqual([71.5, 0, 2_591.5]);
  await post(await latest());
  expect([await figures(), (await call("GET /skus/A")).body.unitCost]).toEqual([[0, 0, 2_520], "2.0000"]);
});

it("books the first units of a file's new SKUs at their cost, and takes just that back with its undo", async () => {
  const { call, post, latest } = await openShop({});
  const file = "sku,location,qty,cost\nA,Main,7,6\nA,North,3,6\nB,North,2,0.5\nC,Main,0,9\nD,Main,4,";
  expect((await post("/imports?apply=true", file)).applied).toBe(true);
  const figures = async () => {
    const { totals } = (await call("GET /valuation/movements?from=2020-01-01T00:00:00Z&to=2090-01-01T00:00:00Z")).body;
    return ["found", "revalued", "closing"].map((name) => Number(totals[name].value));
  };
  expect(await figures()).toEqual([61, 0, 61]);
  expect((await call("GET /skus")).body.items.map(({ unitCost }) => unitCost)).toEqual([
    "6.0000",
    "0.5000",
    "9.0000",
    null,
  ]);
  await post(await latest());
  expect(await figures()).toEqual([0, 0, 0]);
});

it("puts back the costs that an import replaced, once, unless they have changed since", async () => {
  const { call, post, latest } = await openShop({ A: 10, B: 10, C: 10, D: 10, E: 10 });
  for (const code of "ABDE") await call(`PATCH /skus/${code}`, { unitCost: "2" });
  await post("/imports?apply=true&location=main", "sku,qty,cost\nA,30,200\nB,10,200\nC,10,200\nD,10,200\nE,10,200");
  const undo = await latest();
  await call("PATCH /skus/D", { unitCost: "3" });
  await post("/imports?apply=true&mode=add&location=main", "sku,qty,cost\nE,10,100");
  const costs = async () => (await call("GET /skus")).body.items.map(({ unitCost }) => unitCost && Number(unitCost));
  await post(undo);
  expect(await costs()).toEqual([2, 2, null, 3, 150]);
  await call("PATCH /skus/A", { unitCost: "200" });
  await post(undo);
  expect(await costs()).toEqual([200, 2, null, 3, 150]);
});

it("takes the same file anew once its import has been undone", async () => {
  const { post, state, latest } = await openShop({ A: 10 });
  for (const _ of [1, 2]) {
    expect([(await post("/imports?apply=true&location=main", "sku,qty\nA,3")).replayed, await state()]).toEqual([
      false,
      "3/3",
    ]);
    await post(await latest());
    expect(await state()).toBe("10/10");
  }
});

it("undoes all the steps of a long import from any row, archives what it made, and keeps its id used", async () => {
  const { call, post, state, latest } = await openShop({ A: 10 });
  const rows = Array.from({ length: 2_500 }, (_, n) => `NEW-${n},Main,${n % 7}`);
  const file = ["sku,location,qty", "A,Main,3", "A,North,9", ...rows, "NEW-1,North,2"].join("\n");
  expect((await post("/imports?apply=true&id=night", file)).applied).toBe(true);
  const undo = await latest("NEW-2400");
  await post("/stock-changes", { id: "more", changes: [{ sku: "NEW-8", by: 5 }] });
  expect(await post(undo, { archive: true })).toMatchObject({ left: 0, archived: 2_499 });
  expect((await call("GET /skus")).body.items.map(({ code }) => code)).toEqual(["A", "NEW-8"]);
  expect([await state(), await state("NEW-8")]).toEqual(["10/10", "5/5"]);
  expect([(await post("/imports?apply=true&id=night", file)).replayed, await state()]).toEqual([true, "10/10"]);
});
