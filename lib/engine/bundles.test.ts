import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, linesOf, openTrader, tally, times } from "../../test/trader";
import { readSku } from "../services/catalogue/read-sku";
import { readEvents } from "../services/history/read-events";
import { readOrder } from "../services/orders/read-order";
import { shipInParts } from "../services/orders/ship-orders";
import { watchSale } from "../services/sales/watch-sale";
import { Return, Shipment } from "../stock/commands";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());

const named = (prefix, count, units) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${prefix}${at}`, units]));

async function openGiftShop(stock = {}) {
  const shop = await openTrader(context, { BEAN: 7, MUG: 5, BOX: 0, ...stock });
  expect(codeOf(await shop.bundle("BOX", { BEAN: 2, MUG: 1 }))).toBe("ok");
  const sku = async (code) => (await readSku(context, shop.caller, { code })).sku;
  return {
    ...shop,
    sku,
    levels: async () => [await shop.level("BEAN"), await shop.level("MUG"), (await sku("BOX")).available].join(" "),
    lines: async (orderId) => (await readOrder(context, shop.caller, { orderId })).order.lines,
    shipLines: (orderId, id, lines) => context.engine.shipOrder(shop.caller, orderId, Shipment.parse({ id, lines })),
    returnLines: (orderId, id, lines) => context.engine.returnOrder(shop.caller, orderId, Return.parse({ id, lines })),
  };
}

describe("a bundle", () => {
  test("has what its parts make, and no units of its own", async () => {
    const shop = await openGiftShop();
    const parts = [
      { sku: "BEAN", quantity: 2 },
      { sku: "MUG", quantity: 1 },
    ];
    expect(await shop.sku("box")).toMatchObject({ actual: 3, available: 3, pending: 0, parts, stores: "agree" });
    expect(codeOf(await shop.bundle("BOX", { BEAN: 2, MUG: 1 }))).toBe("replayed");
    expect((await shop.ledger()).at(-1)).toMatchObject({ kind: "define", note: "2 × BEAN, 1 × MUG" });
    await shop.addLocation("back");
    const refusals = [
      await shop.change([{ sku: "BOX", actual: 3, expectedActual: 0 }]),
      await shop.change([{ sku: "BOX", by: 1 }]),
      await shop.move("m", "main", "back", { BOX: 1 }),
      await shop.send("po", { BOX: 1 }, { supplier: "Kiln", to: "main" }),
    ];
    await shop.send("po2", { MUG: 1 }, { supplier: "Kiln", to: "main" });
    refusals.push(await shop.amendDelivery("po2", "a", { BOX: 1 }));
    expect(tally(refusals)).toEqual({ sku_is_bundle: 5 });
    expect(await shop.problems()).toEqual([]);
  });

  test("is checked together with the same SKU on its own", async () => {
    const shop = await openGiftShop();
    expect(await shop.place("o", { BOX: 2, BEAN: 4 })).toMatchObject({
      code: "insufficient_stock",
      lines: [{ sku: "BEAN", requested: 8, available: 7 }],
    });
    expect(await shop.levels()).toBe("7/7 5/5 3");
  });

  test("ships as it was ordered, whatever its parts are by then, and one part comes back alone", async () => {
    const shop = await openGiftShop();
    await shop.place("o", { BOX: 2 }, { paid: true });
    expect(await shop.levels()).toBe("7/3 5/3 1");
    await shop.bundle("BOX", { BEAN: 3 });
    await shop.forget();
    const { order } = await shop.ship("o", "s");
    expect(order.shipments[0].lines).toEqual([
      { sku: "BEAN", quantity: 4, location: "main", bundle: "BOX" },
      { sku: "MUG", quantity: 2, location: "main", bundle: "BOX" },
    ]);
    expect(await shop.levels()).toBe("3/3 3/3 1");

    expect(codeOf(await shop.takeBack("o", "loose", { MUG: 1 }))).toBe("exceeds_order");
    await shop.returnLines("o", "r1", [{ sku: "MUG", quantity: 1, bundle: "box" }]);
    expect(await shop.level("MUG")).toBe("4/4");
    const parts = (beans, mugs) => [
      { sku: "BEAN", quantity: 2, returned: beans },
      { sku: "MUG", quantity: 1, returned: mugs },
    ];
    expect(await shop.lines("o")).toEqual([
      { sku: "BOX", quantity: 2, shipped: 2, returned: 0, cancelled: 0, parts: parts(0, 1) },
    ]);
    expect(await shop.takeBack("o", "both", { BOX: 2 })).toMatchObject({
      code: "exceeds_order",
      lines: [{ sku: "MUG", bundle: "BOX", requested: 2, left: 1 }],
    });
    expect((await shop.takeBack("o", "r2", { BOX: 1 })).order.lines).toMatchObject([
      { returned: 1, parts: parts(2, 2) },
    ]);

    expect(codeOf(await shop.undoShipment("o", "s"))).toBe("shipment_returned");
    await shop.undoReturn("o", "r1");
    await shop.undoReturn("o", "r2");
    expect((await shop.undoShipment("o", "s")).order.lines).toMatchObject([{ shipped: 0, parts: parts(0, 0) }]);
    expect(await shop.levels()).toBe("7/3 5/3 1");
    expect(await shop.problems()).toEqual([]);
  });

  test("is cancelled apart from the same SKU on its own", async () => {
    const shop = await openGiftShop();
    await shop.place("o", { BOX: 1, BEAN: 1 });
    expect(codeOf(await shop.cancelPart("o", "two", { BEAN: 2 }))).toBe("exceeds_order");
    await shop.cancelPart("o", "c", { BOX: 1 });
    expect(await shop.levels()).toBe("7/6 5/5 3");
    expect(await shop.status("o")).toBe("held");
  });

  test("grows by the order's own parts, takes the new ones once it is ordered afresh, and swaps for its contents", async () => {
    const shop = await openGiftShop({ TEA: 9 });
    await shop.place("o", { BOX: 1 }, { paid: true });
    await shop.bundle("BOX", { BEAN: 1, TEA: 1 });
    await shop.amend("o", "more", { BOX: 3 });
    expect([await shop.level("BEAN"), await shop.level("MUG"), await shop.level("TEA")]).toEqual(["7/1", "5/2", "9/9"]);
    expect(codeOf(await shop.amend("o", "swap", { BEAN: 7 }))).toBe("ok");
    const { order } = await shop.amend("o", "afresh", { BOX: 2 });
    expect(order.lines[0].parts.map(({ sku, quantity }) => `${quantity} ${sku}`)).toEqual(["1 BEAN", "1 TEA"]);
    await shop.bundle("BOX", null);
    expect(await shop.amend("o", "plain", { BOX: 3 })).toMatchObject({
      issues: [{ message: expect.stringMatching(/no longer/) }],
    });
    expect((await shop.ship("o", "s")).order.status).toBe("shipped");
    expect([await shop.level("BEAN"), await shop.level("MUG"), await shop.level("TEA")]).toEqual(["5/5", "5/5", "7/7"]);
    expect(await shop.problems()).toEqual([]);
  });

  test.each(["held", "paid", "expired"])(
    "takes its new parts in a %s order, though its drop has sold out",
    async (status) => {
      const shop = await openGiftShop({ TEA: 2 });
      await shop.schedule({ id: "drop", sku: "BOX", quota: 2, exclusive: true });
      await shop.place("o", { BOX: 2, BEAN: 3 }, { paid: status === "paid" });
      if (status === "expired") {
        await shop.makeDue("o");
        await expect.poll(() => shop.status("o"), { timeout: 20_000 }).toBe("expired");
      }
      const renew = (id, newParts = ["box"], units?) => shop.amend("o", id, units, { newParts });
      await shop.bundle("BOX", { BEAN: 2, TEA: 2 });
      expect(await renew("short")).toMatchObject({ code: "insufficient_stock", lines: [{ sku: "TEA" }] });
      expect(await renew("plain", ["BEAN"])).toMatchObject({ code: "exceeds_order", lines: [{ sku: "BEAN" }] });
      await shop.bundle("BOX", { BEAN: 2, TEA: 1 });
      const parts = linesOf({ BEAN: 2, TEA: 1 });
      expect((await renew("a")).order.lines[0]).toMatchObject({ quantity: 2, cancelled: 0, parts });
      expect(codeOf(await renew("a"))).toBe("replayed");
      expect([await shop.level("BEAN"), await shop.level("MUG"), await shop.level("TEA")]).toEqual([
        "7/0",
        "5/5",
        "2/0",
      ]);

      await shop.bundle("BOX", { MUG: 4 });
      const { lines } = (await renew("fewer", ["BOX"], { BOX: 1 })).order;
      expect(lines[0]).toMatchObject({ quantity: 2, cancelled: 1, parts: linesOf({ MUG: 4 }) });
      expect([await shop.level("BEAN"), await shop.level("MUG"), await shop.level("TEA")]).toEqual([
        "7/7",
        "5/1",
        "2/2",
      ]);
      await shop.query("UPDATE skus SET held = held + 1 WHERE shop_id = ? AND sku_key = 'mug'", [shop.shop.id]);
      expect(await shop.problems()).not.toContainEqual(expect.objectContaining({ record: "order" }));
    },
  );

  test("keeps its parts once one has shipped", async () => {
    const shop = await openGiftShop();
    await shop.place("o", { BOX: 2 }, { paid: true });
    await shop.ship("o", "s", { BOX: 1 });
    expect(await shop.amend("o", "a", undefined, { newParts: ["BOX"] })).toMatchObject({
      code: "exceeds_order",
      lines: [{ sku: "BOX", requested: 2, left: 1 }],
    });
  });

  test("ships only whole, with each part from where it lies", async () => {
    const shop = await openGiftShop();
    await shop.addLocation("back");
    await shop.move("m", "main", "back", { BEAN: 4 });
    await shop.place("o", { BOX: 2, BEAN: 2 }, { paid: true });
    const part = (sku, quantity, location?) => ({ sku, quantity, location, bundle: "BOX" });
    for (const lines of [[part("BEAN", 2)], [part("BEAN", 3), part("MUG", 1)]])
      expect(await shop.shipLines("o", "split", lines)).toMatchObject({
        issues: [{ message: expect.stringMatching(/whole bundles/) }],
      });
    expect(await shop.ship("o", "main", { BOX: 1, BEAN: 2 }, { location: "main" })).toMatchObject({
      code: "location_short",
      lines: [{ sku: "BEAN", requested: 4, units: 3 }],
    });
    const first = await shop.shipLines("o", "s1", [part("BEAN", 2, "back"), part("MUG", 1)]);
    expect(first.order.lines).toMatchObject([
      { sku: "BOX", shipped: 1 },
      { sku: "BEAN", shipped: 0 },
    ]);
    expect((await shop.ship("o", "s2")).order.status).toBe("shipped");
    expect(JSON.parse((await shop.row("BEAN")).levels)).toEqual({ back: 1 });
    expect(await shop.problems()).toEqual([]);
  });

  test("sells no more than its parts allow to a crowd that also buys them alone", async () => {
    const shop = await openGiftShop({ BEAN: 41, MUG: 100 });
    const results = await times(100, (index) => shop.place(`o${index}`, index % 2 ? { BOX: 1 } : { BEAN: 1 }));
    expect(results.reduce((sum, { ok }, index) => sum + (ok ? 1 + (index % 2) : 0), 0)).toBe(41);
    expect(await shop.level("BEAN")).toBe("41/0");
  });

  test("with more parts than an order may have lines is refused, and says how many fit", async () => {
    const shop = await openTrader(context, { ...named("P", 50, 100), ...named("B", 20, 0) });
    await times(20, (at) => shop.bundle(`B${at}`, named("P", 50, 1)));
    expect(await shop.place("o", named("B", 20, 1))).toMatchObject({ code: "too_many_rows", limit: 1000, fits: 19 });
    expect(codeOf(await shop.place("o", named("B", 19, 1), { paid: true }))).toBe("ok");
    expect(codeOf(await shop.amend("o", "a", named("B", 20, 1)))).toBe("too_many_rows");
    expect((await shop.ship("o", "s")).order.status).toBe("shipped");
    expect(await shop.level("P49")).toBe("81/81");
  });

  test("stays whole where a shipment from many locations must be divided", async () => {
    const shop = await openTrader(context, { ...named("P", 50, 60), ...named("B", 2, 0) });
    await times(2, (at) => shop.bundle(`B${at}`, named("P", 50, 30)));
    for (let at = 0; at < 59; at++) {
      await shop.addLocation(`at${at}`);
      await shop.move(`m${at}`, "main", `at${at}`, named("P", 50, 1));
    }
    await shop.place("o", named("B", 2, 1), { paid: true });
    expect(await shop.ship("o", "s")).toMatchObject({ code: "too_many_rows", fits: 1 });
    const shipment = { id: "s", lines: linesOf(named("B", 2, 1)) };
    const { order } = await shipInParts(context, shop.caller, { orderId: "o", shipment });
    expect(order.shipments.map(({ lines }) => [...new Set(lines.map(({ bundle }) => bundle))])).toEqual([
      ["B0"],
      ["B1"],
    ]);
    expect([order.status, await shop.problems()]).toEqual(["shipped", []]);
  });
});

describe("in a drop", () => {
  test("a bundle is no way round its part's exclusive sale", async () => {
    const shop = await openGiftShop({ TEA: 1 });
    await shop.place("early", { TEA: 1 });
    await shop.schedule({ id: "drop", sku: "MUG", quota: 1, exclusive: true });
    const refusal = { code: "sku_in_sale", lines: [{ sku: "MUG", bundle: "BOX", sale: "drop" }] };
    expect(await shop.place("o", { BOX: 1 })).toMatchObject(refusal);
    expect(await shop.place("o", { BOX: 1, MUG: 1 }, { sale: "drop" })).toMatchObject(refusal);
    expect(await shop.amend("early", "a", { BOX: 1 })).toMatchObject(refusal);
    const parts = [{ shop: shop.shop, lines: [{ sku: "BOX", quantity: 1 }] }];
    expect(await context.engine.checkout({ id: "cart", holdSeconds: 60, actor: "cli", parts })).toMatchObject(refusal);
    await shop.schedule({ id: "boxes", sku: "BOX", quota: 1 });
    const board = async () => (await watchSale(context, shop.caller, { saleId: "boxes" })).sale;
    expect(await board()).toMatchObject({ phase: "noStock", items: [{ heldPart: { sku: "MUG", sale: "drop" } }] });
    await context.engine.endSale(shop.caller, "drop");
    expect((await board()).phase).toBe("live");
    expect(codeOf(await shop.place("o", { BOX: 1 }))).toBe("ok");
  });

  test("its quota counts bundles", async () => {
    const shop = await openGiftShop();
    await shop.schedule({ id: "drop", sku: "BOX", quota: 2, exclusive: true, perBuyerLimit: 1 });
    const results = await times(3, (at) => shop.place(`o${at}`, { BOX: 1 }, { buyer: `b${at}` }));
    expect(tally(results)).toEqual({ ok: 2, sale_sold_out: 1 });
    await shop.cancel("o0");
    expect(codeOf(await shop.place("again", { BOX: 1 }, { buyer: "b1" }))).toBe("buyer_limit");
    expect(await shop.levels()).toBe("7/5 5/4 2");
    expect(await shop.problems()).toEqual([]);
  });
});

describe("the parts", () => {
  test("are plain SKUs that are on sale, also after a rebuild", async () => {
    const shop = await openGiftShop({ CRATE: 0, TEA: 1 });
    const { engine } = context;
    await shop.wipe();
    const isPart = { code: "sku_is_part", lines: [{ sku: "MUG", bundles: ["BOX"], bundleCount: 1 }] };
    expect(await engine.archiveSkus(shop.caller, ["MUG"])).toMatchObject(isPart);
    expect(await shop.bundle("MUG", { TEA: 1 })).toMatchObject(isPart);
    expect(await shop.bundle("CRATE", { BOX: 1 })).toMatchObject({ code: "sku_is_bundle", lines: [{ sku: "BOX" }] });
    expect(await shop.bundle("CRATE", { Nope: 1 })).toMatchObject({ code: "sku_not_found", lines: [{ sku: "Nope" }] });
    expect(await shop.bundle("CRATE", { CRATE: 1 })).toMatchObject({
      issues: [{ message: expect.stringMatching(/itself/) }],
    });
    expect(await shop.bundle("TEA", { MUG: 1 })).toMatchObject({ code: "sku_has_stock", lines: [{ units: 1 }] });
    expect(await shop.takePreorders("BOX", 5)).toMatchObject({ issues: [{ path: "preorder" }] });

    expect(codeOf(await engine.archiveSkus(shop.caller, ["MUG", "BOX"]))).toBe("ok");
    expect(await engine.restoreSkus(shop.caller, ["BOX"])).toMatchObject({
      code: "sku_not_found",
      lines: [{ sku: "MUG" }],
    });
    expect(codeOf(await shop.create({ BOX: 4 }))).toBe("sku_is_bundle");
    expect(codeOf(await engine.restoreSkus(shop.caller, ["BOX", "MUG"]))).toBe("ok");
    expect(await engine.archiveSkus(shop.caller, ["MUG"])).toMatchObject(isPart);
    expect(await shop.problems()).toEqual([]);
  });

  test("keep their place through a change of code, and two spellings of one add up", async () => {
    const shop = await openGiftShop();
    await shop.rename("BEAN", "COFFEE");
    await shop.bundle("BOX", { BEAN: 1, COFFEE: 2 });
    expect(await shop.sku("BOX")).toMatchObject({ available: 2, parts: [{ sku: "COFFEE", quantity: 3 }] });
  });

  test("of a SKU that sold by itself before get none of its old returns", async () => {
    const shop = await openTrader(context, { BOX: 1, MUG: 1 });
    await shop.place("old", { BOX: 1 }, { paid: true });
    await shop.ship("old", "s");
    expect(codeOf(await shop.bundle("BOX", { MUG: 1 }))).toBe("ok");
    expect(codeOf(await shop.undoShipment("old", "s"))).toBe("sku_is_bundle");
    expect(codeOf(await shop.takeBack("old", "r", { BOX: 1 }))).toBe("sku_is_bundle");
    expect(codeOf(await shop.takeBack("old", "r", { BOX: 1 }, { restock: false }))).toBe("ok");
    expect([await shop.level("BOX"), await shop.level("MUG")]).toEqual(["0/0", "1/1"]);
  });
});

test("the feed tells of a bundle's parts, its orders and its number", async () => {
  const shop = await openGiftShop();
  await shop.place("o", { BOX: 2, BEAN: 1 }, { paid: true });
  await shop.ship("o", "s");
  await shop.returnLines("o", "r", [{ sku: "BEAN", quantity: 2, bundle: "BOX" }]);
  const { items } = await readEvents(context, shop.caller, { limit: 100 });
  const ofType = (type) => items.filter((event) => event.type === type);
  expect(ofType("sku.changed")).toMatchObject([
    {
      sku: "BOX",
      preorder: null,
      parts: [
        { sku: "BEAN", quantity: 2 },
        { sku: "MUG", quantity: 1 },
      ],
    },
  ]);
  const ordered = [
    { sku: "BOX", quantity: 2 },
    { sku: "BEAN", quantity: 1 },
  ];
  for (const type of ["order.held", "order.paid", "order.shipped"]) expect(ofType(type)[0].lines).toEqual(ordered);
  expect(ofType("order.returned")[0].lines).toEqual([{ sku: "BEAN", quantity: 2, bundle: "BOX" }]);
  const changes = ofType("stock.changed");
  expect(changes.at(-1)).toMatchObject({ sku: "BEAN", available: 4, bundles: [{ sku: "BOX", available: 2 }] });
  expect(changes.find(({ kind }) => kind === "define")).toMatchObject({ sku: "BOX", available: 2 });
  expect(changes.find(({ kind }) => kind === "ship").bundles).toBeUndefined();

  await shop.returnLines(
    "o",
    "whole",
    linesOf({ BEAN: 2, MUG: 1 }).map((line) => ({ ...line, bundle: "BOX" })),
  );
  await shop.undoReturn("o", "whole");
  const later = await readEvents(context, shop.caller, { limit: 9, types: ["order.returned", "order.return_undone"] });
  expect(later.items.slice(1).map(({ lines }) => lines)).toEqual([linesOf({ BOX: 1 }), linesOf({ BOX: 1 })]);
  await shop.query("DELETE FROM orders WHERE shop_id = ?", [shop.shop.id]);
  await context.engine.repair(shop.caller);
  expect(await shop.problems()).toEqual([]);
});

describe("an edit by hand", () => {
  test.each([
    ["UPDATE skus SET parts = '[[\"mug\",1]]' WHERE shop_id = ? AND sku_key = 'box'"],
    ["UPDATE skus SET parts = NULL WHERE shop_id = ? AND sku_key = 'box'"],
    ["UPDATE skus SET parts = '[[\"bean\",1]]' WHERE shop_id = ? AND sku_key = 'mug'"],
    ["DELETE FROM bundle_parts WHERE shop_id = ?"],
    ["DELETE FROM skus WHERE shop_id = ? AND sku_key = 'box'"],
    ["DELETE FROM orders WHERE shop_id = ?"],
    ["UPDATE orders SET `lines` = '[[\"bean\",1,0,0,0]]' WHERE shop_id = ?"],
  ])("is found and put back: %s", async (edit) => {
    const shop = await openGiftShop();
    await shop.place("o", { BOX: 2, BEAN: 1 }, { paid: true });
    await shop.ship("o", "s", { BOX: 1 });
    const lines = await shop.lines("o");
    await shop.query(edit, [shop.shop.id]);
    expect(await shop.problems()).not.toEqual([]);
    await shop.allowRebuild();
    await context.engine.repair(shop.caller);
    expect(await shop.problems()).toEqual([]);
    expect(JSON.stringify(await shop.lines("o")).toUpperCase()).toBe(JSON.stringify(lines).toUpperCase());
    expect(await shop.levels()).toBe("5/2 4/3 1");
  });

  test("of the parts is undone by a rebuild", async () => {
    const shop = await openGiftShop();
    await shop.query("UPDATE skus SET parts = '[[\"mug\",1]]' WHERE shop_id = ? AND sku_key = 'box'", [shop.shop.id]);
    await shop.wipe();
    await shop.place("o", { BOX: 1 });
    expect(await shop.levels()).toBe("7/5 5/4 2");
  });
});
