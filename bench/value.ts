// npx tsx bench/value.ts [--skus 100000] [--rows 1000000] [--days 30]
// Times a month's report and past values, in process, in a shop whose ledger is spread evenly over so many days.
import { parseArgs } from "node:util";
import { insertShop } from "../lib/db/queries/shops";
import { readValueEntries } from "../lib/services/value/read-entries";
import { readMovements } from "../lib/services/value/read-movements";
import { readValuation } from "../lib/services/value/read-valuation";
import { DAY_MS } from "../lib/stock/limits";
import { report } from "./orders/report";
import { install, must, type Rig, withRig } from "./orders/rig";
import { type Figure, type Findings, percentile } from "./orders/turns";
import { seedSupply } from "./supply-seed";

const ROUNDS = 5;
const { values } = parseArgs({
  options: {
    skus: { type: "string", default: "100000" },
    rows: { type: "string", default: "1000000" },
    days: { type: "string", default: "30" },
  },
});
const [skuCount, rowCount, days] = [+values.skus, +values.rows, +values.days];

async function measure(rig: Rig): Promise<Findings> {
  const context = await install(rig);
  const caller = { shop: await insertShop(context, "Benchmark", "real"), actor: "cli" } as const;
  await seedSupply(context, caller.shop, skuCount, rowCount, days);
  const endMs = Date.now();
  const daysAgo = (count: number): string => new Date(endMs - count * DAY_MS).toISOString();
  const month = { from: daysAgo(30), to: daysAgo(0) };
  const { totals } = must(await readMovements(context, caller, month));
  if (totals.closing.value !== must(await readValuation(context, caller, {})).total || totals.sold.units === 0)
    throw new Error("The report is wrong.");

  const cases = {
    "the last 30 days' report": () => readMovements(context, caller, month),
    "the first 15 days' report": () => readMovements(context, caller, { from: daysAgo(days), to: daysAgo(days - 15) }),
    "the rows behind the cost of goods sold": () => readValueEntries(context, caller, { ...month, figure: "sold" }),
    "the rows behind a figure that has none": () => readValueEntries(context, caller, { ...month, figure: "lost" }),
    "value now": () => readValuation(context, caller, {}),
    "value 15 days ago": () => readValuation(context, caller, { at: daysAgo(15) }),
    "value on the second day": () => readValuation(context, caller, { at: daysAgo(days - 1) }),
  };
  const figures: Figure[] = [];
  for (const [what, read] of Object.entries(cases)) {
    const times: number[] = [];
    while (times.length < ROUNDS) {
      const startedMs = performance.now();
      must<object>(await read());
      times.push(performance.now() - startedMs);
    }
    figures.push({ what: `${what}, median ms`, value: percentile(times, 0.5) });
  }
  return { standings: [], figures };
}

console.log(`${skuCount} SKUs, ${rowCount} ledger rows in ${days} days\n`);
process.stdout.write(report(await withRig({ seconds: 0, rounds: ROUNDS }, measure)));
