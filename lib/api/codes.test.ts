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
const order = (id, units) => ({ id, lines: Object.entries(units).map(([sku, quantity]) => ({ sku, quantity })) });

it("renames a SKU with an open order, whose old code still orders and whose first request replays", async () => {
  const { call } = await openApiShop(server, { BLEU: 5 });
  await call("POST /orders", order("first", { BLEU: 2 }));
  const renamed = await call("PATCH /skus/BLEU", { code: "BLUE" });
  expect(renamed.body).toMatchObject({ code: "BLUE", aliases: ["BLEU"], actual: 5, available: 3 });
  expect((await call("PATCH /skus/BLEU", { code: "BLUE" })).body).toEqual(renamed.body);

  expect((await call("GET /orders/first")).body.lines).toMatchObject([{ sku: "BLUE" }]);
  expect((await call("GET /orders?sku=BLEU")).body.items).toHaveLength(1);
  const ledger = await call("GET /skus/bleu/ledger");
  expect(ledger.body.items.map(({ kind }) => kind)).toEqual(["rename", "reserve", "create"]);
  expect((await call("POST /orders", order("first", { BLEU: 2 }))).status).toBe(200);

  expect((await call("POST /orders", order("both", { BLEU: 2, BLUE: 2 }))).body.code).toBe("insufficient_stock");
  expect((await call("GET /skus/BLUE")).body).toMatchObject({ actual: 5, available: 3 });
  expect((await call("POST /orders", order("old", { BLEU: 1 }))).body.lines).toMatchObject([{ sku: "BLUE" }]);
  expect((await call("GET /audit")).body.ok).toBe(true);
});

it("takes a new code and the details together, or neither", async () => {
  const { call } = await openApiShop(server, { A: 5, B: 1 });
  await call("PATCH /skus/B", { barcodes: ["X-1"], aliases: ["B-OLD"] });
  const before = (await call("GET /skus/A")).body;
  for (const [edit, refusal] of [
    [{ code: "A2", barcodes: ["X-1"] }, "barcode_taken"],
    [{ code: "A2", bins: { nowhere: "1" } }, "location_not_found"],
    [{ code: "A2", productId: "none" }, "not_found"],
    [{ code: "A2", packSize: 0 }, "invalid_request"],
    [{ code: "A2", aliases: Array.from({ length: 20 }, (_, at) => `A-${at}`) }, "invalid_request"],
    [{ code: "b", name: "Other" }, "sku_exists"],
    [{ aliases: ["b-old"], name: "Other", supplier: "Acme" }, "sku_exists"],
  ]) {
    expect((await call("PATCH /skus/A", edit)).body.code).toBe(refusal);
    expect((await call("GET /skus/A")).body).toEqual(before);
  }
  expect((await call("GET /skus/A/ledger")).body.items).toHaveLength(1);
});

it("keeps a supplier's code and pack size from a storefront's key", async () => {
  const { call, shopId } = await openApiShop(server, { A: 5 });
  const supply = { supplierCode: "K-77", packSize: 12 };
  expect((await call("PATCH /skus/A", { ...supply, code: "A2" })).body).toMatchObject(supply);
  const caller = { shop: await shopOf(server.context, shopId), actor: "cli" };
  const { apiKey } = await createKey(server.context, caller, { name: "Storefront", access: "read" });
  const seen = (await callWith(server.url, apiKey)("GET /skus/A")).body;
  expect([seen.aliases, "supplierCode" in seen, "packSize" in seen]).toEqual([["A"], false, false]);
  const cleared = { supplierCode: null, packSize: null };
  expect((await call("PATCH /skus/A", { ...cleared, aliases: null })).body).toMatchObject({ ...cleared, aliases: [] });
});

it("finds a SKU by its code and aliases, and not by a code that it has given up", async () => {
  const { call } = await openApiShop(server, { BLEU: 5, Größe: 1, Maß: 1 });
  await call("PATCH /skus/BLEU", { code: "BLUE", aliases: ['AMZ-"7"'] });
  expect((await call("GET /skus?code=BLEU&code=blue&code=nope")).body).toMatchObject({
    items: [{ code: "BLUE" }],
    missing: ["nope"],
  });
  const search = async (q) => codesOf(await call(`GET /skus?q=${encodeURIComponent(q)}`));
  for (const q of ["blue", "bleu", 'z-"7']) expect(await search(q)).toEqual(["BLUE"]);
  for (const q of ["[", ","]) expect(await search(q)).toEqual([]);
  for (const q of ["größe", "GROSSE"]) expect(await search(q)).toEqual(["Größe"]);

  for (const [former, code] of [
    ["BLEU", "BLUE"],
    ["Maß", "Fuß"],
  ]) {
    await call(`PATCH /skus/${former}`, { code });
    await call(`PATCH /skus/${code}`, { aliases: [] });
    expect([await search(former), await search(code)]).toEqual([[], [code]]);
  }
  expect((await call("GET /skus?code=BLEU")).body).toMatchObject({ items: [], missing: ["BLEU"] });
  await call("POST /products", { name: "Cheese", skus: [{ code: "BLEU", actual: 9 }] });
  await call("PATCH /skus/BLEU", { name: "Ripe", bins: { main: "C-1" } });
  expect((await call("GET /skus?code=BLEU&code=BLUE")).body.items).toMatchObject([
    { code: "BLEU", name: "Ripe", levels: [{ units: 9, bin: "C-1" }] },
    { code: "BLUE", name: "", levels: [{ units: 5, bin: null }] },
  ]);
  expect([await search("bleu"), await search("k2")]).toEqual([["BLEU"], []]);
});

it("pages through each SKU once while codes change and pass to others", async () => {
  const { call } = await openApiShop(server, { A: 1, B: 1, C: 1, D: 1 });
  const first = await call("GET /skus?limit=2");
  await call("PATCH /skus/B", { code: "Z" });
  await call("PATCH /skus/Z", { aliases: [] });
  await call("PATCH /skus/D", { code: "B" });
  expect(codesOf(await call(`GET /skus?cursor=${first.body.nextCursor}`))).toEqual(["C", "B"]);
  expect((await everyItem(call, "/skus?limit=1")).map(({ code }) => code)).toEqual(["A", "Z", "C", "B"]);
  const ofOlderServer = Buffer.from("C").toString("base64url");
  expect(codesOf(await call(`GET /skus?cursor=${ofOlderServer}`))).toEqual(["B"]);
});

it("moves a SKU to another product and back, and shows no product without SKUs", async () => {
  const { call } = await openApiShop(server, { A: 5 });
  const own = (await call("GET /skus/A")).body.productId;
  const { id } = (await call("POST /products", { name: "Mug", skus: [{ code: "B", actual: 2 }] })).body;
  expect((await call("PATCH /skus/A", { productId: id })).body.productId).toBe(id);
  expect((await call("GET /products")).body.items).toMatchObject([{ name: "Mug", actual: 7 }]);
  expect([(await call(`GET /products/${own}`)).status, codesOf(await call("GET /skus?q=goods"))]).toEqual([404, []]);
  await call("PATCH /skus/A", { productId: own });
  expect((await call(`GET /products/${own}`)).body).toMatchObject({ name: "Goods", actual: 5 });

  const other = await openApiShop(server, { A: 1 });
  expect((await other.call("PATCH /skus/A", { productId: id })).body.code).toBe("not_found");
});
