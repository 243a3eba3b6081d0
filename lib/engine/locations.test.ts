import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, openTrader, tally, times } from "../../test/trader";
import { editSkus } from "../services/catalogue/edit-skus";
import { readEvents } from "../services/history/read-events";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

/** Both stores and the history must agree, before a reload and after. */
async function expectStock(shop, level, rest) {
  for (const step of [() => {}, shop.wipe]) {
    await step();
    const row = await shop.row("A");
    expect([await shop.level("A"), await shop.problems()]).toEqual([level, []]);
    expect({ ...row, levels: JSON.stringify(Object.entries(JSON.parse(row.levels) ?? {}).sort()) }).toMatchObject({
      ...rest,
      ...(rest.levels && { levels: JSON.stringify(Object.entries(rest.levels).sort()) }),
    });
  }
  expect(await shop.rebuildCauses()).not.toContain("numbers_differ");
}

describe("main has 6 and north 4, and an order for 7 is paid", () => {
  async function twoSites() {
    const shop = await openTrader(context, { A: 6 });
    await shop.addLocation("north");
    await shop.change([{ sku: "A", by: 4, location: "north" }]);
    await shop.place("o", { A: 7 }, { paid: true });
    return shop;
  }
  const count = (shop, location, expectedActual, actual) =>
    shop.change([{ sku: "A", location, expectedActual, actual }]);

  it("ships in shipping order, or from where it is told", async () => {
    const shop = await twoSites();
    expect(await shop.ship("o", "s", undefined, { location: "north" })).toMatchObject({
      code: "location_short",
      lines: [{ location: "north", units: 4, requested: 7 }],
    });
    expect(codeOf(await shop.ship("o", "s", undefined, { location: "set-aside" }))).toBe("invalid_request");
    expect(codeOf(await shop.ship("o", "s", undefined, { location: "south" }))).toBe("location_not_found");
    const { order } = await shop.ship("o", "s", undefined, { tracking: "1Z" });
    expect(order.shipments).toMatchObject([
      {
        id: "s",
        tracking: "1Z",
        lines: [
          { quantity: 6, location: "main" },
          { quantity: 1, location: "north" },
        ],
      },
    ]);
    await expectStock(shop, "3/3", { levels: { north: 3 } });
    expect((await shop.ship("o", "s", undefined, { tracking: "1Z" })).order).toEqual(order);
    const { items } = await readEvents(context, shop, { limit: 100 });
    expect(items.find(({ type }) => type === "order.shipped").lines).toEqual([{ sku: "A", quantity: 7 }]);
  });

  it("follows a new shipping order, and a line's own location", async () => {
    const shop = await twoSites();
    await context.engine.editLocation(shop.caller, "north", { position: 0 });
    await shop.ship("o", "s", undefined, {
      lines: [
        { sku: "A", quantity: 1, location: "main" },
        { sku: "A", quantity: 6 },
      ],
    });
    await expectStock(shop, "3/3", { levels: {} });
  });

  it("counts one location, never below pending", async () => {
    const shop = await twoSites();
    expect(codeOf(await count(shop, undefined, 10, 9))).toBe("location_required");
    expect((await count(shop, "north", 10, 1)).lines).toMatchObject([{ code: "stale_count", actual: 4 }]);
    expect(codeOf(await count(shop, "north", 4, 1))).toBe("ok");
    expect(codeOf(await count(shop, "north", 1, 0))).toBe("below_pending");
    expect(codeOf(await shop.change([{ sku: "A", by: -2, location: "north" }]))).toBe("location_short");
    await expectStock(shop, "7/0", { levels: { main: 6, north: 1 } });
  });

  it("counts two locations in one step, whichever comes first", async () => {
    const shop = await twoSites();
    const changes = [
      { sku: "A", location: "main", expectedActual: 6, actual: 0 },
      { sku: "A", location: "north", expectedActual: 4, actual: 9 },
    ];
    expect((await shop.change(changes)).skus).toMatchObject([{ actual: 9, levels: [{ location: "north", units: 9 }] }]);
    await expectStock(shop, "9/2", { levels: { north: 9 } });
  });

  it("moves between selling locations without changing what is on sale, once", async () => {
    const shop = await twoSites();
    expect(tally(await times(3, () => shop.move("m", "main", "north", { A: 6 })))).toEqual({ ok: 1, replayed: 2 });
    const rows = (await shop.ledger()).filter(({ kind }) => kind === "move");
    expect(rows.map((row) => [row.location, row.units_change, row.units, row.actual, row.available])).toEqual([
      ["main", -6, 0, 10, 3],
      ["north", 6, 10, 10, 3],
    ]);
    await expectStock(shop, "10/3", { levels: { north: 10 } });
  });

  it("sets aside only what no order needs", async () => {
    const shop = await twoSites();
    await shop.move("m1", "main", "set-aside", { A: 3 });
    expect(codeOf(await shop.move("m2", "main", "set-aside", { A: 1 }))).toBe("below_pending");
    await expectStock(shop, "7/0", { unsellable: 3 });
  });

  it.each([
    [{ location: "set-aside" }, 2],
    [{ restock: false }, 0],
  ])("never puts a return with %j on sale", async (how, unsellable) => {
    const shop = await twoSites();
    await shop.ship("o", "s");
    expect((await shop.takeBack("o", "r", { A: 2 }, how)).order.lines).toMatchObject([{ returned: 2 }]);
    expect(codeOf(await shop.takeBack("o", "r", { A: 2 }))).toBe("id_reused");
    expect((await shop.ledger()).at(-1)).toMatchObject({ kind: "return", available_change: 0 });
    await expectStock(shop, "3/3", { unsellable });
  });

  it("deletes only an empty location, also after a reload", async () => {
    const shop = await twoSites();
    const remove = async (id) => codeOf(await context.engine.deleteLocation(shop.caller, id));
    await shop.wipe();
    expect([await remove("north"), await remove("set-aside"), await remove("south")]).toEqual([
      "location_in_use",
      "location_in_use",
      "location_not_found",
    ]);
    await shop.move("m", "north", "main", { A: 4 });
    expect([await remove("north"), await remove("north")]).toEqual(["ok", "replayed"]);
    expect(codeOf(await shop.move("back", "main", "north", { A: 1 }))).toBe("location_not_found");
    await expectStock(shop, "10/3", { levels: {} });
  });
});

