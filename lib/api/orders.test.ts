import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { callWith, openApiShop, startApi } from "../../test/api";
import { checkouts } from "../db/schema/orders";
import type { RunningServer } from "../runtime/server";
import { createPlatformKey } from "../services/keys/create-key";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const mugs = (quantity) => [{ sku: "MUG", quantity }];
const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();

async function stockOf(call, code = "MUG") {
  const { body } = await call(`GET /skus/${code}`);
  expect(body.mysql).toEqual({ actual: body.actual, available: body.available });
  return `${body.actual}/${body.available}`;
}

describe("orders", () => {
  it("sells exactly the stock when 1,000 orders race for it", async () => {
    const { call } = await openApiShop(server, { MUG: 137 });
    const buy = async (id) => {
      const answer = await call("POST /orders", { id, lines: mugs(1) });
      return answer.status === 503 ? buy(id) : answer;
    };
    const answers = await Promise.all(Array.from({ length: 1_000 }, (_, n) => buy(`o${n}`)));
    expect(answers.filter(({ body }) => body.status === "held")).toHaveLength(137);
    expect(answers.filter(({ body }) => body.code === "insufficient_stock")).toHaveLength(863);
    expect(await stockOf(call)).toBe("137/0");
    expect((await call("GET /audit")).body).toMatchObject({ ok: true, problems: [] });
  });

  it("takes an order from hold to return, and moves nothing when each step is repeated", async () => {
    const { call } = await openApiShop(server, { MUG: 10 });
    const steps = [
      ["POST /orders", { id: "a", lines: mugs(5) }, 201, "held", "10/5"],
      ["POST /orders/a/pay", undefined, 200, "paid", "10/5"],
      ["POST /orders/a/cancel", { id: "c", lines: mugs(1) }, 200, "paid", "10/6"],
      ["POST /orders/a/shipments", { id: "s1", lines: mugs(1) }, 201, "paid", "9/6"],
      ["POST /orders/a/shipments", { id: "s2" }, 201, "shipped", "6/6"],
      ["POST /orders/a/returns", { id: "r", lines: mugs(2) }, 201, "shipped", "8/8"],
    ];
    for (const [request, body, status, orderStatus, stock] of steps) {
      const first = await call(request, body);
      expect(first).toMatchObject({ status, body: { status: orderStatus } });
      expect(await call(request, body)).toMatchObject({ status: 200, body: first.body });
      expect((await call("GET /orders/a")).body).toEqual(first.body);
      expect(await stockOf(call)).toBe(stock);
    }
    const { lines } = (await call("GET /orders/a")).body;
    expect(lines).toEqual([{ sku: "MUG", quantity: 5, shipped: 4, returned: 2, cancelled: 1 }]);
  });

  it("applies an id once when its copies arrive together", async () => {
    const { call } = await openApiShop(server, { MUG: 10 });
    const answers = await Promise.all(
      Array.from({ length: 20 }, () => call("POST /orders", { id: "a", lines: mugs(3) })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(19).fill(200), 201]);
    expect(await stockOf(call)).toBe("10/7");
  });

  it("lists every short line, with its numbers", async () => {
    const { call } = await openApiShop(server, { MUG: 1, CUP: 0, JUG: 9 });
    const lines = ["mug", "JUG", "CUP"].map((sku) => ({ sku, quantity: 2 }));
    expect((await call("POST /orders", { id: "a", lines })).body).toMatchObject({
      status: 409,
      code: "insufficient_stock",
      detail: "MUG has 1 unit available, and the order asks for 2. This is the first of 2 problems.",
      lines: [
        { sku: "MUG", requested: 2, available: 1 },
        { sku: "CUP", requested: 2, available: 0 },
      ],
    });
    expect(await stockOf(call, "JUG")).toBe("9/9");
  });

  it.each([undefined, {}])("records a cancel with the body %j that arrives before its order", async (body) => {
    const { call } = await openApiShop(server, { MUG: 10 });
    expect(await call("POST /orders/late/cancel", body)).toMatchObject({ status: 200, body: { status: "cancelled" } });
    expect((await call("GET /orders/late")).body).toMatchObject({ status: "cancelled", lines: [] });
    const late = await call("POST /orders", { id: "late", lines: mugs(1) });
    expect(late.body).toMatchObject({ status: 409, code: "order_cancelled" });
  });

  it("names each refusal, and moves nothing", async () => {
    const { call } = await openApiShop(server, { MUG: 10 });
    await call("POST /orders", { id: "held", lines: mugs(2) });
    await call("POST /orders", { id: "paid", lines: mugs(2), paid: true });
    await call("POST /orders", { id: "gone", lines: mugs(2) });
    await call("POST /orders/gone/cancel");
    const exceeds = (left) => ({ code: "exceeds_order", lines: [{ sku: "MUG", requested: 3, left }] });
    const unknown = [{ sku: "Nope", quantity: 1 }];
    const cases = [
      ["POST /orders", { id: "held", lines: mugs(1) }, 409, { code: "id_reused" }],
      ["POST /orders", { id: "new", lines: unknown }, 404, { code: "sku_not_found", lines: [{ sku: "Nope" }] }],
      ["POST /orders", { id: "new", lines: mugs(1), sale: "none" }, 404, { code: "not_found" }],
      ["GET /orders/HELD", undefined, 404, { code: "order_not_found" }],
      ["POST /orders/none/pay", undefined, 404, { code: "order_not_found" }],
      ["POST /orders/gone/pay", undefined, 409, { code: "order_cancelled" }],
      ["POST /orders/held/shipments", { id: "s" }, 409, { code: "order_not_paid", orderStatus: "held" }],
      ["POST /orders/gone/shipments", { id: "s" }, 409, {}],
      ["POST /orders/gone/cancel", { id: "c", lines: mugs(1) }, 409, {}],
      ["POST /orders/held/returns", { id: "r", lines: mugs(1) }, 409, {}],
      ["POST /orders/paid/shipments", { id: "s", lines: unknown }, 409, { code: "exceeds_order" }],
      ["POST /orders/paid/shipments", { id: "s", lines: mugs(3) }, 409, exceeds(2)],
      ["POST /orders/paid/cancel", { id: "c", lines: mugs(3) }, 409, exceeds(2)],
      ["POST /orders/paid/returns", { id: "r", lines: mugs(3) }, 409, exceeds(0)],
      ["POST /orders/paid/cancel", "[".repeat(100_000) + "]".repeat(100_000), 400, { code: "invalid_request" }],
      ["POST /orders/paid/cancel", { id: "c" }, 400, { issues: [{ path: "lines" }] }],
    ];
    for (const [request, body, status, problem] of cases) {
      expect((await call(request, body)).body, request).toMatchObject({ status, ...problem });
    }
    expect(await stockOf(call)).toBe("10/6");
  });
});

