import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, openTrader, tally, times } from "../../test/trader";
import { readSaleHistory } from "../services/sales/read-sale-history";
import { HOUR_MS } from "../stock/limits";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

const inHours = (hours) => new Date(Date.now() + hours * HOUR_MS).toISOString();
const quotas = (bySku) => Object.entries(bySku).map(([sku, quota]) => ({ sku, quota }));
const [ann, bob] = [{ buyer: "ann" }, { buyer: "bob" }];

async function openDrop(terms = {}) {
  const shop = await openTrader(context, { S: 20, M: 20, L: 20 });
  expect(codeOf(await shop.schedule({ id: "drop", exclusive: true, items: quotas({ S: 5 }), ...terms }))).toBe("ok");
  return {
    ...shop,
    edit: (changes) => shop.editSale("drop", changes),
    end: () => context.engine.endSale(shop.caller, "drop"),
  };
}

it("sells nothing at any instant while a drop is postponed", async () => {
  const shop = await openDrop({ startsAt: inHours(1) });
  const answers = [];
  let isMoving = true;
  const buying = times(8, async (buyer) => {
    for (let n = 0; isMoving; n++) answers.push(await shop.place(`${buyer}-${n}`, { S: 1 }));
  });
  for (let hours = 2; hours < 12; hours++) expect(codeOf(await shop.edit({ startsAt: inHours(hours) }))).toBe("ok");
  isMoving = false;
  await buying;
  expect([Object.keys(tally(answers)), await shop.level("S")]).toEqual([["sale_not_started"], "20/20"]);
  await shop.edit({ startsAt: inHours(-1) });
  expect(codeOf(await shop.place("o", { S: 1 }))).toBe("ok");
});

it("pauses a drop, refuses a quota below what has sold, and resumes with its buyers' limits", async () => {
  const shop = await openDrop({ perBuyerLimit: 2 });
  await shop.place("a", { S: 2 }, ann);
  await shop.place("b", { S: 2 }, bob);
  expect((await shop.edit({ paused: true })).sale).toMatchObject({
    paused: true,
    version: 2,
    endsAt: "2100-01-01T00:00:00.000Z",
  });
  await shop.wipe();
  expect(await shop.place("c", { S: 1 }, { buyer: "cy" })).toEqual({ ok: false, code: "sale_paused", sale: "drop" });
  expect(codeOf(await shop.pay("a"))).toBe("ok");
  expect(await shop.edit({ items: quotas({ S: 3 }) })).toMatchObject({
    lines: [{ code: "below_sold", requested: 3, sold: 4 }],
  });
  expect(await shop.edit({ items: quotas({ M: 3 }) })).toMatchObject({ lines: [{ sku: "S", requested: 0, sold: 4 }] });
  const resume = { items: quotas({ S: 8 }), paused: false, expectedVersion: 2 };
  expect((await shop.edit(resume)).sale).toMatchObject({ quota: 8, sold: 4, paid: 2, version: 3 });
  expect(codeOf(await shop.edit(resume))).toBe("replayed");
  expect(await shop.edit({ paused: true, expectedVersion: 2 })).toMatchObject({ code: "stale_sale", version: 3 });
  expect(codeOf(await shop.place("a2", { S: 1 }, ann))).toBe("buyer_limit");
  expect(tally(await times(6, (n) => shop.place(`n${n}`, { S: 1 }, { buyer: `${n}` })))).toEqual({
    ok: 4,
    sale_sold_out: 2,
  });
  expect([await shop.problems(), await shop.rebuildCauses()]).toEqual([[], ["keys_missing"]]);

  const { changes } = await readSaleHistory(context, shop.caller, { saleId: "drop" });
  expect(changes.map(({ after }) => [after.paused, after.quotas])).toEqual([
    [undefined, [["S", 8]]],
    [true, [["S", 5]]],
  ]);
});

it("keeps a paused drop's SKUs off open sale past its planned end", async () => {
  const shop = await openDrop();
  await shop.edit({ paused: true, endsAt: inHours(-48) });
  await shop.wipe();
  expect(codeOf(await shop.place("o", { S: 1 }))).toBe("sale_paused");
  expect(await shop.edit({ paused: false })).toMatchObject({ issues: [{ path: "endsAt" }] });
  expect((await shop.end()).sale.paused).toBe(false);
  expect((await shop.place("o", { S: 9 })).order.lines).toEqual([expect.not.objectContaining({ sale: "drop" })]);
});

