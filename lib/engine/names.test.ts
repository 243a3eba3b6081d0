import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, linesOf, openNeighbour, openTrader, tally, times } from "../../test/trader";
import { findSku } from "../db/queries/skus";
import { MAX_ALIASES } from "../stock/limits";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

/** BLEU is 5/3, with an open order, and has become BLUE. */
async function openRenamed() {
  const shop = await openTrader(context, { BLEU: 5, RED: 5 });
  await shop.place("first", { BLEU: 2 });
  expect(await shop.rename("BLEU", "BLUE")).toMatchObject({ replayed: false, skus: [{ code: "BLUE", available: 3 }] });
  const find = async (code) => {
    const row = await findSku(shop.site().db, shop.shop.id, code);
    return row && [row.code, row.actual, ...(row.aliases ?? [])].join(" ");
  };
  return { ...shop, find };
}

it("gives an order the new code, replays its first request, and sells by either code, also after a rebuild", async () => {
  const shop = await openRenamed();
  for (const [id, code] of Object.entries({ a: "bleu", b: "Blue" })) {
    expect(await shop.place("first", { BLEU: 2 })).toMatchObject({
      replayed: true,
      order: { lines: [{ sku: "BLUE" }] },
    });
    expect((await shop.place(id, { [code]: 1 })).order.lines).toMatchObject([{ sku: "BLUE", quantity: 1 }]);
    expect(await shop.find(code)).toBe("BLUE 5 BLEU");
    expect(await shop.problems()).toEqual([]);
    await shop.wipe();
  }
  expect(await shop.level("BLEU")).toBe("5/1");
  expect((await shop.ledger()).filter(({ kind }) => kind === "rename")).toMatchObject([{ note: "BLEU → BLUE" }]);
  expect(codeOf(await shop.rename("BLEU", "BLUE", []))).toBe("replayed");
});

it("adds up two codes of one SKU before it checks them, in every kind of request", async () => {
  const shop = await openRenamed();
  const both = (units) => ({ BLEU: units, BLUE: units });
  expect(await shop.place("o", both(2))).toMatchObject({ lines: [{ sku: "BLUE", requested: 4, available: 3 }] });
  expect(await shop.amend("first", "a", both(3))).toMatchObject({ code: "insufficient_stock" });
  expect(await shop.move("m", "main", "set-aside", both(2))).toMatchObject({ code: "below_pending" });
  await shop.addLocation("north");
  expect(await shop.send("t", both(2), { from: "main", to: "north" })).toMatchObject({ code: "below_pending" });
  await shop.pay("first");
  expect(await shop.cancelPart("first", "c", both(2))).toMatchObject({ code: "exceeds_order" });
  expect(await shop.ship("first", "s", both(2), { location: "main" })).toMatchObject({ code: "exceeds_order" });
  const twice = { code: "invalid_request", issues: [{ message: expect.stringContaining("listed twice") }] };
  expect(await shop.change(linesOf(both(2)).map(({ sku }) => ({ sku, by: -2 })))).toMatchObject(twice);
  expect(await shop.schedule({ id: "s", items: ["BLEU", "BLUE"].map((sku) => ({ sku, quota: 1 })) })).toMatchObject(
    twice,
  );
  expect(await shop.level("BLEU")).toBe("5/3");

  expect((await shop.ship("first", "s", both(1), { location: "main" })).order.status).toBe("shipped");
  expect((await shop.takeBack("first", "r", both(1))).order.lines).toMatchObject([{ returned: 2 }]);
  expect((await shop.place("o", both(1))).order.lines).toMatchObject([{ sku: "BLUE", quantity: 2 }]);
  expect(await shop.problems()).toEqual([]);
});

it("keeps each code to one SKU of a shop, however many race for it", async () => {
  const shop = await openRenamed();
  for (const code of ["BLUE", "bleu"]) {
    const taken = { code: "sku_exists", lines: [{ sku: code, takenBy: "BLUE" }] };
    expect(await shop.rename("RED", code)).toMatchObject(taken);
    expect(await shop.rename("RED", undefined, ["FREE", code])).toMatchObject(taken);
    expect(codeOf(await shop.create({ [code]: 1 }))).toBe("sku_exists");
  }
  expect(await shop.find("FREE")).toBeUndefined();
  expect(await shop.rename("GREEN", "X")).toMatchObject({ code: "sku_not_found", lines: [{ sku: "GREEN" }] });
  const racing = await times(3, (n) => (n < 2 ? shop.rename(["RED", "BLUE"][n], "NEW") : shop.create({ NEW: 1 })));
  expect(tally(racing)).toEqual({ ok: 1, sku_exists: 2 });
  await openNeighbour(context, shop, { BLUE: 1, NEW: 1 });
  expect(await shop.problems()).toEqual([]);
});

it("frees a first code that is given up, for a new SKU or for another's", async () => {
  const shop = await openRenamed();
  await shop.rename("BLUE", undefined, []);
  expect(await shop.find("BLEU")).toBeUndefined();
  expect(await shop.place("o", { Bleu: 1 })).toMatchObject({ code: "sku_not_found", lines: [{ sku: "Bleu" }] });
  expect((await shop.create({ BLEU: 9 })).skus).toMatchObject([{ code: "BLEU", actual: 9 }]);
  await shop.wipe();
  expect((await shop.place("o", { BLEU: 9, BLUE: 3 })).order.lines).toMatchObject([{ sku: "BLEU" }, { sku: "BLUE" }]);

  // Two SKUs that were given each other's codes.
  await shop.rename("RED", "SPARE");
  await shop.rename("SPARE", undefined, []);
  await shop.rename("BLEU", "RED");
  await shop.rename("RED", undefined, []);
  await shop.rename("SPARE", "BLEU");
  expect(await Promise.all(["RED", "BLEU", "BLUE"].map(shop.find))).toEqual(["RED 9", "BLEU 5 SPARE", "BLUE 5"]);
  expect(await shop.problems()).toEqual([]);
  expect(await shop.rebuildCauses()).toEqual(["keys_missing"]);
});

it("replays a change whose only code has been given up since", async () => {
  const shop = await openRenamed();
  await shop.change([{ sku: "BLEU", by: 1 }], "once");
  await shop.rename("BLUE", undefined, []);
  expect(await shop.change([{ sku: "BLEU", by: 1 }], "once")).toEqual({ ok: true, replayed: true, skus: [] });
});

it("renames back, changes only the letter case, and bounds the aliases", async () => {
  const shop = await openRenamed();
  await shop.rename("BLUE", "Bleu");
  await shop.rename("RED", "Red");
  expect([await shop.find("BLUE"), await shop.find("RED")]).toEqual(["Bleu 5 BLUE", "Red 5"]);
  const most = Array.from({ length: MAX_ALIASES }, (_, n) => `R${n}`);
  expect(codeOf(await shop.rename("RED", undefined, most))).toBe("ok");
  expect(await shop.rename("RED", "CRIMSON")).toMatchObject({ issues: [{ path: "aliases" }] });
  expect(await shop.problems()).toEqual([]);
});

it("repairs the index of names from the SKUs", async () => {
  const shop = await openRenamed();
  await shop.query("UPDATE sku_names SET sku_key = 'red' WHERE shop_id = ?", [shop.shop.id]);
  expect(await shop.problems()).toContainEqual(expect.objectContaining({ record: "name", id: "blue", store: "mysql" }));
  await shop.allowRebuild();
  expect((await context.engine.repair(shop.caller)).ok).toBe(true);
  expect([await shop.find("BLUE"), await shop.problems()]).toEqual(["BLUE 5 BLEU", []]);
});
