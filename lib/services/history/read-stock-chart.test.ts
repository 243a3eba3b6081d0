import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader, times } from "../../../test/trader";
import { readStockChart } from "./read-stock-chart";

let context: TestContext;
let trader: Awaited<ReturnType<typeof openTrader>>;
let rows = [];

beforeAll(async () => {
  context = await openTestContext();
  trader = await openTrader(context, { HOT: 5_000, SLOW: 9 });
  await times(2_000, (number) => trader.place(`o${number}`, number % 500 ? { HOT: 1 } : { SLOW: 1 }));
  // Bursts of 400 rows a millisecond apart, with long silences between them.
  const before = (await trader.ledger())[0].seq - 1;
  await trader.query("UPDATE ledger SET at_ms = 1000000 + seq - ? + FLOOR((seq - ?) / 400) * 100000", [before, before]);
  rows = await trader.ledger();
});
afterAll(() => context.close());

async function chart(code: string, fromMs: number, toMs: number) {
  const period = { from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString() };
  return (await readStockChart(context, trader.caller, { code, ...period })).points;
}

const availableAt = (atMs: number) => rows.findLast((row) => row.sku_key === "hot" && row.at_ms <= atMs).available;

it("shows every change of a quiet SKU, from its creation on", async () => {
  const points = await chart("slow", 0, 2_000_000);
  expect(points.map(({ available }) => available)).toEqual([9, 8, 7, 6, 5, 5]);
  expect([points[0].atMs, points.at(-1).atMs]).toEqual([1_000_002, 2_000_000]);
  expect(await chart("slow", 0, 999)).toEqual([]);
});

it.each([
  [1_000_001, 1_600_000],
  [1_100_555, 1_301_333],
  [1_100_450, 1_100_750],
  [1_150_000, 1_160_000],
])("draws a busy SKU from %i to %i with few points, exact at the ends and in every silence", async (fromMs, toMs) => {
  const points = await chart("hot", fromMs, toMs);
  expect(points.length).toBeLessThan(135);
  expect([points[0].atMs, points.at(-1).atMs]).toEqual([fromMs, toMs]);
  for (const { atMs, available } of points) expect(available).toBe(availableAt(atMs));
  const sliceMs = (toMs - fromMs) / 30;
  for (let atMs = fromMs + sliceMs; atMs < toMs; atMs += sliceMs / 3) {
    const drawn = points.findLast((point) => point.atMs <= atMs).available;
    expect(drawn).toBeGreaterThanOrEqual(availableAt(atMs));
    expect(drawn).toBeLessThanOrEqual(availableAt(atMs - sliceMs));
  }
});
