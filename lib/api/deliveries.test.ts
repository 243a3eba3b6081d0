import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, it } from "vitest";
import { callWith, openApiShop, startApi } from "../../test/api";
import { shopOf } from "../../test/shops";
import { suppliers } from "../db/schema/suppliers";
import type { RunningServer } from "../runtime/server";
import { createKey } from "../services/keys/create-key";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const line = (quantity, more = {}) => [{ sku: "A", quantity, ...more }];
const purchase = (id, lines) => ({ id, to: "main", supplier: "Acme", lines });
const transfer = (id, lines) => ({ id, from: "main", to: "north", lines });

/** 10 of A at 2.00, and a second location. */
async function openShop() {
  const shop = await openApiShop(server, { A: 10 });
  const { call } = shop;
  await call("POST /locations", { id: "north", name: "North" });
  expect((await call("PATCH /skus/A", { unitCost: "2.00" })).status).toBe(200);
  async function state() {
    const [{ body: sku }, { body: value }] = [await call("GET /skus/A"), await call("GET /valuation")];
    return `${sku.actual}/${sku.available} +${sku.incoming} at ${sku.unitCost} = ${value.total}`;
  }
  const refusal = async (request, body) => (await call(request, body)).body.code;
  const valueAt = async (at, more = "") => (await call(`GET /valuation?at=${encodeURIComponent(at)}${more}`)).body;
  return { ...shop, state, refusal, valueAt };
}

/** An instant with no write in its own millisecond. */
async function moment() {
  await sleep(3);
  const at = new Date().toISOString();
  await sleep(3);
  return at;
}

it("orders, receives once, averages the cost and keeps every past value", async () => {
  const start = await moment();
  const { call, state, valueAt } = await openShop();
  const order = purchase("po", line(40, { unitCost: "4.00" }));
  expect(await call("POST /deliveries", order)).toMatchObject({
    status: 201,
    body: { id: "po", status: "open", supplier: "Acme", lines: [{ sku: "A", quantity: 40, received: 0 }] },
  });
  expect((await call("POST /deliveries", order)).status).toBe(200);
  expect(await state()).toBe("10/10 +40 at 2.0000 = 20.0000");

  const beforeReceipt = await moment();
  const receive = () => call("POST /deliveries/po/receipts", { id: "box", lines: line(30) });
  expect((await Promise.all([receive(), receive()])).map(({ status }) => status).sort()).toEqual([200, 201]);
  expect(await state()).toBe("40/40 +10 at 3.5000 = 140.0000");

  const beforeShipping = await moment();
  await call("POST /orders", { id: "o", lines: line(20), paid: true });
  await call("POST /orders/o/shipments", { id: "parcel" });
  for (const _ of [1, 2]) {
    expect(await call("POST /deliveries/po/close")).toMatchObject({ status: 200, body: { status: "closed" } });
  }
  expect(await state()).toBe("20/20 +0 at 3.5000 = 70.0000");
  expect(await valueAt(beforeReceipt)).toMatchObject({
    currency: "USD",
    total: "20.0000",
    items: [{ sku: "A", units: 10, unitCost: "2.0000", value: "20.0000" }],
  });
  expect((await valueAt(beforeShipping)).total).toBe("140.0000");
  expect(await valueAt(start)).toMatchObject({ total: "0.0000", items: [] });
  expect((await valueAt("2999-01-01T00:00:00+08:00")).total).toBe("70.0000");
  expect((await call("GET /audit")).body.ok).toBe(true);
});

it("takes what a supplier sends over, and puts damaged units aside", async () => {
  const { call, state } = await openShop();
  await call("POST /deliveries", purchase("po", line(5)));
  const { body } = await call("POST /deliveries/po/receipts", { id: "box", lines: line(6, { damaged: 2 }) });
  expect(body).toMatchObject({ status: "closed", lines: [{ quantity: 5, received: 6 }] });
  expect(await state()).toBe("14/14 +0 at 2.0000 = 32.0000");
  expect((await call("GET /valuation?location=set-aside")).body).toMatchObject({ units: 2, total: "4.0000" });
});

it("accounts for every unit of a transfer, and values those on the road", async () => {
  const { call, state, refusal, valueAt } = await openShop();
  await call("POST /deliveries", transfer("t", line(4)));
  expect(await state()).toBe("6/6 +4 at 2.0000 = 20.0000");
  const onTheRoad = await moment();
  expect(await refusal("POST /deliveries/t/receipts", { id: "r", lines: line(5) })).toBe("exceeds_delivery");
  await call("POST /deliveries/t/receipts", { id: "r", lines: line(3) });
  expect(await refusal("POST /deliveries/t/close", {})).toBe("invalid_request");
  expect((await call("POST /deliveries/t/close", { missing: "lost" })).body.missing).toBe("lost");
  expect(await state()).toBe("9/9 +0 at 2.0000 = 18.0000");
  expect((await call("GET /skus/A/ledger")).body.items[0]).toMatchObject({ kind: "lose", quantity: 1, reason: "lost" });
  expect(await refusal("POST /deliveries/t/close", { missing: "back" })).toBe("delivery_closed");
  expect(await refusal("POST /deliveries/t/receipts", { id: "late" })).toBe("delivery_closed");

  await call("POST /deliveries", transfer("u", line(2)));
  await call("POST /deliveries/u/close", { missing: "back" });
  await call("POST /moves", { id: "m", from: "north", to: "main", lines: line(3) });
  expect(await state()).toBe("9/9 +0 at 2.0000 = 18.0000");
  expect((await valueAt(onTheRoad)).items[0].levels).toEqual([
    { location: "main", units: 6, value: "12.0000" },
    { location: "~transit", units: 4, value: "8.0000" },
  ]);
  expect((await call("GET /audit")).body.ok).toBe(true);
});

