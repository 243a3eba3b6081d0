import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, openTrader, tally, times, untilAnswered } from "../../test/trader";
import { readEvents } from "../services/history/read-events";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());

const levels = (shop, ...skus) => Promise.all(skus.map(shop.level));

it("takes more, all or none", async () => {
  const shop = await openTrader(context, { A: 5, B: 1 });
  await shop.place("o", { A: 2 });
  expect(await shop.amend("o", "a1", { B: 2 })).toMatchObject({
    code: "insufficient_stock",
    lines: [{ sku: "B", available: 1 }],
  });
  expect(await levels(shop, "A", "B")).toEqual(["5/3", "1/1"]);
  expect((await shop.amend("o", "a1", { A: 5 })).order).toMatchObject({
    status: "held",
    version: 2,
    lines: [{ quantity: 5 }],
  });
  expect([await shop.level("A"), await shop.problems()]).toEqual(["5/0", []]);
});

it("never lets go of what the order keeps", async () => {
  const shop = await openTrader(context, { A: 1, B: 1 });
  await shop.place("o", { A: 1 });
  const results = await times(11, (n) =>
    n === 5 ? shop.amend("o", "a", { A: 1, B: 1 }) : shop.place(`rival${n}`, { A: 1 }),
  );
  expect([codeOf(results[5]), tally(results)]).toEqual(["ok", { ok: 1, insufficient_stock: 10 }]);
  expect(await levels(shop, "A", "B")).toEqual(["1/0", "1/0"]);
});

it("counts shipped units as wanted, and closes an order that wants no more", async () => {
  const shop = await openTrader(context, { A: 10 });
  await shop.place("o", { A: 4 }, { paid: true });
  await shop.amend("o", "up", { A: 5 });
  await shop.ship("o", "s", { A: 2 });
  expect(await shop.level("A")).toBe("8/5");
  expect((await shop.row("A")).held).toBe(0);
  expect(codeOf(await shop.amend("o", "a", { A: 1 }))).toBe("exceeds_order");
  expect((await shop.amend("o", "a", { A: 2 })).order).toMatchObject({
    status: "shipped",
    lines: [{ quantity: 5, cancelled: 3 }],
  });
  expect([await shop.level("A"), await shop.problems()]).toEqual(["8/8", []]);
  expect(codeOf(await shop.amend("o", "late", { A: 3 }))).toBe("order_closed");
});

it("extends a hold, and the feed says so", async () => {
  const shop = await openTrader(context, { A: 5 });
  await shop.place("control", { A: 1 }, { holdSeconds: 3 });
  await shop.place("o", { A: 2 }, { holdSeconds: 2 });
  const { order } = await shop.amend("o", "a", undefined, { holdSeconds: 600 });
  await expect.poll(() => shop.status("control"), { timeout: 10_000 }).toBe("expired");
  expect(await shop.status("o")).toBe("held");
  const { items } = await readEvents(context, shop, { limit: 100 });
  expect(items.filter(({ type }) => type === "order.amended")).toMatchObject([
    { orderId: "o", reference: "a", expiresAt: order.expiresAt, lines: [{ sku: "A", quantity: 2 }] },
  ]);
});

it("holds an expired order again only if a new order could be", async () => {
  const shop = await openTrader(context, { A: 5, B: 5 });
  await shop.place("o", { A: 2 });
  await shop.makeDue("o");
  await expect.poll(() => shop.status("o")).toBe("expired");
  await shop.place("rival", { A: 4 });
  expect(codeOf(await shop.amend("o", "a", undefined, { holdSeconds: 60 }))).toBe("insufficient_stock");
  const { order } = await shop.amend("o", "a", { A: 1, B: 3 }, { holdSeconds: 60 });
  expect(order).toMatchObject({ status: "held", lines: [{ quantity: 2, cancelled: 1 }, { quantity: 3 }] });
  expect([await levels(shop, "A", "B"), await shop.problems()]).toEqual([["5/0", "5/2"], []]);
});

it("applies each amendment once, also when Redis has lost the order", async () => {
  const shop = await openTrader(context, { A: 5 });
  await shop.place("o", { A: 2 });
  await shop.amend("o", "first", { A: 3 });
  await shop.amend("o", "second", { A: 1 });
  await shop.wipe();
  expect(await untilAnswered(() => shop.amend("o", "first", { A: 3 }))).toMatchObject({
    replayed: true,
    order: { version: 3 },
  });
  expect(codeOf(await shop.amend("o", "first", { A: 4 }))).toBe("id_reused");
  expect(await shop.amend("o", "third", { A: 2 }, { expectedVersion: 2 })).toMatchObject({
    code: "stale_order",
    version: 3,
  });
  expect(await shop.level("A")).toBe("5/4");
  await shop.cancel("o");
  expect([codeOf(await shop.amend("o", "late", { A: 1 })), codeOf(await shop.amend("x", "a", { A: 1 }))]).toEqual([
    "order_cancelled",
    "order_not_found",
  ]);
});

it("gives one event for an amendment, on pages of any size", async () => {
  const shop = await openTrader(context, { A: 50, B: 50 });
  await shop.place("o", { A: 2 }, { paid: true });
  await shop.amend("o", "a", { B: 1 });
  await shop.amend("o", "same", { B: 1 });
  const seen = [];
  for (let page = { items: [{}], nextCursor: "0" }; page.items.length > 0; ) {
    page = await readEvents(context, shop, { after: page.nextCursor, limit: 1 });
    seen.push(...page.items.map((event) => `${event.type} ${event.sku ?? event.lines.map(({ sku }) => sku)}`));
  }
  expect(seen.slice(4)).toEqual([
    "order.paid A",
    "order.amended B",
    "stock.changed A",
    "stock.changed B",
    "order.amended B",
  ]);
});
