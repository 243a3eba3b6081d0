import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, linesOf, openTrader, times, untilAnswered } from "../../test/trader";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());

const DROP = {
  id: "drop",
  exclusive: true,
  perBuyerLimit: 2,
  items: ["S", "M", "L"].map((sku) => ({ sku, quota: 5 })),
};
const ann = { buyer: "ann" };

async function openDrop(terms = {}) {
  const shop = await openTrader(context, { S: 10, M: 10, L: 10, CAP: 10, PLAIN: 10 });
  expect(codeOf(await shop.schedule({ ...DROP, ...terms }))).toBe("ok");
  const sold = async () => (await shop.schedule({ ...DROP, ...terms })).sale.items.map((item) => item.sold);
  return { ...shop, sold };
}

it("is the only way to buy its SKUs from when it is scheduled until it ends", async () => {
  const shop = await openDrop({ startsAt: "2099-01-01T00:00:00Z" });
  expect(await shop.place("o", { M: 1 }, ann)).toMatchObject({ code: "sale_not_started", sale: "drop" });
  await shop.wipe();
  expect(codeOf(await shop.place("o", { M: 1 }, ann))).toBe("sale_not_started");
  await context.engine.endSale(shop.caller, "drop");
  expect(codeOf(await shop.place("o", { M: 7 }))).toBe("ok");
  expect([await shop.sold(), await shop.problems()]).toEqual([[0, 0, 0], []]);
});

it("has one limit over all its SKUs, and a quota for each", async () => {
  const shop = await openDrop();
  expect(await shop.place("o", { M: 1, L: 7 }, ann)).toMatchObject({ code: "sale_sold_out", sku: "L", left: 5 });
  expect((await shop.place("o", { M: 1, L: 1 }, ann)).order.lines).toMatchObject([{ sale: "drop" }, { sale: "drop" }]);
  expect(await shop.place("o2", { S: 1 }, ann)).toMatchObject({ code: "buyer_limit", limit: 2, left: 0 });
  expect((await shop.place("o2", { S: 1 })).issues).toMatchObject([{ path: "buyer" }]);
  expect(await shop.sold()).toEqual([0, 1, 1]);
});

it("sells exactly its quotas in a race, through a wipe", async () => {
  const shop = await openDrop();
  const results = await times(90, async (n) => {
    if (n === 45) await shop.wipe();
    return untilAnswered(() => shop.place(`o${n}`, { [["S", "M", "L"][n % 3]]: 1 }, { buyer: `b${n % 10}` }));
  });
  expect(results.filter(({ ok }) => ok)).toHaveLength(15);
  expect([await shop.sold(), await shop.problems()]).toEqual([[5, 5, 5], []]);
});

it("matches an email address in any letter case, and any other buyer exactly", async () => {
  const shop = await openDrop();
  await shop.place("o1", { M: 2 }, { buyer: "Änn@example.com" });
  await shop.place("o2", { M: 2 }, { buyer: "Bob" });
  expect(codeOf(await shop.place("o3", { L: 1 }, { buyer: " änn@Example.com" }))).toBe("buyer_limit");
  expect(codeOf(await shop.place("o3", { L: 1 }, { buyer: "bob" }))).toBe("ok");
  await shop.forget();
  await shop.cancel("o1");
  expect(codeOf(await shop.place("o4", { L: 2 }, { buyer: "ÄNN@example.com" }))).toBe("ok");
  expect([await shop.problems(), await shop.rebuildCauses()]).toEqual([[], []]);
});

it("lets a buyer at the limit change sizes", async () => {
  const shop = await openDrop();
  await shop.place("o", { M: 2 }, ann);
  expect(codeOf(await shop.amend("o", "a1", { L: 2 }))).toBe("ok");
  expect(codeOf(await shop.amend("o", "a2", { L: 3 }))).toBe("buyer_limit");
  expect([await shop.sold(), await shop.problems()]).toEqual([[0, 0, 2], []]);
});

it("counts each line in its own sale", async () => {
  const shop = await openDrop();
  const caps = { id: "caps", sku: "CAP", quota: 3, exclusive: true };
  await shop.schedule(caps);
  await shop.place("o", { M: 2, CAP: 3, PLAIN: 9 }, { ...ann, paid: true });
  expect([await shop.sold(), (await shop.schedule(caps)).sale.paid, await shop.problems()]).toEqual([[0, 2, 0], 3, []]);
});

it("counts only the units that an older order adds, and none that are added after the end", async () => {
  const shop = await openTrader(context, { S: 10, M: 10, L: 10 });
  await shop.place("o", { M: 4 }, ann);
  await shop.schedule(DROP);
  const sold = async () => (await shop.schedule(DROP)).sale.sold;
  expect(codeOf(await shop.amend("o", "a1", { M: 7 }))).toBe("buyer_limit");
  expect((await shop.amend("o", "a1", { M: 6 })).order.lines).toMatchObject([{ quantity: 6, sale: "drop" }]);
  await shop.amend("o", "a2", { M: 5 });
  expect(await sold()).toBe(1);
  await context.engine.endSale(shop.caller, "drop");
  await shop.amend("o", "a3", { M: 9 });
  await shop.pay("o");
  expect((await shop.ship("o", "s")).order).toMatchObject({ status: "shipped", lines: [{ shipped: 9 }] });
  expect([await sold(), await shop.level("M"), await shop.problems()]).toEqual([1, "1/1", []]);
});

it("shares its SKUs with no other sale, and keeps them from being archived", async () => {
  const shop = await openDrop();
  await shop.schedule({ id: "caps", sku: "CAP", quota: 3 });
  const refusals = [
    await shop.schedule({ id: "second", sku: "M", quota: 1, exclusive: true }),
    await shop.schedule({ id: "second", sku: "M", quota: 1 }),
    await shop.schedule({ id: "second", sku: "CAP", quota: 1, exclusive: true }),
    await context.engine.archiveSkus(shop.caller, ["M"]),
  ];
  expect(refusals.map(({ code, lines }) => `${code} ${lines[0].sale}`)).toEqual(
    ["drop", "drop", "caps", "drop"].map((sale) => `sku_in_sale ${sale}`),
  );
  await context.engine.endSale(shop.caller, "drop");
  expect(codeOf(await context.engine.archiveSkus(shop.caller, ["M"]))).toBe("ok");
});

it("holds for a checkout across shops too", async () => {
  const shop = await openDrop();
  const parts = [{ shop: shop.shop, lines: linesOf({ M: 3 }) }];
  expect(
    codeOf(await context.engine.checkout({ id: "c", holdSeconds: 60, actor: "key:platform", ...ann, parts })),
  ).toBe("buyer_limit");
});
