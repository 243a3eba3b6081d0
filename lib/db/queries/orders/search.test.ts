import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../../test/context";
import { openTrader, times } from "../../../../test/trader";
import { LISTED_BY_CHANNEL, listChannels } from "./channels";
import { FEW_ROWS } from "./scope";
import { searchOrders } from "./search";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

it("finds the same orders by each way through a shop that has too many to list", async () => {
  const shop = await openTrader(context, { OLD: 9 });
  await shop.place("early", { OLD: 1 }, { paid: true });
  await shop.create({ HOT: 100_000 });
  await shop.schedule({ id: "drop", sku: "HOT", quota: 100_000, exclusive: true });
  // Holds that end in another order than they were placed in.
  for (let batch = 0; batch * 1_000 <= FEW_ROWS; batch++) {
    await times(1_000, (n) =>
      shop.place(`${batch}-${n}`, { HOT: 1 }, { holdSeconds: 9_000 - n, channel: `c${batch}` }),
    );
  }
  await shop.amend("early", "a", { OLD: 1, HOT: 1 });
  await shop.pay("3-3");
  const all = (await shop.query("SELECT * FROM orders WHERE shop_id = ? ORDER BY seq", [shop.shop.id])).map((row) => ({
    ...row,
    channel: `${row.channel}`,
  }));

  async function expectFound(query, isWanted) {
    for (const sort of ["oldest", "newest"]) {
      const wanted = all.filter(isWanted).map(({ seq }) => seq);
      if (sort === "newest") wanted.reverse();
      for (const skipped of [0, Math.max(wanted.length - 2, 0)]) {
        const cursor = skipped > 0 ? `${wanted[skipped - 1]}` : undefined;
        const { rows: found } = await searchOrders(
          context.dbOf(shop.shop),
          shop.shop.id,
          { ...query, sort, cursor },
          5,
        );
        expect(
          found.map(({ seq }) => seq),
          JSON.stringify([query, sort, skipped]),
        ).toEqual(wanted.slice(skipped, skipped + 5));
      }
    }
  }
  for (const query of [{ sku: "hot" }, { sale: "drop" }, { status: "open" }]) await expectFound(query, () => true);
  const product = `${(await shop.row("HOT")).product_id}`;
  await expectFound({ product }, () => true);
  const stretch = await searchOrders(context.dbOf(shop.shop), shop.shop.id, { product }, 5, 3);
  expect([stretch.rows.length, stretch.stoppedAt]).toEqual([3, all.at(-3).seq]);
  await expectFound({ status: "paid", sku: "hot" }, ({ status }) => status === "paid");
  await expectFound({ status: "held", channel: "c0" }, ({ channel }) => channel === "c0");
  await shop.query("UPDATE orders SET status = 'expired' WHERE shop_id = ? AND channel = 'c0'", [shop.shop.id]);
  for (const query of [{}, { sku: "hot" }])
    await expectFound({ status: "expired", ...query }, ({ channel }) => channel === "c0");
});

it("finds a channel's orders, also beyond those that its index lists at once", async () => {
  const [shop, neighbour] = [await openTrader(context, { A: 9_999 }), await openTrader(context, { A: 9 })];
  await neighbour.place("theirs", { A: 1 }, { channel: "market" });
  await shop.place("first", { A: 1 }, { channel: "web", paid: true });
  await shop.place("call", { A: 1 }, { channel: "电话" });
  await shop.place("plain", { A: 1 }, { paid: true });
  await times(LISTED_BY_CHANNEL, (n) => shop.place(`held-${n}`, { A: 1 }, { channel: "web" }));
  await shop.place("last", { A: 1 }, { channel: "web", paid: true });
  await shop.pay("call");

  const find = async (query, limit = 5) =>
    (await searchOrders(context.dbOf(shop.shop), shop.shop.id, query, limit)).rows;
  const idsOf = async (query) => (await find(query)).map(({ id }) => id);
  expect(await idsOf({ channel: "web", status: "paid", sort: "oldest" })).toEqual(["first", "last"]);
  expect(await idsOf({ channel: "web", status: "paid", sort: "newest" })).toEqual(["last", "first"]);
  expect(await idsOf({ channel: "web", q: "first" })).toEqual(["first"]);
  expect(await idsOf({ channel: "电话" })).toEqual(["call"]);
  expect(await idsOf({ channel: "market" })).toEqual([]);
  for (const sort of ["oldest", "newest"]) {
    const all = await find({ channel: "web", sort }, 2_000);
    expect(all).toHaveLength(LISTED_BY_CHANNEL + 2);
    expect(await find({ channel: "web", sort, cursor: `${all.at(-3).seq}` })).toEqual(all.slice(-2));
  }
  expect(await listChannels(context.dbOf(shop.shop), shop.shop.id)).toEqual(["web", "电话"]);
});

it("searches a stretch at a time, and meets each match once", async () => {
  const shop = await openTrader(context, { A: 99 });
  const ids = Array.from({ length: 20 }, (_, n) => `${n % 3 ? "other" : "match"}-${n}`);
  for (const [n, id] of ids.entries()) await shop.place(id, { A: 1 }, { paid: n % 2 === 1, holdSeconds: 9_000 - n });
  const matches = ids.filter((id) => id.startsWith("match"));

  async function inStretches(query, maxSearched) {
    const stretches = [];
    let cursor: string | undefined;
    do {
      const search = { q: "match", ...query, cursor };
      const { rows, stoppedAt } = await searchOrders(context.dbOf(shop.shop), shop.shop.id, search, 50, maxSearched);
      stretches.push(rows.map(({ id }) => id));
      cursor = stoppedAt && `${stoppedAt}`;
    } while (cursor);
    return stretches;
  }
  for (const maxSearched of [1, 3, 4]) {
    for (const [status, wanted] of [
      [undefined, matches],
      ["open", matches],
      ["held", ["match-0", "match-6", "match-12", "match-18"]],
      ["paid", ["match-3", "match-9", "match-15"]],
    ]) {
      expect((await inStretches({ status, sort: "oldest" }, maxSearched)).flat()).toEqual(wanted);
      expect((await inStretches({ status, sort: "newest" }, maxSearched)).flat()).toEqual(wanted.toReversed());
    }
  }
  expect(await inStretches({}, 5)).toHaveLength(4);
  // Only the orders of the status count, so that a short queue in a large shop is searched at once.
  for (const status of ["held", "paid"]) expect(await inStretches({ status }, 10)).toHaveLength(1);
});
