// The model keeps no balance: it works each worth out afresh from a list of events, which a correction simply edits.
import { afterAll, beforeAll, expect, it } from "vitest";
import { done, expectToAddUp, moment, openBooks } from "../../../test/books";
import { Random } from "../../../test/chaos/random";
import { openTestContext, type TestContext } from "../../../test/context";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

/** In ten-thousandths, which a double holds exactly at these sizes. */
const share = (amount, part, whole) => Math.sign(amount * part * whole) * Math.round(Math.abs((amount * part) / whole));
const text = (minor) => (minor === null ? null : (minor / 10_000).toFixed(4));

function worthAfter(events): { units: number; worth: number | null } {
  let [units, worth, cost, costSetAt] = [0, null, null, -1];
  const values = new Map();
  const withBuyer = new Map();
  const average = (n) => (units > 0 ? share(worth, n, units) : n * cost);
  for (const [index, event] of events.entries()) {
    const { type, n, price, of, order } = event;
    if (type === "cost") {
      [cost, worth, costSetAt] = [price, price === null ? null : Math.max(units, 0) * price, index];
      continue;
    }
    const out = withBuyer.get(order) ?? { units: 0, value: 0 };
    const back = type === "return" ? Math.min(n, out.units) : 0;
    const backValue = back && share(out.value, back, out.units);
    let value = null;
    if (worth === null) {
      if (type === "buy" && price !== null && n > 0) [cost, worth] = [price, Math.max(units + n, 0) * price];
    } else {
      const undone = values.get(of);
      if (type === "buy" && price !== null) value = n * price;
      else if (type === "return") value = backValue + average(n - back);
      else if (of && of.n !== 0) value = share(undone.value ?? 0, n, of.n);
      else value = average(n);
      const added = of && (undone.value === null || undone.index < costSetAt) ? average(n) : value;
      worth = units < 0 && units + n > 0 ? share(added, units + n, n) : worth + added;
      worth = units + n > 0 ? Math.max(worth, 0) : 0;
    }
    units += n;
    if (worth !== null && units > 0) cost = share(worth, 1, units);

    let change = { units: 0, value: 0 };
    if (type === "ship" && value !== null) change = { units: -n, value: -value };
    if (type === "return") change = { units: -back, value: -backValue };
    if (of && order) change = { units: -values.get(of).change.units, value: -values.get(of).change.value };
    values.set(event, { value, index, change });
    const left = Math.max(out.units + change.units, 0);
    withBuyer.set(order, { units: left, value: left && Math.max(out.value + change.value, 0) });
  }
  return { units, worth };
}

/** Only A leaves `main`, so that past moments are found both by look-ups and by undoing. */
const STOCK = { A: [19, "2"], B: [12], C: [30, "0.3333"], D: [1, "1"], E: [1], F: [0] };
const TRADED = ["A", "A", "B", "C"];
const PRICES = [null, 0, 700, 12_345, 40_000, 99_999];
const STEPS = 70;
const applied = new Set();

