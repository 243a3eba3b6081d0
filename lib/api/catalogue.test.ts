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

const codesOf = ({ body }) => body.items.map(({ code }) => code);
const numbered = (prefix, length) => Array.from({ length }, (_, index) => ({ code: `${prefix}${index}`, actual: 1 }));

it("gives a page of SKUs by code, with their sales and those that are missing", async () => {
  const { call } = await openApiShop(server, { A: 5, "b,1": 3, GONE: 0 });
  await call("DELETE /skus/GONE");
  const window = { sku: "A", quota: 2, startsAt: "2020-01-01T00:00:00Z", endsAt: "2100-01-01T00:00:00Z" };
  for (const id of ["open", "over"]) await call("POST /sales", { id, ...window });
  await call("POST /sales/over/end");
  await call("POST /orders", { id: "o", lines: [{ sku: "A", quantity: 2 }] });

  expect((await call("GET /skus?code=B,1&code=nope&code=a&code=A&code=GONE")).body).toMatchObject({
    items: [
      { code: "b,1", sales: [] },
      { code: "A", available: 3, sales: ["open"], levels: [{ location: "main", units: 5, bin: null }] },
    ],
    missing: ["nope", "GONE"],
    nextCursor: null,
  });
  const longest = (count) => numbered("x".repeat(125), count).map(({ code }) => `code=${code}`);
  expect((await call(`GET /skus?${longest(250).join("&")}`)).body.missing).toHaveLength(250);
  for (const query of [longest(251).join("&"), "code=", "barcode=", "code=A&q=a", "code=A&barcode=1"])
    expect((await call(`GET /skus?${query}`)).body.code).toBe("invalid_request");
});

it("edits a SKU, finds it by barcode and bin, and keeps its cost from a storefront's keys", async () => {
  const { call, shopId } = await openApiShop(server, { A: 5, B: 1 });
  await call("POST /moves", { id: "m", from: "main", to: "set-aside", lines: [{ sku: "A", quantity: 2 }] });
  await call("POST /locations", { id: "north", name: "North" });
  const details = { name: "Blue", lowStockThreshold: 2, barcodes: ["036000291452"], supplier: "Acme" };
  const edited = await call("PATCH /skus/a", { ...details, unitCost: "2.5", bins: { north: "N-1" } });
  expect(edited).toMatchObject({ status: 200, body: { ...details, unitCost: "2.5000", unsellable: 2, incoming: 0 } });
  expect(edited.body.levels).toEqual([
    { location: "main", units: 3, bin: null },
    { location: "set-aside", units: 2, bin: null },
    { location: "north", units: 0, bin: "N-1" },
  ]);
  expect((await call("PATCH /skus/A", { lowStockThreshold: null })).body).toEqual({
    ...edited.body,
    lowStockThreshold: null,
  });
  for (const query of ["barcode=0036000291452", "q=n-1", "q=036000291452"])
    expect(codesOf(await call(`GET /skus?${query}`))).toEqual(["A"]);
  expect(codesOf(await call("GET /skus?barcode=A"))).toEqual([]);

  const shop = await shopOf(server.context, shopId);
  for (const access of ["read", "orders"]) {
    const { apiKey } = await createKey(server.context, { shop, actor: "cli" }, { name: access, access });
    const paths = ["/skus", "/skus/A", "/skus?code=A", "/skus?barcode=036000291452", "/products"];
    for (const path of [...paths, `/products/${edited.body.productId}`]) {
      const text = JSON.stringify((await callWith(server.url, apiKey)(`GET ${path}`)).body);
      expect(text).toContain("036000291452");
      expect(text).not.toMatch(/unitCost|supplier|Acme|2\.5000/);
    }
  }
});

it("gives a SKU cases, and finds it by a case's GS1 label", async () => {
  const { call } = await openApiShop(server, { A: 5 });
  const box = { barcode: "14006381333938", units: 12 };
  expect((await call("GET /skus/A")).body.cases).toEqual([]);
  await call("PATCH /skus/A", { cases: [box] });
  expect((await call("PATCH /skus/A", { barcodes: [] })).body.cases).toEqual([box]);
  expect(codesOf(await call(`GET /skus?barcode=10LOT%1D01${box.barcode}`))).toEqual(["A"]);
  expect((await call("PATCH /skus/A", { barcodes: [box.barcode] })).body).toMatchObject({
    code: "barcode_taken",
    detail: "The barcode 14006381333938 cannot be both a unit's and a case's of A.",
  });
  for (const cases of [[{ ...box, units: 1 }], [{ ...box, units: 2.5 }], [box, { ...box, units: 6 }]])
    expect((await call("PATCH /skus/A", { cases })).body.code).toBe("invalid_request");
  expect((await call("PATCH /skus/A", { cases: [] })).body.cases).toEqual([]);
});

it("refuses a bad edit whole", async () => {
  const { call } = await openApiShop(server, { A: 5, B: 1, GONE: 0 });
  await call("PATCH /skus/A", { barcodes: ["4006381333931"] });
  await call("DELETE /skus/GONE");
  const refusal = async (edit, code = "B") => (await call(`PATCH /skus/${code}`, { name: "New", ...edit })).body.code;
  expect(await refusal({ barcodes: ["4006381333931"] })).toBe("barcode_taken");
  expect(await refusal({ bins: { nowhere: "1" } })).toBe("location_not_found");
  expect(await refusal({}, "GONE")).toBe("sku_not_found");
  const costs = ["-1", "1,50", 1.5].map((unitCost) => ({ unitCost }));
  for (const edit of [...costs, { barcodes: [..."0123456789a"] }, { barcodes: ["4.00638E+12"] }, { actual: 3 }])
    expect(await refusal(edit)).toBe("invalid_request");
  expect((await call("GET /skus/B")).body).toMatchObject({ name: "", barcodes: [], unitCost: null });
});

it("adds SKUs to a product, and lists each product once and whole, however large", async () => {
  const { call } = await openApiShop(server);
  const { id } = (await call("POST /products", { name: "Screw", skus: numbered("S", 1_000) })).body;
  const added = await call(`POST /products/${id}/skus`, { skus: [{ code: "LAST", actual: 4 }] });
  expect(added).toMatchObject({ status: 201, body: { id, name: "Screw", actual: 1_004 } });
  expect((await call(`POST /products/${id}/skus`, { skus: [{ code: "last" }] })).body.code).toBe("sku_exists");
  expect((await call("POST /products/none/skus", { skus: [{ code: "X" }] })).body.code).toBe("not_found");
  for (const name of ["Cup", "Mug", "Old"]) await call("POST /products", { name, skus: numbered(name, 1) });
  await call("DELETE /skus/Old0");

  for (const limit of [1, 100]) {
    const listed = await everyItem(call, `/products?limit=${limit}`);
    expect(listed.map(({ name, skus }) => `${name} ${skus.length}`).sort()).toEqual(["Cup 1", "Mug 1", "Screw 1001"]);
  }
});
