import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, linesOf, openTrader, times } from "../../../test/trader";
import { waitingAgain } from "../../stock/views/orders";
import { offerPreorder } from "./expected";
import { readGivenUnits } from "./given-units";
import { listOrders } from "./list-orders";
import { previewOrderUndo } from "./preview-undo";
import { readOrderStory } from "./read-order-story";
import { readOrders } from "./read-orders";
import { readPicking } from "./read-picking";
import { shipOrders } from "./ship-orders";

const PREORDER = { preorder: true, paid: true };
let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());

/** X has 2 of A and waits for 2, Y is unpaid and waits for 3, and Z waits for 1 of B. */
async function openShop() {
  const shop = await openTrader(context, { A: 2, B: 0, C: 9 });
  for (const sku of ["A", "B"]) await shop.takePreorders(sku, 100);
  await shop.place("X", { C: 1, A: 4 }, PREORDER);
  await shop.place("Y", { A: 3 }, { preorder: true, buyer: "Lin" });
  await shop.place("Z", { B: 1 }, PREORDER);
  await shop.place("whole", { C: 2 }, PREORDER);
  return shop;
}

const listed = async ({ caller }, query) =>
  (await listOrders(context, caller, query)).items.map(({ id, units }) => `${id} ${units}`);
const storyOf = ({ caller }, orderId) => readOrderStory(context, caller, { orderId });

it("lists the orders that wait apart from those that are ready, and counts no waiting unit as pending", async () => {
  const shop = await openShop();
  await openShop();
  for (const [query, rows] of [
    [{ status: "waiting" }, ["X 2", "Y 3", "Z 1"]],
    [{ status: "waiting", sku: "a", sort: "newest" }, ["Y 3", "X 2"]],
    [{ status: "waiting", sku: "C" }, []],
    [{ status: "waiting", sku: "unknown" }, []],
    [{ status: "waiting", q: "lin" }, ["Y 3"]],
    [{ status: "waiting", q: "whole" }, []],
    [{ status: "waiting", q: "Z" }, ["Z 1"]],
    [{ status: "ready" }, ["whole 2"]],
    [{ status: "paid" }, ["X 3", "Z 0", "whole 2"]],
    [{ status: "open", sku: "A" }, ["X 2"]],
  ])
    expect(await listed(shop, query), JSON.stringify(query)).toEqual(rows);
  const { counts, items } = await listOrders(context, shop.caller, { status: "waiting" });
  expect(counts).toEqual({ held: 1, paid: 3, waiting: 3, ready: 1 });
  expect(items[0].lines[0]).toMatchObject({ sku: "A", units: 4, waiting: 2 });
  const owed = await readOrders(context, shop.caller, { status: "open", sku: "B", limit: 10 });
  expect(owed.items.map(({ id }) => id)).toEqual(["Z"]);

  for (const id of ["X", "Y", "Z"]) await shop.cancel(id);
  const after = await listOrders(context, shop.caller, {});
  expect([after.hasWaiting, after.counts]).toEqual([false, { held: 0, paid: 1 }]);
});

it("meets each waiting order once across pages", async () => {
  const shop = await openShop();
  await times(60, (number) => shop.place(`o${number}`, { A: 1, B: 1 }, PREORDER));
  const first = await listOrders(context, shop.caller, { status: "waiting" });
  const second = await listOrders(context, shop.caller, { status: "waiting", cursor: first.nextCursor });
  const ids = [...first.items, ...second.items].map(({ id }) => id);
  expect([ids.length, new Set(ids).size, first.total, second.nextCursor]).toEqual([63, 63, 126, null]);
});

it("keeps an order off the pick list and out of Ship many until it is whole", async () => {
  const shop = await openShop();
  const pick = () => readPicking(context, shop.caller, { orderIds: ["X", "Y", "whole"] });
  expect(await pick()).toMatchObject({ orders: [{ id: "whole" }], waiting: ["X"], leftOut: ["Y"], ordersLeft: 0 });
  const { version } = (await storyOf(shop, "X")).order;
  for (const expectedVersion of [version, version + 1]) {
    const outcome = await shipOrders(context, shop.caller, { id: "many", orders: [{ orderId: "X", expectedVersion }] });
    const refusal = { code: "order_waiting", lines: [{ sku: "A", requested: 4, waiting: 2, left: 2 }] };
    expect(outcome).toMatchObject({ shipped: 0, changed: [], refused: [{ refusal }] });
  }
  await shop.change([{ sku: "A", by: 2 }]);
  await shop.fill();
  expect(await pick()).toMatchObject({ orders: [{ id: "X" }, { id: "whole" }], waiting: [] });
});