it.each(["1", "2", "3", "4"])("agrees with a model and adds up, after run %s", async (seed) => {
  const random = new Random(seed);
  const shop = await openBooks(context, STOCK);
  await shop.addLocation("north");
  const events = Object.fromEntries(
    Object.entries(STOCK).map(([sku, [n, cost]]) => [
      sku,
      [{ type: "count", n }, ...(cost ? [{ type: "cost", price: Math.round(Number(cost) * 10_000) }] : [])],
    ]),
  );
  const earlier = (sku, ...types) => random.pick(events[sku].filter((each) => types.includes(each.type) && each.id));
  async function attempt(name, work, sku, event?) {
    const result = await work;
    if (!result.ok || result.replayed) return false;
    applied.add(name);
    if (event) events[sku].push(event);
    return true;
  }

  const actions = {
    async buy(sku, id, n) {
      const price = random.pick(PRICES);
      await shop.buy(id, [{ sku, quantity: 3 * n, unitCost: text(price) }]);
      events[sku].push({ type: "buy", id, n: 3 * n, price, ordered: price });
    },
    async correct(sku, _id, n) {
      const receipt = earlier(sku, "buy");
      const [quantity, price] = [random.pick([0, n, 4 * n]), random.pick(PRICES) ?? receipt?.ordered];
      if (
        receipt &&
        (await attempt("correct", shop.correct(receipt.id, [{ sku, quantity, unitCost: text(price) }]), sku))
      )
        Object.assign(receipt, { n: quantity, price });
    },
    async ship(sku, id, n) {
      const order = earlier(sku, "ship")?.order;
      if (
        order &&
        (await attempt("reship", shop.ship(order, id, { [sku]: 1 }), sku, { type: "ship", id, order, n: -1 }))
      )
        return;
      if ((await shop.place(id, { [sku]: n + 1 }, { paid: true })).ok)
        await attempt("ship", shop.ship(id, id, { [sku]: n }, { location: "main" }), sku, {
          type: "ship",
          id,
          order: id,
          n: -n,
        });
    },
    async takeBack(sku, id) {
      const [order, n] = [earlier(sku, "ship")?.order, random.between(1, 2)];
      if (order) await attempt("return", shop.takeBack(order, id, { [sku]: n }), sku, { type: "return", id, order, n });
    },
    async undoOrder(sku) {
      const of = earlier(sku, "ship", "return");
      if (!of) return;
      const undo = (of.type === "ship" ? shop.unship : shop.unreturn)(of.order, of.id);
      await attempt(`undo ${of.type}`, undo, sku, { type: "undo", of, order: of.order, n: -of.n });
    },
    async count(sku, id, n) {
      const [by, reason] = [random.pick([n, -n]), random.pick(["count", "damaged", "received", "return"])];
      await attempt("count", shop.change([{ sku, by, location: "main" }], id, { reason }), sku, {
        type: "count",
        id,
        n: by,
      });
    },
    async undoCount(sku) {
      const of = earlier(sku, "count");
      const undone = of && (await shop.undo(of.id, true));
      if (undone?.units) events[sku].push({ type: "undo", of, n: -Math.sign(of.n) * undone.units });
    },
    async cost(sku) {
      const [price, before] = [random.pick(PRICES), (await shop.row(sku)).unit_cost];
      await shop.setCost(sku, text(price));
      if (text(price) !== before) events[sku].push({ type: "cost", price });
    },
    async carry(_sku, id, n) {
      if (random.percent(50)) await shop.move(id, ...random.shuffled(["main", "set-aside"]), { A: n });
      else if ((await shop.send(id, { A: n }, { from: "main", to: "north" })).ok && random.percent(70)) {
        const missing = random.pick(["lost", "back"]);
        await done(shop.closeDelivery(id, missing));
        if (missing === "lost") events.A.push({ type: "count", n: -n });
      }
    },
  };
  const names = [...Object.keys(actions), "buy", "ship", "ship", "takeBack", "correct"];

  const moments = [];
  for (let step = 0; step < STEPS; step++) {
    const name = random.pick(names);
    await actions[name](random.pick(TRADED), `${step}`, random.between(1, 5));
    const { items } = await shop.valuation();
    const expected = Object.entries(events)
      .map(([sku, own]) => ({ sku, ...worthAfter(own) }))
      .flatMap(({ sku, units, worth }) => (units > 0 ? { sku, units, value: text(worth) } : []));
    expect(items, `step ${step}, ${name}`).toMatchObject(expected);
    moments.push({ at: await moment(), items });
  }

  for (const { at, items } of moments) expect((await shop.valuation({ at })).items, at).toEqual(items);
  for (let period = 0; period < 4; period++) {
    const [first, last] = [random.between(0, STEPS - 1), random.between(0, STEPS - 1)].sort((a, b) => a - b);
    await expectToAddUp(shop, moments[first].at, moments[last].at);
  }
  await expectToAddUp(shop, "2020-01-01T00:00:00Z", await moment());
  expect(await shop.problems()).toEqual([]);
});

it("has tried each mend", () => {
  expect([...applied]).toEqual(expect.arrayContaining(["correct", "reship", "return", "undo ship", "undo return"]));
});
