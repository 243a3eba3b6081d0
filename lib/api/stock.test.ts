import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type ApiShop, everyItem, openApiShop, startApi } from "../../test/api";
import type { RunningServer } from "../runtime/server";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const order = (id, sku, quantity = 1) => ({ id, lines: [{ sku, quantity }] });

describe("products and SKUs", () => {
  it("sums a product's SKUs, which keep the order and spelling that they were typed in", async () => {
    const { call } = await openApiShop(server);
    const skus = [{ code: " Mug-Red ", name: "Red", actual: 7 }, { code: "MUG-BLUE", actual: 3 }, { code: "0017" }];
    const created = await call("POST /products", { name: "Mug", skus });
    expect(created).toMatchObject({ status: 201, body: { name: "Mug", actual: 10, available: 10, pending: 0 } });
    expect(created.body.skus.map(({ code }) => code)).toEqual(["Mug-Red", "MUG-BLUE", "0017"]);
    expect((await call(`GET /products/${created.body.id}`)).body).toEqual(created.body);

    await call("POST /orders", order("held", "mug-red", 2));
    await call("POST /orders", { ...order("paid", "MUG-RED"), paid: true });
    expect((await call(`GET /products/${created.body.id}`)).body).toMatchObject({ available: 7, pending: 3 });
    expect((await call("GET /skus/%20mug-RED")).body).toMatchObject({
      ...{ code: "Mug-Red", productId: created.body.id, actual: 7, available: 4, pending: 3, held: 2, committed: 1 },
      mysql: { actual: 7, available: 4 },
    });
    const again = await call("POST /products", { name: "Twin", skus: [{ code: "NEW" }, { code: "mug-blue" }] });
    expect(again.body).toMatchObject({ status: 409, code: "sku_exists", lines: [{ sku: "MUG-BLUE" }] });
    expect((await call("GET /skus/NEW")).status).toBe(404);
  });

  it("finds any printable code or id through its percent-encoded path", async () => {
    const texts = ["a/b 1", "%", "%25", "%2F", "%FF", "红色-XL", "a?b#c", "a+b", "a\\b", "-", "...", "😀".repeat(128)];
    const { call } = await openApiShop(server, Object.fromEntries(texts.map((code) => [code, 1])));
    for (const text of texts) {
      await call("POST /orders", order(text, text));
      const segment = encodeURIComponent(text);
      expect((await call(`POST /orders/${segment}/pay`)).body).toMatchObject(order(text, text));
      expect((await call(`GET /skus/${segment}`)).body).toMatchObject({ code: text, committed: 1 });
    }
  });

  it.each([".", ".."])("reaches %s, which no path can hold, through the query", async (dots) => {
    const { call } = await openApiShop(server, { [dots]: 1 });
    await call("POST /orders", order(dots, dots));
    expect((await call(`POST /orders/-/pay?id=${dots}`)).body).toMatchObject({ id: dots, status: "paid" });
    expect((await call(`GET /skus/-?code=${dots}`)).body).toMatchObject({ code: dots, committed: 1 });
  });

  it("pages through SKUs, and searches them by code and name", async () => {
    const codes = ["50%", "A_1", "AB1", "c", "Z", "红"];
    const { call } = await openApiShop(server, Object.fromEntries(codes.toReversed().map((code) => [code, 1])));
    await call("POST /products", { name: "Teapot", skus: [{ code: "ZZ", name: "Green" }] });
    const search = async (q) =>
      (await everyItem(call, `/skus?limit=2&q=${encodeURIComponent(q)}`)).map(({ code }) => code);
    expect(await search("")).toEqual(["50%", "A_1", "AB1", "c", "Z", "ZZ", "红"]);
    expect(await Promise.all(["%", "a_", "红", "GREEN", "teap", "none"].map(search))).toEqual([
      ["50%"],
      ["A_1"],
      ["红"],
      ["ZZ"],
      ["ZZ"],
      [],
    ]);
  });

  it("archives a SKU without open orders, and keeps its history", async () => {
    const { call } = await openApiShop(server, { MUG: 5 });
    await call("POST /orders", order("a", "MUG", 2));
    expect((await call("DELETE /skus/mug")).body).toMatchObject({ code: "sku_has_open_orders", pending: 2 });
    await call("POST /orders/a/cancel");
    expect((await call("DELETE /skus/mug")).status).toBe(204);
    expect((await call("GET /skus/MUG")).body.code).toBe("sku_not_found");
    expect((await call("GET /skus")).body).toEqual({ items: [], nextCursor: null });
    expect(await everyItem(call, "/skus/MUG/ledger?limit=1")).toMatchObject([
      { kind: "archive" },
      { kind: "cancel", availableChange: 2, available: 5, orderId: "a" },
      { kind: "reserve", availableChange: -2, available: 3, orderId: "a", actor: "key:First key" },
      { kind: "create", actualChange: 5, actual: 5, orderId: null },
    ]);
  });

  it("changes stock once, all or none", async () => {
    const { call } = await openApiShop(server, { MUG: 30, CUP: 5 });
    await call("POST /orders", order("a", "MUG", 10));
    const change = (mug) =>
      call("POST /stock-changes", {
        id: "c",
        reason: "count",
        changes: [
          { sku: "CUP", by: 1 },
          { sku: "MUG", ...mug },
        ],
      });
    expect((await change({ actual: 9, expectedActual: 30 })).body).toMatchObject({
      code: "below_pending",
      detail: "MUG has 10 units waiting to ship, so its actual cannot be 9.",
    });
    expect((await change({ by: -21 })).body.detail).toBe(
      "MUG has 10 units waiting to ship, so its actual cannot be 9.",
    );
    const stale = { code: "stale_count", lines: [{ actual: 30, expectedActual: 29 }] };
    expect((await change({ actual: 40, expectedActual: 29 })).body).toMatchObject(stale);
    expect((await change({ by: 1_000_000_000 })).body).toMatchObject({ status: 400, lines: [{ max: 1_000_000_000 }] });

    const skus = [
      { code: "CUP", actual: 6 },
      { code: "MUG", actual: 10, available: 0 },
    ];
    expect(await change({ actual: 10, expectedActual: 30 })).toMatchObject({ status: 201, body: { skus } });
    expect(await change({ actual: 10, expectedActual: 30 })).toMatchObject({ status: 200, body: { skus } });
    expect((await change({ by: 1 })).body.code).toBe("id_reused");
  });
});

