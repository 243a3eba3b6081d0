import { afterAll, beforeAll, expect, it } from "vitest";
import { callWith, everyItem, openApiShop, startApi } from "../../test/api";
import { shopOf } from "../../test/shops";
import type { RunningServer } from "../runtime/server";
import { createKey } from "../services/keys/create-key";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

it("pages a period's movements, and names a wrong period", async () => {
  const { call } = await openApiShop(server, { A: 10, B: 4 });
  await call("PATCH /skus/A", { unitCost: "2" });
  await call("POST /stock-changes", { id: "off", reason: "damaged", changes: [{ sku: "A", by: -3 }] });
  const lost = { units: 3, value: "6.0000" };
  expect(await everyItem(call, "/valuation/movements?limit=1&from=2020-01-01T00:00:00Z")).toMatchObject([
    { sku: "A", lost, lostByReason: [{ reason: "damaged", ...lost }], closing: { units: 7, value: "14.0000" } },
    { sku: "B", found: { units: 4, value: null }, closing: { units: 4, value: null } },
  ]);
  expect((await call("GET /valuation/movements")).body).toMatchObject({
    currency: "USD",
    skusWithoutCost: 1,
    totals: { closing: { units: 11, value: "14.0000" } },
  });
  for (const query of ["from=June", "from=2030-02-01T00:00:00Z&to=2030-01-01T00:00:00Z"])
    expect((await call(`GET /valuation/movements?${query}`)).body.code).toBe("invalid_request");
});

it("tells only a read-write key what an audit found of a worth", async () => {
  const { call, shopId } = await openApiShop(server, { A: 10 });
  const shop = await shopOf(server.context, Number(shopId));
  await call("PATCH /skus/A", { unitCost: "2" });
  await server.context.dbOf(shop).execute(`UPDATE skus SET worth = 7, unit_cost = 7 WHERE shop_id = ${shop.id}`);
  const { apiKey } = await createKey(server.context, { shop }, { name: "Reader", access: "read" });
  expect((await callWith(server.url, apiKey)("GET /audit")).body).toMatchObject({ ok: false, corrections: [] });
  expect((await call("GET /audit")).body.corrections).toMatchObject([
    { field: "worth", found: "7.0000", right: "20.0000" },
    { field: "unit cost", right: "2.0000" },
  ]);
});
