import { afterAll, beforeAll, expect, it } from "vitest";
import { openAuditedShop, startApi } from "../../test/api";
import { linesOf } from "../../test/trader";
import type { RunningServer } from "../runtime/server";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const parts = linesOf({ BEAN: 2, MUG: 1 });

it("makes a bundle, leaves it out of its product's totals, and names each refusal", async () => {
  const { call } = await openAuditedShop(server, { BEAN: 7, MUG: 5, BOX: 0 });
  const { body: box } = await call("PATCH /skus/BOX", { parts });
  expect(box).toMatchObject({ parts, actual: 3, available: 3, mysql: { available: 3 } });
  expect((await call(`GET /products/${box.productId}`)).body).toMatchObject({ actual: 12, available: 12 });

  const refused = async (request, body?) => {
    const { status, body: problem } = await call(request, body);
    return `${status} ${problem.code}: ${problem.detail}`;
  };
  expect(await refused("POST /stock-changes", { id: "c", changes: [{ sku: "BOX", by: 1 }] })).toMatch(
    /^409 sku_is_bundle: BOX/,
  );
  expect(await refused("DELETE /skus/MUG")).toMatch(/^409 sku_is_part: MUG is a part of BOX\./);
  expect(await refused("PATCH /skus/BOX", { parts: [] })).toMatch(/^400 .*empty/);
  expect(await refused("PATCH /skus/BOX", { parts: [...parts, { sku: "mug", quantity: 1 }] })).toMatch(/^400 .*twice/);
  expect(await refused("PATCH /skus/BOX", { parts: linesOf({ MUG: 0 }) })).toMatch(/^400 /);
  const tooMany = Array.from({ length: 51 }, (_, at) => ({ sku: `P${at}`, quantity: 1 }));
  expect(await refused("PATCH /skus/BOX", { parts: tooMany })).toMatch(/^400 .*at most 50/);
  expect(await refused("PATCH /skus/MUG", { preorder: { limit: "all" } })).toMatch(/^400 .*incoming/);
  const most = linesOf({ BOX: 1_000_000_000 });
  expect(await refused("POST /orders", { id: "o", lines: most })).toMatch(/^409 insufficient_stock: BEAN/);
  expect((await call("PATCH /skus/BOX", { parts: null })).body).toMatchObject({ parts: null, available: 0 });
});

it("sets a SKU's parts with its other fields, or none of them", async () => {
  const { call } = await openAuditedShop(server, { BEAN: 7, MUG: 5, BOX: 0 });
  expect((await call("PATCH /skus/BOX", { parts, code: "MUG", name: "Gift" })).body.code).toBe("sku_exists");
  expect((await call("PATCH /skus/BOX", { parts: linesOf({ TEA: 1 }), code: "GIFT" })).body.code).toBe("sku_not_found");
  expect((await call("GET /skus/BOX")).body).toMatchObject({ code: "BOX", name: "", parts: null });
  const all = { parts, code: "GIFT", name: "Gift" };
  for (let time = 0; time < 2; time++) expect((await call("PATCH /skus/BOX", all)).body).toMatchObject(all);
});

it("takes a pre-order from purchase order to parcel, and tells the feed", async () => {
  const { call } = await openAuditedShop(server, { A: 2 });
  await call("POST /deliveries", {
    id: "po",
    supplier: "Kiln",
    to: "main",
    expectedAt: "2030-01-31",
    lines: linesOf({ A: 5 }),
  });
  expect((await call("PATCH /skus/A", { preorder: { limit: "incoming" } })).body).toMatchObject({
    preorder: { limit: "incoming" },
    waiting: 0,
    preorderable: 5,
    expectedAt: "2030-01-31",
  });
  const { nextCursor } = (await call("GET /events?after=now")).body;
  const order = { id: "X", lines: linesOf({ A: 4 }), paid: true, preorder: true };
  expect((await call("POST /orders", order)).body.lines).toMatchObject([{ waiting: 2 }]);
  expect((await call("POST /orders/X/shipments", { id: "s" })).body).toMatchObject({
    status: 409,
    code: "order_waiting",
  });
  expect((await call("POST /deliveries/po/receipts", { id: "box" })).body).toMatchObject({
    status: "closed",
    ordersReady: 1,
  });
  expect((await call("POST /orders/X/shipments", { id: "s" })).body.lines).toMatchObject([{ shipped: 4, waiting: 0 }]);

  const { items } = (await call(`GET /events?after=${nextCursor}&type=stock.changed&type=order.filled`)).body;
  expect(items).toMatchObject([
    { kind: "reserve", actual: 2, available: 0, waiting: 2 },
    { kind: "receive", actual: 7, available: 3, waiting: 0 },
    { type: "order.filled", orderId: "X", lines: linesOf({ A: 2 }) },
    { kind: "ship", actual: 3, available: 3 },
  ]);
});