it("adds and removes SKUs, but takes none from another sale", async () => {
  const shop = await openDrop();
  await shop.schedule({ id: "other", sku: "L", quota: 1 });
  expect(await shop.edit({ items: quotas({ S: 5, L: 1 }) })).toMatchObject({
    lines: [{ code: "sku_in_sale", sale: "other" }],
  });
  await shop.place("lapsed", { S: 1 });
  await shop.cancel("lapsed");
  await shop.edit({ items: quotas({ M: 1 }) });
  for (const id of ["1", "2"]) {
    expect([codeOf(await shop.place(`s${id}`, { S: 6 })), codeOf(await shop.place(`m${id}`, { M: 2 }))]).toEqual([
      "ok",
      "sale_sold_out",
    ]);
    expect(await shop.problems()).toEqual([]);
    await shop.wipe();
  }
  expect(await shop.edit({ startsAt: "2101-01-01T00:00:00Z" })).toMatchObject({ issues: [{ path: "endsAt" }] });
});

it("counts a limit that is added later from then on, and remembers one that is taken off", async () => {
  const shop = await openDrop({ items: quotas({ S: 20 }) });
  await shop.place("nameless", { S: 1 });
  await shop.place("early", { S: 3 }, ann);
  await shop.edit({ perBuyerLimit: 1 });
  await shop.forget();
  expect(codeOf(await shop.amend("early", "more", { S: 4 }))).toBe("buyer_limit");
  expect(
    tally([await shop.place("1", { S: 1 }, ann), await shop.cancel("early"), await shop.cancel("nameless")]),
  ).toEqual({ ok: 3 });
  expect(codeOf(await shop.place("2", { S: 1 }, ann))).toBe("buyer_limit");
  await shop.edit({ perBuyerLimit: null });
  await shop.forget();
  expect(tally([await shop.place("2", { S: 2 }, ann), await shop.place("3", { S: 1 })])).toEqual({ ok: 2 });
  await shop.edit({ perBuyerLimit: 4 });
  expect(await shop.place("4", { S: 2 }, ann)).toMatchObject({ code: "buyer_limit", left: 1 });
  expect([await shop.problems(), await shop.rebuildCauses()]).toEqual([[], []]);
});

it("starts a sale again that was ended by mistake, unless its SKU has joined another or it ended long ago", async () => {
  const shop = await openDrop();
  await shop.end();
  expect(codeOf(await shop.edit({ paused: true }))).toBe("sale_ended");
  await shop.schedule({ id: "next", sku: "S", quota: 1 });
  expect(codeOf(await shop.edit({ endsAt: inHours(1) }))).toBe("sku_in_sale");
  await context.engine.endSale(shop.caller, "next");
  expect(codeOf(await shop.edit({ endsAt: inHours(1) }))).toBe("ok");
  expect([codeOf(await shop.place("o", { S: 6 })), await shop.problems()]).toEqual(["sale_sold_out", []]);

  const old = await openDrop({ endsAt: inHours(-13) });
  expect(codeOf(await old.edit({ endsAt: inHours(1) }))).toBe("sale_ended");
});

it("lets a paid order swap a size once its sale has ended, as an ordinary line, and an unpaid one not", async () => {
  const shop = await openDrop({ items: quotas({ S: 5, M: 1 }), perBuyerLimit: 1 });
  await shop.place("paid", { S: 1 }, { ...ann, sale: "drop", paid: true });
  await shop.place("held", { S: 1 }, { ...bob, sale: "drop" });
  await shop.end();
  await shop.forget();
  expect(codeOf(await shop.amend("held", "swap", { M: 1 }))).toBe("sale_ended");
  expect((await shop.amend("paid", "swap", { M: 1 })).order.lines).toEqual([
    { sku: "S", quantity: 1, cancelled: 1, shipped: 0, returned: 0, sale: "drop" },
    { sku: "M", quantity: 1, cancelled: 0, shipped: 0, returned: 0 },
  ]);
  expect([await shop.level("S"), await shop.level("M"), await shop.problems()]).toEqual(["20/19", "20/19", []]);
});

it("does not let an edit carry terms that were changed in Redis into MySQL", async () => {
  const shop = await openDrop();
  const text = await context.redis.hget(shop.key("sales"), shop.field("drop"));
  await context.redis.hset(shop.key("sales"), shop.field("drop"), text.replace('"quota":5', '"quota":50'));
  await shop.allowRebuild();
  expect((await shop.edit({ paused: true })).sale).toMatchObject({ paused: true, quota: 5 });
});