describe("bad input", () => {
  let shop: ApiShop;
  beforeAll(async () => {
    shop = await openApiShop(server, { MUG: 5 });
  });
  const lines = (count) => Array(count).fill({ sku: "MUG", quantity: 1 });

  it.each([
    ["no body", undefined, /body/i],
    ["broken JSON", '{"id":', /not JSON/],
    ["bytes that are not UTF-8", Buffer.from(JSON.stringify(order("é", "MUG")), "latin1"), /not UTF-8/],
    ["a list", [], /object/],
    ["a misspelt field", { ...order("a", "MUG"), hold_seconds: 1 }, /hold_seconds/],
    ["a fraction", order("a", "MUG", 1.5), /^lines.0.quantity: Must be a whole number from 1 to 1000000000/],
    ["a number as text", order("a", "MUG", "1"), /quantity/],
    ["zero", order("a", "MUG", 0), /quantity/],
    ["too many units", order("a", "MUG", 1_000_000_001), /quantity/],
    ["a long id", order("a".repeat(129), "MUG"), /^id: .*128/],
    ["half a surrogate pair", order("\ud800", "MUG"), /printable/],
    ["1,001 lines", { id: "a", lines: lines(1_001) }, /^lines: Must have at most 1000 entries.$/],
    ["400,000 bad lines", { id: "a", lines: Array(400_000).fill(0) }, /^lines: Must have at most 1000 entries.$/],
  ])("refuses an order with %s", async (_, body, detail) => {
    const problem = { status: 400, code: "invalid_request", detail: expect.stringMatching(detail) };
    expect((await shop.call("POST /orders", body)).body).toMatchObject(problem);
  });

  it.each([
    "/skus?limit=0",
    "/skus?limit=1001",
    "/skus?limit=ten",
    "/skus?cursor=17",
    "/skus?cursor=%25",
    "/skus/MUG/ledger?cursor=TVVH",
    "/events?after=-1",
    "/skus/%",
    "/orders/%FF",
    "/orders/%00",
  ])("refuses %s", async (path) => {
    expect((await shop.call(`GET ${path}`)).body).toMatchObject({ status: 400, code: "invalid_request" });
  });

  it("refuses a body over 1 MB, also one that does not say its length", async () => {
    const body = " ".repeat(1024 * 1024 + 1);
    expect((await shop.call("POST /orders", body)).body).toMatchObject({ status: 413, code: "too_large" });
    const response = await new Promise((resolve, reject) => {
      const headers = { authorization: `Bearer ${shop.apiKey}` };
      const sent = request(`${server.url}/api/v1/orders`, { method: "POST", headers }, resolve).on("error", reject);
      sent.write(body);
      sent.end();
    });
    expect(await json(response)).toMatchObject({ status: 413 });
  });

  it.each([
    ["a bad key", () => "stk_0", "{}"],
    ["a bad body", () => shop.apiKey, "{"],
    ["too many units", () => shop.apiKey, JSON.stringify({ id: "a", lines: lines(1_000) })],
  ])("refuses an order with %s in the same words, whether or not it says its length", async (_case, key, body) => {
    const answers = [];
    for (const framing of [{ "content-length": body.length }, { "transfer-encoding": "chunked" }]) {
      const headers = { authorization: `Bearer ${key()}`, ...framing };
      const [response] = await once(
        request(`${server.url}/api/v1/orders`, { method: "POST", headers }).end(body),
        "response",
      );
      answers.push({
        status: response.statusCode,
        headers: { ...response.headers, date: "" },
        body: await json(response),
      });
    }
    expect(answers[0].status).toBeGreaterThanOrEqual(400);
    expect(answers[0]).toEqual(answers[1]);
  });

  it("takes 1,000 lines, and says that an unknown call is unknown", async () => {
    const { body } = await shop.call("POST /orders", { id: "a", lines: lines(1_000) });
    expect(body).toMatchObject({ code: "insufficient_stock", lines: [{ requested: 1_000, available: 5 }] });
    expect((await shop.call("PUT /orders")).body).toMatchObject({ status: 404, code: "not_found" });
  });
});
