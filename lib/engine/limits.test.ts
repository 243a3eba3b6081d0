import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { numbered, spreadStock } from "../../test/spread";
import { codeOf, linesOf, openTrader, tally, times, untilAnswered } from "../../test/trader";
import { parseEntry } from "./protocol/log";
import { ship } from "./protocol/operations";
import { scriptsOfShard } from "./protocol/scripts";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const LOCATIONS = numbered("site-", 100);
const each = (codes: string[], units: number) => Object.fromEntries(codes.map((code) => [code, units]));

async function spreadShop(count: number, units = 1) {
  const [shop, codes] = [await openTrader(context, { PLAIN: 1 }), numbered("S", count)];
  await spreadStock(context.engine, shop.caller, codes, LOCATIONS, units);
  return { shop, codes };
}

it("refuses a shipment of over 2,000 rows, and takes it divided as the refusal says", async () => {
  const { shop, codes } = await spreadShop(45);
  await shop.place("o", each(codes, 100), { paid: true });
  expect(await shop.ship("o", "s")).toEqual({ ok: false, code: "too_many_rows", limit: 2_000, fits: 20 });
  // A named location is a row too.
  const named = {
    lines: [...linesOf(each(codes, 99)), ...codes.map((sku) => ({ sku, quantity: 1, location: "site-1099" }))],
  };
  expect(await shop.ship("o", "s", undefined, named)).toMatchObject({ code: "too_many_rows", fits: 20 });
  expect([await shop.level("S1000"), await shop.status("o")]).toEqual(["100/0", "paid"]);

  await shop.ship("o", "s", each(codes.slice(0, 20), 100));
  await shop.ship("o", "t", each(codes.slice(20, 40), 100));
  const { order } = await shop.ship("o", "u");
  expect([order.status, order.shipments.map(({ lines }) => lines?.length)]).toEqual([
    "shipped",
    [undefined, 2_000, 500],
  ]);
  await shop.wipe();
  expect((await shop.ship("o", "u")).order).toEqual(order);
  expect([await shop.level("S1044"), await shop.problems()]).toEqual(["0/0", []]);
});

it("leaves the shipments of many short orders to later entries once one has its rows", async () => {
  const { shop } = await spreadShop(60);
  await times(60, (n) => shop.place(`o${n}`, { [`S${1000 + n}`]: 100 }, { paid: true }));
  const script = scriptsOfShard(context.redis, { prefix: context.engine.keyPrefixOf(shop.shop) }, shop.shop.shard);
  const operations = await times(60, async (n) => ({
    ...ship(`o${n}`, { id: "s" }),
    shop: `${shop.shop.id}`,
    actor: "cli",
  }));
  const [token, position, , , replies, text] = await script("apply", "nonce", JSON.stringify(operations));
  expect(parseEntry(position, token, text).steps.flatMap(({ moves }) => moves)).toHaveLength(2_000);
  expect(JSON.parse(replies).filter(({ code }) => code === "later")).toHaveLength(40);
  expect(tally(await times(60, (n) => untilAnswered(() => shop.ship(`o${n}`, "s"))))).toEqual({ replayed: 20, ok: 40 });
  expect(await shop.problems()).toEqual([]);
});

it("bounds the rows of archived SKUs that come back", async () => {
  const { shop, codes } = await spreadShop(25);
  await context.engine.archiveSkus(shop.caller, codes);
  expect(await shop.create(each(codes, 7))).toEqual({ ok: false, code: "too_many_rows", limit: 2_000, fits: 19 });
  for (const some of [codes.slice(0, 19), codes.slice(19)]) expect(codeOf(await shop.create(each(some, 7)))).toBe("ok");
  expect([await shop.level("S1024"), (await shop.row("S1024")).levels, await shop.problems()]).toEqual([
    "7/7",
    null,
    [],
  ]);
});

