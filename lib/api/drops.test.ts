import { afterAll, beforeAll, expect, it } from "vitest";
import { everyItem, openApiShop, startApi } from "../../test/api";
import { linesOf } from "../../test/trader";
import type { RunningServer } from "../runtime/server";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

const [PAST, FUTURE, END] = [2020, 2090, 2100].map((year) => `${year}-01-01T00:00:00Z`);
const drop = (id, skus, rest = {}) => ({
  ...{ id, items: skus.map((sku) => ({ sku, quota: 5 })), exclusive: true, perBuyerLimit: 2 },
  ...{ startsAt: PAST, endsAt: END, ...rest },
});

/** S, M and L have 10 each, in an exclusive sale with a quota of 5 each and a limit of 2 per buyer. */
async function openDrop(terms = {}) {
  const { call } = await openApiShop(server, { S: 10, M: 10, L: 10, CAP: 10, MUG: 10 });
  expect((await call("POST /sales", drop("tee", ["S", "M", "L"], terms))).status).toBe(201);
  const outcome = async (path, body) => {
    const answer = await call(`POST ${path}`, { id: crypto.randomUUID(), ...body });
    return answer.body.code ?? answer.body.status;
  };
  return {
    call,
    buy: (buyer, units, rest = {}) => outcome("/orders", { buyer, lines: linesOf(units), ...rest }),
    amend: (id, units) => outcome(`/orders/${id}/amendments`, { lines: linesOf(units) }),
    sold: async (id = "tee") => (await call(`GET /sales/${id}`)).body.items.map(({ sold }) => sold),
  };
}

it("sells nothing before the start, also to an order that names no sale", async () => {
  const { buy } = await openDrop({ startsAt: FUTURE });
  expect(await buy("ann", { M: 1 })).toBe("sale_not_started");
});

it("holds nothing of an order that is over the limit in one size", async () => {
  const { call, buy, sold } = await openDrop();
  expect(["buyer_limit", "sale_sold_out"]).toContain(await buy("ann", { M: 1, L: 7 }));
  expect(await sold()).toEqual([0, 0, 0]);
  expect((await call("GET /skus?code=M&code=L")).body.items.map(({ available }) => available)).toEqual([10, 10]);
});

it("counts one limit over all sizes, and an email address in any letter case", async () => {
  const { buy } = await openDrop();
  expect(await buy("Ann@example.com", { M: 1, L: 1 })).toBe("held");
  expect(await buy("Ann@example.com", { S: 1 })).toBe("buyer_limit");
  expect(await buy(" ann@example.com", { S: 1 })).toBe("buyer_limit");
  expect([await buy("Bob", { S: 2 }), await buy("bob", { S: 2 })]).toEqual(["held", "held"]);
});

it("gives a size's quota back when an order is amended to another", async () => {
  const { buy, amend, sold } = await openDrop();
  await buy("ann", { M: 2 }, { id: "cart" });
  expect(await amend("cart", { L: 2 })).toBe("held");
  expect(await amend("cart", { L: 3 })).toBe("buyer_limit");
  expect(await sold()).toEqual([0, 0, 2]);
});

it("counts each line of a cart in its own sale", async () => {
  const { call, buy, sold } = await openDrop();
  await call("POST /sales", drop("cap", ["CAP"]));
  expect(await buy("ann", { M: 2, CAP: 2, MUG: 7 }, { id: "cart" })).toBe("held");
  expect([await sold(), await sold("cap")]).toEqual([[0, 2, 0], [2]]);
  const { lines } = (await call("GET /orders/cart")).body;
  expect(Object.fromEntries(lines.map(({ sku, sale }) => [sku, sale]))).toEqual({ M: "tee", CAP: "cap" });
});

it("keeps its SKUs from another exclusive sale and from archiving, until it ends", async () => {
  const { call, buy } = await openDrop();
  const inSale = { status: 409, code: "sku_in_sale", lines: [{ sku: "M", sale: "tee" }] };
  expect((await call("POST /sales", drop("second", ["M"]))).body).toMatchObject(inSale);
  expect((await call("DELETE /skus/M")).body).toMatchObject(inSale);
  await call("POST /sales/tee/end");
  expect(await buy(undefined, { M: 10 })).toBe("held");
  expect((await call("DELETE /skus/S")).status).toBe(204);
});

it("lists each sale once, the latest start first", async () => {
  const { call } = await openDrop();
  await call("POST /sales", drop("later", ["CAP"], { startsAt: FUTURE }));
  await call("POST /sales", drop("红/1", ["MUG"]));
  const listed = await everyItem(call, "/sales?limit=1");
  expect(listed.map(({ id }) => id)).toEqual(["later", "tee", "红/1"]);
  expect(listed[1]).toEqual((await call("GET /sales/tee")).body);
  expect((await call("GET /sales?cursor=bm9uZQ")).body.code).toBe("invalid_request");
});