it("names what is wrong with a delivery, and moves nothing", async () => {
  const { call, state, refusal, shopId } = await openShop();
  await call("POST /orders", { id: "o", lines: line(8) });
  const cases = [
    [transfer("t", line(4)), "below_pending"],
    [transfer("t", line(11)), "location_short"],
    [{ ...transfer("t", line(1)), to: "main" }, "invalid_request"],
    [{ ...purchase("p", line(1)), to: "south" }, "location_not_found"],
    [{ ...purchase("p", line(1)), from: "north" }, "invalid_request"],
    [purchase("p", [...line(1), { sku: "B", quantity: 1 }]), "sku_not_found"],
    ...["-1", "1,250", "1.23456", 4].map((unitCost) => [purchase("p", line(1, { unitCost })), "invalid_request"]),
  ];
  for (const [body, code] of cases) expect([body, await refusal("POST /deliveries", body)]).toEqual([body, code]);
  expect(await refusal("GET /deliveries/p")).toBe("delivery_not_found");
  expect(await refusal("POST /deliveries/p/receipts", { id: "r" })).toBe("delivery_not_found");
  expect(await refusal("GET /valuation?at=2030-01-31")).toBe("invalid_request");
  expect(await refusal("GET /valuation?location=south")).toBe("location_not_found");
  expect(await state()).toBe("10/2 +0 at 2.0000 = 20.0000");

  const db = server.context.dbOf(await shopOf(server.context, shopId));
  const made = () => db.select({ name: suppliers.name }).from(suppliers).where(eq(suppliers.shopId, +shopId));
  expect(await made()).toEqual([]);
  await call("POST /deliveries", purchase("p", line(1)));
  await call("POST /deliveries", { ...purchase("q", line(1)), supplier: "ACME" });
  expect(await made()).toEqual([{ name: "Acme" }]);
  expect(await refusal("POST /deliveries", purchase("p", line(2)))).toBe("id_reused");
  expect(await refusal("DELETE /skus/A")).toBe("sku_incoming");
});

it("lists a shop's own deliveries by status and SKU, a page at a time", async () => {
  const { call } = await openApiShop(server, { A: 1, 'É"A': 1 });
  for (const [id, sku] of Object.entries({ p: "A", q: 'É"A', r: "A" })) {
    await call("POST /deliveries", { ...purchase(id, [{ sku, quantity: 1 }]), note: '"sku":"a"' });
  }
  await call("POST /deliveries/p/receipts", { id: "all" });
  const ids = async (query) => (await call(`GET /deliveries?${query}`)).body.items.map(({ id }) => id).join("");
  const { nextCursor } = (await call("GET /deliveries?limit=2")).body;
  const queries = ["", "status=open", "sku=a", `sku=${encodeURIComponent('é"a')}`, `cursor=${nextCursor}`];
  expect(await Promise.all(queries.map(ids))).toEqual(["rqp", "rq", "rp", "q", "p"]);
  expect((await call("GET /deliveries/q")).body.lines).toEqual([{ sku: 'É"A', quantity: 1, received: 0 }]);
  expect((await (await openApiShop(server)).call("GET /deliveries/q")).status).toBe(404);
});

it("values exactly, counts SKUs without a cost apart, and keeps one moment through its pages", async () => {
  const { call } = await openApiShop(server, { A: 999_999_999, B: 3, C: 7, D: 0 });
  const uncosted = await moment();
  await call("PATCH /skus/A", { unitCost: "9999999999.9999" });
  await call("PATCH /skus/C", { unitCost: "0.1" });
  const { body: first } = await call("GET /valuation?limit=2");
  expect(first).toMatchObject({ total: "9999999989999900000.7001", skusWithoutCost: 1 });
  expect(first.items[1]).toMatchObject({ sku: "B", units: 3, unitCost: null, value: null });

  await call("POST /stock-changes", { id: "s", changes: [{ sku: "C", by: 5 }] });
  const { body: second } = await call(`GET /valuation?limit=2&cursor=${first.nextCursor}`);
  expect(second).toMatchObject({ total: first.total, items: [{ sku: "C", value: "0.7000" }], nextCursor: null });
  expect((await call(`GET /valuation?at=${uncosted}`)).body).toMatchObject({ total: "0.0000", skusWithoutCost: 3 });
});

it.each(["read", "orders"])("shows a %s key no cost and no supplier", async (access) => {
  const { call, shopId } = await openShop();
  await call("POST /deliveries", { ...purchase("po", line(5, { unitCost: "7.77" })), note: "7.77 from Acme" });
  await call("POST /deliveries/po/receipts", { id: "box", lines: line(1) });
  const caller = { shop: await shopOf(server.context, shopId), actor: "cli" };
  const { apiKey } = await createKey(server.context, caller, { name: "Storefront", access });
  const storefront = callWith(server.url, apiKey);
  async function expectNoSecret(path) {
    const { status, body } = await storefront(`GET ${path}`);
    expect([status, JSON.stringify(body)]).toEqual([200, expect.not.stringMatching(/Acme|"7\.77|cost|supplier/i)]);
  }
  for (const path of ["/deliveries", "/deliveries/po", "/events", "/skus/A/ledger", "/skus", "/skus/A", "/products"]) {
    await expectNoSecret(path);
  }
  // The audit says what a lost row should hold.
  await server.context.dbOf(caller.shop).$client.query("DELETE FROM deliveries WHERE shop_id = ?", [shopId]);
  expect(JSON.stringify((await call("GET /audit")).body.corrections)).toContain("Acme");
  await expectNoSecret("/audit");
  for (const request of ["GET /valuation", "POST /deliveries/po/close"]) {
    expect((await storefront(request)).status).toBe(403);
  }
});
