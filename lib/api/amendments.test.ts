import { afterAll, beforeAll, expect, it } from "vitest";
import { openApiShop, startApi } from "../../test/api";
import { linesOf, times } from "../../test/trader";
import type { RunningServer } from "../runtime/server";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

/** A shop with the order `o`. */
async function shopWithOrder(stock, units, rest = {}) {
  const { call } = await openApiShop(server, stock);
  expect((await call("POST /orders", { id: "o", lines: linesOf(units), ...rest })).status).toBe(201);
  return {
    call,
    amend: (id, wanted?, more = {}) =>
      call("POST /orders/o/amendments", { id, lines: wanted && linesOf(wanted), ...more }),
    order: async () => (await call("GET /orders/o")).body,
    async level(sku) {
      const { actual, available } = (await call(`GET /skus/${sku}`)).body;
      return `${actual}/${available}`;
    },
  };
}

it("takes more, and keeps what it had when it is refused", async () => {
  const shop = await shopWithOrder({ A: 5, B: 1 }, { A: 2 });
  expect(await shop.amend("b", { B: 2 })).toMatchObject({ status: 409, body: { code: "insufficient_stock" } });
  expect([await shop.level("A"), await shop.level("B")]).toEqual(["5/3", "1/1"]);
  expect(await shop.amend("a", { A: 5 })).toMatchObject({
    status: 201,
    body: { version: 2, lines: [{ quantity: 5 }] },
  });
  expect(await shop.level("A")).toBe("5/0");
  const stale = await shop.amend("c", { A: 1 }, { expectedVersion: 1 });
  expect(stale.body).toMatchObject({ status: 409, code: "stale_order", version: 2 });
});

it("never lets go of what it keeps, while ten others race for it", async () => {
  const shop = await shopWithOrder({ A: 1, B: 1 }, { A: 1 });
  const answers = await times(11, (n) =>
    n === 5
      ? shop.amend("a", { A: 1, B: 1 })
      : shop.call("POST /orders", { id: `rival${n}`, lines: linesOf({ A: 1 }) }),
  );
  expect(answers.map(({ status }) => status)).toEqual(Array(11).fill(409).with(5, 201));
  expect((await shop.order()).lines).toMatchObject(linesOf({ A: 1, B: 1 }));
});

it("cannot drop what has shipped, and closes an order that wants no more", async () => {
  const shop = await shopWithOrder({ A: 10 }, { A: 5 }, { paid: true });
  await shop.call("POST /orders/o/shipments", { id: "s", lines: linesOf({ A: 2 }) });
  expect([(await shop.amend("a", { A: 1 })).body.code, await shop.level("A")]).toEqual(["exceeds_order", "8/5"]);
  expect([(await shop.amend("a", { A: 2 })).body.status, await shop.level("A")]).toEqual(["shipped", "8/8"]);
  expect((await shop.amend("b", { A: 3 })).body).toMatchObject({ status: 409, code: "order_closed" });
});

it("outlasts its first hold, and holds an expired order again if a new order could", async () => {
  const extended = await shopWithOrder({ A: 5 }, { A: 2 }, { holdSeconds: 1 });
  const { expiresAt } = (await extended.amend("longer", undefined, { holdSeconds: 600 })).body;
  // Placed later, so the first order's own second is over once this one has expired.
  const lapsed = await shopWithOrder({ A: 5 }, { A: 2 }, { holdSeconds: 1 });
  await expect.poll(async () => (await lapsed.order()).status).toBe("expired");
  expect(await extended.order()).toMatchObject({ status: "held", expiresAt });
  const feed = await extended.call("GET /events?type=order.amended");
  expect(feed.body.items).toMatchObject([{ orderId: "o", reference: "longer", expiresAt, lines: linesOf({ A: 2 }) }]);

  await lapsed.call("POST /orders", { id: "rival", lines: linesOf({ A: 4 }) });
  expect((await lapsed.amend("again", undefined, { holdSeconds: 600 })).body.code).toBe("insufficient_stock");
  await lapsed.call("POST /orders/rival/cancel");
  expect((await lapsed.amend("again", undefined, { holdSeconds: 600 })).body.status).toBe("held");
  expect(await lapsed.level("A")).toBe("5/3");
});

it("applies each once, and none to a cancelled order", async () => {
  const shop = await shopWithOrder({ A: 5 }, { A: 2 });
  await shop.amend("first", { A: 3 });
  await shop.amend("second", { A: 1 });
  expect(await shop.amend("first", { A: 3 })).toMatchObject({
    status: 200,
    body: { lines: [{ quantity: 3, cancelled: 2 }] },
  });
  expect([(await shop.amend("first", { A: 4 })).body.code, await shop.level("A")]).toEqual(["id_reused", "5/4"]);
  for (const empty of [undefined, {}, { A: 0 }]) expect((await shop.amend("empty", empty)).status).toBe(400);
  await shop.call("POST /orders/o/cancel");
  expect((await shop.amend("third", { A: 1 })).body).toMatchObject({ status: 409, code: "order_cancelled" });
});

it("lists whole orders by status and SKU, in either direction, a page at a time", async () => {
  const { call, amend, order } = await shopWithOrder(
    { A: 9, B: 9 },
    { A: 2 },
    { paid: true, channel: "web", note: "Hi" },
  );
  for (const id of ["p", "q"]) await call("POST /orders", { id, lines: linesOf({ B: 1 }), paid: id === "q" });
  await amend("a", { A: 2, B: 1 });
  await call("POST /orders/o/shipments", { id: "s", lines: linesOf({ A: 2 }), tracking: "JD1" });
  async function ids(query, cursor = "") {
    const { items, nextCursor } = (await call(`GET /orders?limit=1&cursor=${cursor}&${query}`)).body;
    return items.map(({ id }) => id).join("") + (nextCursor ? await ids(query, nextCursor) : "");
  }
  const queries = ["", "sort=oldest", "status=paid&sort=oldest", "status=held", "sku=b", "sku=a&status=paid", "sku=c"];
  expect(await Promise.all(queries.map((query) => ids(query)))).toEqual(["qpo", "opq", "oq", "p", "qpo", "", ""]);
  expect((await call("GET /orders?channel=web")).body.items).toEqual([await order()]);
  expect(await order()).toMatchObject({ note: "Hi", shipments: [{ tracking: "JD1", lines: [{ location: "main" }] }] });
  for (const query of ["status=late", "sort=up", "cursor=x", "from=today"]) {
    expect((await call(`GET /orders?${query}`)).body.code, query).toBe("invalid_request");
  }
});
