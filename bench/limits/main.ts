// Every call at its limits, on a server with a small heap, while another shop takes orders. It fails if the server dies,
// a call is wrongly refused or left out, the books do not balance, or the neighbour waits too long.
import { once, setMaxListeners } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { MEGABYTE } from "../../lib/stock/limits";
import { startStockade } from "../../test/stockade";
import { startSteadyBuyers } from "../orders/over-http";
import { audit, HOT_SKU, install, PLENTY, residentMb, stockShop, withRig } from "../orders/rig";
import { percentile } from "../orders/turns";
import { ownerCookie } from "../pages-timing";
import { type Case, casesFor } from "./cases";
import { openClient, type Tally, uncalled } from "./client";
import { type Sizes, seedLimits, times } from "./seed";

const [HEAP_MEGABYTES, MAX_P99_MS] = [512, 250];
/** Only has to be survived: on two cores the neighbour then waits too long, as docs/performance.md says. */
const ALL_AT_ONCE = "all at once";

const { seconds, only, ...sizes } = new Command("npm run bench:limits --")
  .option("--skus <n>", "that lie at every location", Number, 2_000)
  .option("--orders <n>", "of 1,000 lines each", Number, 1_000)
  .option("--letter <character>", "that fills ids and names", "x")
  .option("--seconds <n>", "for which each case starts calls", Number, 10)
  .option("--only <pattern>", "of the cases' names")
  .parse()
  .opts<Sizes & { seconds: number; only?: string }>();

await withRig({ seconds, rounds: 0 }, async (rig) => {
  const context = await install(rig);
  const cookie = await ownerCookie(context);
  const small = await stockShop(context, [HOT_SKU], PLENTY);
  const seeded = await seedLimits(context, sizes);
  const receiver = createServer((request, response) => request.resume().on("end", () => response.end()));
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  rig.cleanup.add(() => receiver.close());
  const server = await startStockade({
    DATABASE_URL: context.databaseUrl,
    REDIS_URL: rig.redis.url,
    WEBHOOK_ALLOW: "127.0.0.1",
    NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES}`,
  });
  rig.cleanup.add(async () => (await server.stop()).exitCode === 0 || console.error(server.output()));
  const { apiKey: platformKey } = await server.json<{ apiKey: string }>("key", "create", "--platform");
  const target = { url: server.url, shopId: seeded.shop.id, apiKey: seeded.apiKey, platformKey, cookie };

  // So that no case pays for loading the dashboard's code.
  await (await fetch(`${server.url}/shops/${small.id}/data/orders`, { headers: { cookie } })).text();
  const ordersMs = await startSteadyBuyers(rig, context, small, server.url);

  async function measure(cases: Case[]): Promise<Record<string, number>> {
    await sleep(1_000);
    await ordersMs();
    const over = AbortSignal.timeout(seconds * 1000);
    setMaxListeners(0, over);
    const tally: Tally = { answered: 0, turnedAway: 0, slowestMs: 0, largestBytes: 0 };
    const client = openClient(target, over, tally);
    let peakMb = 0;
    const watching = setInterval(() => {
      peakMb = Math.max(peakMb, residentMb(server.pid));
    }, 100);
    const repeat = async ({ run }: Case): Promise<void> => {
      while (!over.aborted) await run(client);
    };
    await Promise.all([
      once(over, "abort"),
      ...cases.flatMap((each) => times(each.callers, () => repeat(each))),
    ]).finally(() => clearInterval(watching));
    const waits = await ordersMs();
    return {
      calls: tally.answered,
      "503s": tally.turnedAway,
      "slowest ms": Math.round(tally.slowestMs),
      "largest MB": Number((tally.largestBytes / MEGABYTE).toFixed(1)),
      "resident MB": Math.round(peakMb),
      "neighbour's median": Math.round(percentile(waits, 0.5)),
      p99: Math.round(percentile(waits, 0.99)),
    };
  }

  const all = Object.entries(casesFor(seeded, `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`));
  const runs: [string, Case[]][] = [
    ["nothing", []],
    ...all.map(([name, each]): [string, Case[]] => [name, [each]]),
    // A caller for each, as the heavy ones would otherwise only be told that the shop is busy.
    [ALL_AT_ONCE, all.map(([, each]) => ({ ...each, callers: 1 }))],
  ];
  const table: Record<string, Record<string, number>> = {};
  for (const [name, cases] of runs.filter(([each]) => each.match(only ?? ""))) {
    table[name] = await measure(cases);
    console.error(name, JSON.stringify(table[name]));
  }
  console.table(table);
  await audit(context, [seeded.shop, small], 0);
  if (!only && uncalled.size > 0) throw new Error(`No case calls ${[...uncalled].join(", ")}.`);
  const slow = Object.keys(table).filter((name) => name !== ALL_AT_ONCE && (table[name]?.p99 ?? 0) >= MAX_P99_MS);
  if (slow.length > 0) throw new Error(`The neighbour's p99 was ${MAX_P99_MS} ms or more beside: ${slow.join("; ")}.`);
});
