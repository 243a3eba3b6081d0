import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { openShards } from "../../test/second-server";
import { parseLine, StockModel } from "../../test/stock-model/model";
import { SCENES } from "../../test/stock-model/scenes";
import { codeOf, openTrader } from "../../test/trader";
import { orderedLines, unshipped } from "../stock/records/order";
import type { Shards } from "./shards";

let context: TestContext;
/** A second server's engine parts, to expire holds without waiting for the worker's round. */
let shards: Shards;
beforeAll(async () => {
  context = await openTestContext();
  shards = await openShards(context);
});
afterAll(() => context.close());

async function stockOf(shop, code) {
  const { actual, incoming, waiting, earmarked, levels, code: spelt } = await shop.row(code);
  const places = { main: 0, north: 0, "set-aside": 0, ...(JSON.parse(levels) ?? { main: actual }) };
  return { code: spelt, level: await shop.level(code), incoming, waiting, earmarked, ...places };
}

/** As `describeOrders` of the model. */
async function ordersOf(shop) {
  const rows = await shop.query("SELECT id, status, `lines` FROM orders WHERE shop_id = ?", [shop.shop.id]);
  const describe = ({ sku, shipped, returned, waiting = 0, parts, ...line }) => {
    const back = parts ? Object.fromEntries(parts.map((part) => [part.sku, [part.quantity, part.returned]])) : returned;
    return [sku, { left: unshipped({ ...line, shipped }), shipped, waiting, back }];
  };
  const linesOf = ({ lines }) =>
    orderedLines(JSON.parse(lines), (key) => key.toUpperCase())
      .filter(({ quantity, cancelled }) => quantity > cancelled)
      .map(describe);
  return Object.fromEntries(
    rows.map((row) => [`${row.id}`, { status: row.status, ...Object.fromEntries(linesOf(row)) }]),
  );
}

/** The step that mends an earlier one. A shipment is often returned instead, since few returns would fit by chance. */
const MENDS = {
  ship([id, partId], newId, { A }, model) {
    const { shipped = {}, out = {} } = model.orders.get(id);
    const name = Object.keys(A === 1 ? shipped : out).at(-1);
    return A > 0 ? ["takeBack", id, newId, { [name]: 1 }, {}] : ["undoShipment", id, partId];
  },
  takeBack: ([id, partId]) => ["undoReturn", id, partId],
  receive: ([id, receiptId], newId, units) => ["correct", id, receiptId, newId, units],
  change: ([, id]) => ["undo", "change", id],
  move: ([id]) => ["undo", "move", id],
};

function perform(shop, name, args) {
  if (name !== "ship" && name !== "takeBack") return shop[name](...args);
  const [id, partId, units, rest] = args;
  const lines = units && Object.entries(units).map(([line, quantity]) => ({ ...parseLine(line), quantity }));
  return shop[name](id, partId, units, { ...rest, lines });
}

async function expire(shop, orderId) {
  await shop.makeDue(orderId);
  const expiry = { kind: "expire", orderId, shop: `${shop.shop.id}`, actor: "system" };
  await shards.get(shop.shop.shard).decider.admission.submit(expiry);
}

/** Gives the outcomes and the rarer things that it met. */
async function play({ stock, sales, opening }, steps): Promise<string[]> {
  const model = new StockModel(stock, sales);
  const shop = await openTrader(context, stock);
  await shop.addLocation("north");
  for (const [name, ...args] of opening)
    expect([codeOf(await shop[name](...args)), model[name](...args)]).toEqual(["ok", "ok"]);
  for (const { quotas, ...terms } of sales) {
    const items = Object.entries(quotas).map(([sku, quota]) => ({ sku, quota }));
    expect(codeOf(await shop.schedule({ ...terms, items }))).toBe("ok");
  }

  const [seen, mendable, story] = [[], [], []];
  for (const [index, step] of steps.entries()) {
    let [name, ...args] = step[0] === "retry" ? steps[step[1] % (index + 1)] : step;
    if (typeof name === "function") [name, ...args] = name(model, ...args);
    if (name === "mend") {
      const [earlier, ...its] = mendable.at(-1 - (args[0] % Math.min(mendable.length, 3))) ?? ["takeBack", "o1", "p1"];
      [name, ...args] = MENDS[earlier](its, ...args.slice(1), model);
    }
    const told = () => [...story, JSON.stringify([name, ...args])].join("\n");
    if (name === "wipe" || name === "forget" || name === "fill") await shop[name]();
    if (name === "expire") await expire(shop, args[0]);
    if (name === "expire" || name === "fill") model[name](...args);
    let code = "ok";
    if (!["wipe", "forget", "fill", "expire", "retry"].includes(name)) {
      code = codeOf(await perform(shop, name, args));
      expect([model[name](...args)].flat(), told()).toContain(code);
      if (name in MENDS && code === "ok") mendable.push([name, ...args]);
      seen.push(code, `${name} ${code}`);
    }
    const codes = Object.keys(stock);
    expect(await Promise.all([ordersOf(shop), ...codes.map((each) => stockOf(shop, each))]), told()).toEqual([
      model.describeOrders(),
      ...codes.map((each) => model.stock(each)),
    ]);
    if (index % 5 === 4) expect(await shop.problems(), told()).toEqual([]);
    if (code === "ok") story.push(JSON.stringify([name, ...args]));
  }
  expect(await shop.problems()).toEqual([]);
  expect(new Set(["keys_missing", ...(await shop.rebuildCauses())])).toEqual(new Set(["keys_missing"]));
  return [...seen, ...model.reached];
}

it.each(Object.entries(SCENES))(
  "agrees with a plain model through random operations, mends, retries and wipes: %s",
  async (_name, scene) => {
    const seen: string[] = [];
    for (const steps of fc.sample(scene.steps, { seed: 20_261, numRuns: scene.runs }))
      seen.push(...(await play(scene, steps)));
    expect(scene.wanted.filter((each) => !seen.includes(each))).toEqual([]);
  },
);