it("dates an order by its place in the queue, and tells of its fills", async () => {
  const shop = await openShop();
  await shop.send("late", { A: 2 }, { to: "main", supplier: "Acme", expectedAt: "2099-02-01" });
  await shop.send("soon", { A: 2 }, { to: "main", supplier: "Acme", expectedAt: "2099-01-01" });
  const dateOf = async (id) => (await storyOf(shop, id)).skus.find(({ code }) => code === "A").expectedAt;
  expect([await dateOf("X"), await dateOf("Y")]).toEqual(["2099-01-01", undefined]);
  await shop.cancelPart("Y", "c", { A: 1 });
  expect(await dateOf("Y")).toBe("2099-02-01");

  await shop.receive("soon", "r");
  await shop.fill();
  expect([await dateOf("X"), await dateOf("Y")]).toEqual([undefined, "2099-02-01"]);
  const { given } = await readGivenUnits(context, shop.caller, {
    deliveryId: "soon",
    receiptId: "r",
    keys: ["a", "b"],
  });
  expect([0, 1, 3].map((taken) => waitingAgain(given, () => taken))).toEqual([[], linesOf({ A: 1 }), []]);
  expect(codeOf(await shop.correct("soon", "r", "fix", { A: 1 }))).toBe("ok");
  expect((await storyOf(shop, "X")).steps).toMatchObject([
    { kind: "reserve", lines: [{ sku: "C" }, { sku: "A", quantity: 4, waiting: 2 }] },
    { kind: "pay" },
    { kind: "fill", lines: [{ sku: "A", quantity: 2 }] },
    { kind: "unfill", lines: [{ sku: "A", quantity: 1 }] },
  ]);
});

it("foretells that undoing a return has an order wait again", async () => {
  const shop = await openShop();
  await shop.ship("X", "s", { A: 2 });
  await shop.takeBack("X", "r", { A: 1 });
  await shop.fill();
  const preview = await previewOrderUndo(context, shop.caller, { orderId: "X", what: "return", id: "r" });
  expect(preview).toMatchObject({ lines: [{ possible: 1 }], given: [{ sku: "A", units: 1, free: 0 }] });
});

it("offers a pre-order only if all that is short could wait", async () => {
  const shop = await openShop();
  await shop.takePreorders("A", 7, "2099-03-01");
  const offer = async (lines, short) =>
    (await offerPreorder(context, shop.caller, { lines: linesOf(lines), short: linesOf(short) })).waits;
  expect(await offer({ a: 2 }, { A: 2 })).toEqual([{ sku: "A", quantity: 2, expectedAt: "2099-03-01" }]);
  expect(await offer({ A: 3 }, { A: 3 })).toEqual([]);
  expect(await offer({ A: 1, C: 7 }, { A: 1, C: 1 })).toEqual([]);
  expect(await offer({ BOX: 1, A: 1 }, { A: 2 })).toEqual([]);
});

it("says what keeps a SKU that takes pre-orders from waiting", async () => {
  const shop = await openShop();
  await shop.takePreorders("A", 7);
  const short = linesOf({ A: 3, B: 1, C: 1 });
  const { obstacles } = await offerPreorder(context, shop.caller, { lines: linesOf({ A: 3, BOX: 1, C: 7 }), short });
  expect(obstacles).toMatchObject([
    { sku: "A", why: "limit", room: 2 },
    { sku: "B", why: "bundle" },
  ]);
});

it.each([
  [100, undefined],
  [3, "insufficient_stock"],
])("foresees whether a late payment may wait again, under a limit of %i", async (limit, code) => {
  const shop = await openShop();
  await shop.makeDue("Y");
  await vi.waitUntil(async () => (await shop.status("Y")) === "expired", { timeout: 30_000, interval: 50 });
  await shop.takePreorders("A", limit);
  const { order, paymentRefusal } = await storyOf(shop, "Y");
  expect([order.status, paymentRefusal?.code]).toEqual(["expired", code]);
  const paid = await shop.pay("Y");
  expect(paid.ok ? undefined : paid).toEqual(paymentRefusal);
});
