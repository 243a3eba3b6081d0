import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { numbered } from "../../../test/spread";
import { codeOf, openTrader, times } from "../../../test/trader";
import { inKeys } from "../../../test/words";
import { MAX_KEYS_SEARCHED } from "../../db/queries/orders/conditions";
import { exportOrders } from "./export-orders";
import { listOrders } from "./list-orders";
import { readOrderStory } from "./read-order-story";
import { shipOrders } from "./ship-orders";

const ODD = 'Ü "[1],\\';
let context: TestContext;
let trader: Awaited<ReturnType<typeof openTrader>>;

beforeAll(async () => {
  context = await openTestContext();
  trader = await openTrader(context, { MUG: 99, "MUG-2": 99, CAP: 99, [ODD]: 99 });
  await trader.schedule({ id: "drop", sku: "CAP", quota: 5 });
  await trader.place("10", { MUG: 1 }, { buyer: "Émile Zola", channel: "Phone", note: "Gift wrap, 蓝色" });
  await trader.place("100", { CAP: 1, "MUG-2": 1, MUG: 12, [ODD]: 2 }, { paid: true });
  await trader.ship("100", "s", { MUG: 10, [ODD]: 1 }, { tracking: 'JD-77"x' });
  await trader.cancelPart("100", "c", { MUG: 2 });
  await trader.place("50%_off", { CAP: 2 }, { sale: "drop", paid: true });
  await trader.ship("50%_off", "s");
  await trader.place("Gone", { MUG: 1 });
  await trader.cancel("Gone");
  await trader.cancel("never came");
  const neighbour = await openTrader(context, { MUG: 9 });
  await neighbour.place("1000", { MUG: 1 });
});
afterAll(() => context.close());

it.each([
  [{}, ["never came", "Gone", "50%_off", "100", "10"]],
  [{ status: "open" }, ["100", "10"]],
  [{ status: "cancelled" }, ["never came", "Gone"]],
  [{ sale: "drop" }, ["50%_off"]],
  [{ sku: "mug" }, ["Gone", "100", "10"]],
  [{ sku: "mug", status: "open" }, ["10"]],
  [{ sku: "mug", status: "paid" }, []],
  [{ sku: ODD, status: "open" }, ["100"]],
  [{ sku: "MU" }, []],
  [{ q: "10" }, ["10", "100"]],
  [{ q: "10", status: "paid" }, ["100"]],
  [{ q: "gON" }, ["Gone"]],
  [{ q: "émi" }, ["10"]],
  [{ q: "zola emile" }, ["10"]],
  [{ q: "%" }, ["50%_off"]],
  [{ q: "Cap" }, ["50%_off", "100"]],
  [{ q: "😀" }, []],
  [{ q: "phone 蓝色 WRAP" }, ["10"]],
  [{ q: 'd-77"X' }, ["100"]],
  [{ q: "tracking" }, []],
  [{ channel: "Phone" }, ["10"]],
  [{ status: "open", sort: "oldest" }, ["10", "100"]],
  [{ from: "2020-01-01T00:00:00Z", status: "held" }, ["10"]],
  [{ to: "2020-01-01T00:00:00Z" }, []],
])("finds the orders for %j", async (query, ids) => {
  const { items } = await listOrders(context, trader.caller, query);
  expect(items.map(({ id }) => id)).toEqual(ids);
});

it("counts open orders, and sums a long order up with the SKU asked for first", async () => {
  expect((await listOrders(context, trader.caller, {})).counts).toEqual({ held: 1, paid: 1 });
  expect((await listOrders(context, trader.caller, { sku: ODD })).items).toMatchObject([
    { lines: [{ sku: ODD, units: 1 }, { sku: "CAP" }], lineCount: 3, units: 1, totals: { shipped: 11, cancelled: 2 } },
  ]);
});

it.each([2, MAX_KEYS_SEARCHED + 1])(
  "names a product of %i SKUs, and finds its orders of every status",
  async (size) => {
    const shop = await openTrader(context, Object.fromEntries(numbered("TEE", size).map((code) => [code, 9])));
    const [first, second] = numbered("TEE", size);
    await shop.create({ CAP: 9 });
    await shop.place("shipped", { [first]: 2, CAP: 1 }, { paid: true });
    await shop.ship("shipped", "s");
    await context.engine.archiveSkus(shop.caller, [first]);
    await shop.place("owes another", { [second]: 1, CAP: 1 }, { paid: true });
    await shop.ship("owes another", "s", { [second]: 1 });
    await shop.place("held", { [second]: 3 });
    await shop.place("other", { CAP: 1 });

    const product = `${(await shop.row(first)).product_id}`;
    const list = (status?) => listOrders(context, shop.caller, { product, status });
    const found = async (status?) => (await list(status)).items.map(({ id, units }) => `${id} ${units}`);
    expect((await list()).productName).toBe("Product");
    expect(await found()).toEqual(["held 3", "owes another 0", "shipped 2"]);
    expect([await found("shipped"), await found("open")]).toEqual([["shipped 2"], ["held 3"]]);
  },
);