it("answers with just the named levels where all would be over 20,000", async () => {
  const { shop, codes } = await spreadShop(201, 2);
  const moved = await shop.move("m", "site-1000", "main", each(codes, 2));
  expect(moved.skus[200]).toMatchObject({
    actual: 200,
    namedLevelsOnly: true,
    levels: [
      { location: "main", units: 2 },
      { location: "site-1000", units: 0 },
    ],
  });
  const { skus } = await shop.change(codes.slice(1).map((sku) => ({ sku, by: 1, location: "site-1001" })));
  expect([skus[0].levels.length, skus[0].namedLevelsOnly, await shop.problems()]).toEqual([100, undefined, []]);
});

it("gives an order's shipments and other changes an end, and still closes it", async () => {
  const shop = await openTrader(context, { A: 10_000 });
  await shop.place("o", { A: 10_000 }, { paid: true });
  const shipped = await times(1_001, (n) =>
    untilAnswered(() => shop.ship("o", `s${n}`, { A: 1 })).then(({ issues }) => issues),
  );
  expect(shipped.filter(Boolean)).toEqual([[{ path: "", message: expect.stringContaining("has 1000 shipments") }]]);

  await shop.query("UPDATE orders SET version = 4999 WHERE shop_id = ?", [shop.shop.id]);
  await shop.wipe();
  expect(codeOf(await shop.takeBack("o", "last", { A: 1 }))).toBe("ok");
  for (const refused of [await shop.takeBack("o", "r", { A: 1 }), await shop.cancelPart("o", "c", { A: 1 })]) {
    expect(refused.issues[0].message).toContain("changed 5000 times");
  }
  expect([codeOf(await shop.takeBack("o", "last", { A: 1 })), (await shop.cancel("o")).order.status]).toEqual([
    "replayed",
    "shipped",
  ]);
  expect([await shop.level("A"), await shop.problems()]).toEqual(["9001/9001", []]);
});

it("refuses a return of more units than a ledger row holds as invalid", async () => {
  const billion = { sku: "A", quantity: 1_000_000_000 };
  const shop = await openTrader(context, { A: billion.quantity });
  await shop.place("o", { A: billion.quantity }, { paid: true });
  for (const lines of [
    [billion, billion],
    [billion, billion, billion],
  ]) {
    await shop.ship("o", `s${lines.length}`, undefined, { lines: [{ sku: "A", quantity: billion.quantity - 1 }] });
    await shop.change([{ sku: "A", by: billion.quantity - 1 }]);
    await shop.amend("o", `a${lines.length}`, undefined, {
      lines: [...lines.slice(1), { sku: "A", quantity: billion.quantity - lines.length + 1 }],
    });
  }
  await shop.ship("o", "rest");
  const lines = [billion, billion, { sku: "A", quantity: 500_000_000 }];
  expect(await shop.takeBack("o", "r", {}, { lines, restock: false })).toMatchObject({
    code: "invalid_request",
    issues: [{ path: "lines" }],
  });
  expect(codeOf(await shop.takeBack("o", "r", {}, { lines: [billion], restock: false }))).toBe("ok");
  expect([await shop.rebuildCauses(), await shop.problems()]).toEqual([[], []]);
});

it("gives a SKU's sales and a shop's deleted locations an end", async () => {
  const shop = await openTrader(context, { A: 1 });
  expect(tally(await times(101, (n) => shop.schedule({ id: `${n}`, sku: "A", quota: 1 })))).toEqual({
    ok: 100,
    invalid_request: 1,
  });

  const list = numbered("gone-", 998).map((id) => ({ id, name: id, sells: true, deleted: true }));
  const first = [
    { id: "main", name: "Main", sells: true },
    { id: "set-aside", name: "Set aside", sells: false },
  ];
  await shop.query("INSERT INTO shop_locations (shop_id, version, list) VALUES (?, 1, ?)", [
    shop.shop.id,
    JSON.stringify([...first, ...list]),
  ]);
  await shop.wipe();
  expect((await shop.addLocation("new")).issues[0].message).toContain("has had 1000 locations");
  expect(codeOf(await shop.addLocation("gone-1000"))).toBe("ok");
});