describe("deliveries", () => {
  const purchase = (shop, id, quantity, unitCost) =>
    shop.send(id, {}, { to: "main", supplier: "Kiln", lines: [{ sku: "A", quantity, unitCost }] });

  it("receives a purchase order in parts, once each, at a weighted average cost", async () => {
    const shop = await openTrader(context, { A: 10 });
    await editSkus(context, shop.caller, { skus: [{ code: "A", unitCost: "2.0000" }] });
    await purchase(shop, "po", 40, "4.00");
    await expectStock(shop, "10/10", { incoming: 40, in_transit: 0 });
    expect(codeOf(await context.engine.archiveSkus(shop.caller, ["A"]))).toBe("sku_incoming");
    expect(tally(await times(2, () => shop.receive("po", "r", { A: 30 })))).toEqual({ ok: 1, replayed: 1 });
    await expectStock(shop, "40/40", { incoming: 10, unit_cost: "3.5000" });
    expect((await shop.closeDelivery("po")).delivery).toMatchObject({
      status: "closed",
      lines: [{ quantity: 40, received: 30 }],
    });
    expect([codeOf(await shop.closeDelivery("po")), codeOf(await shop.receive("po", "late"))]).toEqual([
      "replayed",
      "delivery_closed",
    ]);
    await expectStock(shop, "40/40", { incoming: 0 });
  });

  it("takes more than was ordered, and puts damaged units aside", async () => {
    const shop = await openTrader(context, { A: 0 });
    await purchase(shop, "po", 5, "1.5");
    const { delivery } = await shop.receive("po", "r", undefined, { lines: [{ sku: "A", quantity: 6, damaged: 2 }] });
    expect(delivery).toMatchObject({ status: "closed", lines: [{ quantity: 5, received: 6 }] });
    await expectStock(shop, "4/4", { unsellable: 2, incoming: 0, unit_cost: "1.5000" });
    const { items } = await readEvents(context, shop, { limit: 100 });
    expect(items.map(({ type }) => type).filter((type) => type !== "stock.changed")).toEqual([
      "delivery.sent",
      "delivery.received",
      "delivery.closed",
      "stock.back",
    ]);
  });

  it.each([
    ["lost", "9/9", "lose"],
    ["back", "10/10", "send_back"],
  ])("accounts for every unit of a transfer that is closed as %s", async (missing, level, kind) => {
    const shop = await openTrader(context, { A: 10 });
    await shop.addLocation("north");
    await shop.send("t", { A: 4 }, { from: "main", to: "north" });
    await expectStock(shop, "6/6", { incoming: 4, in_transit: 4 });
    expect(codeOf(await context.engine.deleteLocation(shop.caller, "north"))).toBe("location_in_use");
    expect(await shop.receive("t", "r", { A: 5 })).toMatchObject({ code: "exceeds_delivery", lines: [{ left: 4 }] });
    await shop.receive("t", "r", { A: 3 });
    expect(codeOf(await shop.closeDelivery("t"))).toBe("invalid_request");
    await shop.closeDelivery("t", missing);
    expect((await shop.ledger()).at(-1)).toMatchObject({ kind, quantity: 1, reference: "t" });
    await expectStock(shop, level, { incoming: 0, in_transit: 0 });
  });

  it("sends no unit that an order needs", async () => {
    const shop = await openTrader(context, { A: 10 });
    await shop.addLocation("north");
    await shop.place("o", { A: 8 });
    expect(codeOf(await shop.send("t", { A: 4 }, { from: "main", to: "north" }))).toBe("below_pending");
    await expectStock(shop, "10/2", { incoming: 0 });
  });
});