it("exports the list under its filter, with a row for each line and no formula", async () => {
  const shop = await openTrader(context, { A: 500, B: 500 });
  await shop.place("007", { A: 3, B: 1 }, { paid: true, buyer: "=1+1", channel: "web", note: "@home" });
  await shop.ship("007", "s", { A: 1 }, { tracking: "JD1" });
  await shop.place("unpaid", { A: 1 });
  await times(205, (number) => shop.place(`o${number}`, { B: 1 }, { paid: true }));
  const { bytes } = await exportOrders(context, inKeys(shop.caller), { format: "csv", status: "paid" });
  const rows = parse(await buffer(bytes), { bom: true, columns: true });
  expect([rows.length, new Set(rows.map(({ order }) => order)).size]).toEqual([207, 206]);
  expect(rows.slice(0, 2)).toMatchObject([
    { sku: "A", product: "Product", quantity: "3", shipped: "1", pending: "2", tracking: "JD1", channel: "web" },
    { sku: "B", pending: "1", tracking: "", note: "'@home", buyer: expect.stringMatching(/^[^=]=1\+1$/) },
  ]);
});

it("tells what a stored line owes, whatever follows its numbers", async () => {
  const shop = await openTrader(context, { cafe: 9, café: 9, "😀": 9 });
  for (const id of ["a", "b"]) await shop.place(id, { cafe: 1, café: 2, "😀": 1 }, { paid: true });
  const store = (id, lines) =>
    shop.query("UPDATE orders SET `lines` = ? WHERE shop_id = ? AND id = ?", [JSON.stringify(lines), shop.shop.id, id]);
  await store("a", [
    ["cafe", 1, 1, 0, 0, "x],9"],
    ["café", 2, 0, 0, 1, "cafe"],
    ["😀", 1, 0, 0, 1],
  ]);
  const owing = async (sku) =>
    (await listOrders(context, shop.caller, { sku, status: "open" })).items.map(({ id, units }) => `${id} ${units}`);
  expect([await owing("cafe"), await owing("café"), await owing("😀")]).toEqual([["b 1"], ["b 2", "a 1"], ["b 1"]]);
});

it("tells a whole step that has more rows than its order has lines", async () => {
  const shop = await openTrader(context, { A: 2 });
  await shop.addLocation("north");
  await shop.change([{ sku: "A", by: 3, location: "north" }]);
  await shop.place("o", { A: 5 }, { paid: true });
  await shop.ship("o", "s");
  const { steps } = await readOrderStory(context, shop.caller, { orderId: "o" });
  expect(steps.at(-1).lines).toEqual([
    { sku: "A", quantity: 2, location: "main" },
    { sku: "A", quantity: 3, location: "north" },
  ]);
});

it("tells an order's own steps, and none of the next order's", async () => {
  const { steps } = await readOrderStory(context, trader.caller, { orderId: "100" });
  expect(steps.map(({ kind, lines }) => `${kind} ${lines.map(({ quantity }) => quantity)}`)).toEqual([
    "reserve 1,1,12,2",
    "pay 1,1,12,2",
    "ship 10,1",
    "cancel 2",
  ]);
  expect(await readOrderStory(context, trader.caller, { orderId: "never came" })).toMatchObject({ steps: [] });
  expect(codeOf(await readOrderStory(context, trader.caller, { orderId: "1000" }))).toBe("order_not_found");
});

it("meets each match once across pages, and ships them once however often it is asked", async () => {
  const busy = await openTrader(context, { MUG: 200 });
  await busy.place("o", { MUG: 1 });
  await times(70, (number) => busy.place(`o${number}`, { MUG: 1 }, { paid: true }));
  const first = await listOrders(context, busy.caller, { q: "o" });
  const second = await listOrders(context, busy.caller, { q: "o", cursor: first.nextCursor });
  const queue = await listOrders(context, busy.caller, { status: "paid" });
  expect(queue.items[0].id).toBe(second.items.at(-1).id);
  const orderIds = [...first.items, ...second.items].map(({ id }) => id);
  expect([orderIds.length, new Set(orderIds).size, second.nextCursor]).toEqual([71, 71, null]);

  const orders = orderIds.map((orderId) => ({ orderId, expectedVersion: 2 }));
  for (const _ of ["first try", "retry"]) {
    expect(await shipOrders(context, busy.caller, { id: "batch", orders })).toMatchObject({
      shipped: 70,
      refused: [{ orderId: "o", refusal: { code: "order_not_paid" } }],
    });
    expect(await busy.level("MUG")).toBe("130/129");
  }
});
