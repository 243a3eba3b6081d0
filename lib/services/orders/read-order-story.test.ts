import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { listOrders } from "./list-orders";
import { readOrderStory } from "./read-order-story";
import { readPicking } from "./read-picking";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());

const storyOf = ({ caller }, orderId) => readOrderStory(context, caller, { orderId });

async function expire(shop, id) {
  await shop.makeDue(id);
  await vi.waitUntil(async () => (await shop.status(id)) === "expired", { timeout: 30_000, interval: 50 });
}

it("tells what each amendment changed, also where it moved no stock", async () => {
  const shop = await openTrader(context, { A: 9, B: 9 });
  await shop.place("o", { A: 2 });
  await shop.amend("o", "same", { A: 2 });
  await shop.amend("o", "longer", undefined, { holdSeconds: 9_000 });
  await shop.amend("o", "shorter", undefined, { holdSeconds: 60 });
  await shop.cancelPart("o", "c", { A: 1 });
  await expire(shop, "o");
  await shop.amend("o", "again", { A: 1, B: 3 });
  await shop.pay("o");
  await shop.amend("o", "swap", { B: 4 });
  const { steps } = await storyOf(shop, "o");
  const told = steps.map(({ kind, lines, hold }) =>
    kind === "amend"
      ? [lines.map(({ sku, before, after }) => `${sku} ${before}>${after}`).join(), hold?.isLater]
      : kind,
  );
  expect(told).toEqual([
    "reserve",
    ["", undefined],
    ["", true],
    ["", false],
    "cancel",
    "expire",
    ["B 0>3", true],
    "pay",
    ["A 1>0,B 3>4", undefined],
  ]);
});

it("foresees what a late payment is told by a sale that the order never named", async () => {
  const shop = await openTrader(context, { M: 9, L: 9 });
  await shop.place("late", { M: 2 }, { buyer: "Ann@example.com" });
  await expire(shop, "late");
  async function expectForeseen(code) {
    const { paymentRefusal } = await storyOf(shop, "late");
    const answer = await shop.pay("late");
    expect([paymentRefusal?.code, paymentRefusal]).toEqual([code, answer.ok ? undefined : answer]);
  }
  const items = ["M", "L"].map((sku) => ({ sku, quota: 2 }));
  await shop.schedule({ id: "soon", items, exclusive: true, startsAt: "2099-01-01T00:00:00Z" });
  await expectForeseen("sale_not_started");
  await context.engine.endSale(shop.caller, "soon");
  await shop.schedule({ id: "drop", items, exclusive: true, perBuyerLimit: 2 });
  await shop.place("rival", { M: 1 }, { buyer: "bo" });
  await expectForeseen("sale_sold_out");
  await shop.cancel("rival");
  await shop.place("own", { L: 1 }, { buyer: "ann@example.com" });
  await expectForeseen("buyer_limit");
  await shop.cancel("own");
  await expectForeseen(undefined);

  const inSale = async (sale) => (await listOrders(context, shop.caller, { sale })).items.map(({ id }) => id);
  expect([await inSale("drop"), await inSale("soon")]).toEqual([["own", "rival", "late"], []]);
});

it("gives no two orders the same units, and keeps the others' plan when one ships", async () => {
  const shop = await openTrader(context, { A: 3 });
  await shop.addLocation("north");
  await shop.change(["north", "set-aside"].map((location) => ({ sku: "A", by: 4, location })));
  for (const id of ["a", "b", "c", "unpaid"])
    await shop.place(id, { A: id === "unpaid" ? 1 : 2 }, { paid: id !== "unpaid" });
  const plan = () => readPicking(context, shop.caller, { orderIds: ["c", "b", "a", "unpaid"] });
  const picks = ({ orders }) =>
    orders.map(({ id, lines }) => `${id}: ${lines[0].picks.map((pick) => `${pick.units} ${pick.location}`)}`);
  const first = await plan();
  expect(picks(first)).toEqual(["a: 2 main", "b: 1 main,1 north", "c: 2 north"]);
  expect(first).toMatchObject({
    leftOut: ["unpaid"],
    stops: [
      { location: "main", units: 3 },
      { location: "north", units: 3 },
    ],
  });
  await shop.ship("c", "s", undefined, { location: "north" });
  expect(picks(await plan())).toEqual(picks(first).slice(0, 2));
});