describe("flash sales", () => {
  it("keeps to the window, the quota and the limit per buyer", async () => {
    const { call } = await openApiShop(server, { MUG: 10 });
    const sale = { id: "now", sku: "mug", quota: 3, perBuyerLimit: 2, startsAt: inMinutes(-1), endsAt: inMinutes(60) };
    expect(await call("POST /sales", sale)).toMatchObject({ status: 201, body: { ...sale, sku: "MUG", sold: 0 } });
    expect((await call("POST /sales", sale)).status).toBe(200);
    const later = (await call("POST /sales", { ...sale, id: "later", startsAt: inMinutes(30) })).body;
    const buy = async (id, buyer, quantity, saleId = "now") =>
      (await call("POST /orders", { id, buyer, sale: saleId, lines: mugs(quantity) })).body;

    expect(await buy("1", "ann", 1, "later")).toMatchObject({ code: "sale_not_started", startsAt: later.startsAt });
    expect(await buy("1", "ann", 2)).toMatchObject({ status: "held", buyer: "ann", sale: "now" });
    expect(await buy("2", "ann", 1)).toMatchObject({ code: "buyer_limit", limit: 2, left: 0, requested: 1 });
    expect(await buy("2", "bob", 2)).toMatchObject({ code: "sale_sold_out", left: 1, requested: 2 });
    expect(await buy("2", undefined, 1)).toMatchObject({ code: "invalid_request", issues: [{ path: "buyer" }] });
    const ended = (await call("POST /sales/now/end")).body;
    expect(await buy("2", "bob", 1)).toMatchObject({ code: "sale_ended", endsAt: ended.endsAt });
    expect((await call("GET /sales/now")).body).toEqual({ ...ended, sold: 2, paid: 0 });
  });
});

it("takes the last moment of 9999 as a sale's end", async () => {
  const { call } = await openApiShop(server, { MUG: 10 });
  const times = { startsAt: "0001-01-01T00:00:00.001Z", endsAt: "9999-12-31T23:59:59.999Z" };
  const kept = { ...times, endsAt: "9999-12-31T23:59:59.000Z" };
  expect((await call("POST /sales", { id: "s", sku: "MUG", quota: 1, ...times })).body).toMatchObject(kept);
  expect((await call("GET /sales/s")).body).toMatchObject(kept);
});

describe("checkouts", () => {
  it("holds an order in every shop or in none", async () => {
    const [a, b] = [await openApiShop(server, { MUG: 5 }), await openApiShop(server, { MUG: 1 })];
    const call = callWith(server.url, (await createPlatformKey(server.context, { name: "Market" })).apiKey);
    const cart = (id, quantity, shopIds = [a.shopId, b.shopId]) =>
      call("POST /checkouts", { id, lines: shopIds.map((shopId) => ({ shopId, sku: "MUG", quantity })) });
    const short = { code: "insufficient_stock", lines: [{ shopId: b.shopId, requested: 2, available: 1 }] };
    expect((await cart("big", 2)).body).toMatchObject(short);
    expect((await cart("odd", 1, [a.shopId, "999"])).body).toMatchObject({ code: "not_found", id: "999" });
    const crowd = Array.from({ length: 101 }, (_, n) => `${n + 1}`);
    expect((await cart("wide", 1, crowd)).body).toMatchObject({
      status: 400,
      detail: "lines: Must name at most 100 shops.",
    });
    expect(await stockOf(a.call)).toBe("5/5");

    // On a loaded machine a checkout may miss its deadline, which aborts that id for good.
    let [id, placed] = [0, undefined];
    do {
      await expect.poll(() => stockOf(b.call)).toBe("1/1");
      placed = await cart(`cart-${++id}`, 1);
    } while (placed.body.code === "checkout_aborted" && id < 20);
    expect(placed).toMatchObject({ status: 201, body: { orders: [{ shopId: a.shopId }, { shopId: b.shopId }] } });
    expect(await cart(`cart-${id}`, 1)).toMatchObject({ status: 200, body: placed.body });
    expect((await b.call(`POST /orders/${placed.body.orders[1].id}/pay`)).body.status).toBe("paid");
    await expect.poll(async () => [await stockOf(a.call), await stockOf(b.call)]).toEqual(["5/4", "1/0"]);

    await server.context.home
      .insert(checkouts)
      .values({ id: "dead", outcome: "aborted", fingerprint: "", decidedAtMs: 1 });
    expect((await cart("dead", 1, [a.shopId])).body).toMatchObject({ status: 409, code: "checkout_aborted" });
  });
});
