// npx tsx bench/against.ts FOLDER…: the hot SKU on this checkout and on others, in turns within one run.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { execaNode } from "execa";
import { PACKAGE_ROOT } from "../lib/runtime/paths";
import { createThrowawayDatabase } from "../test/throwaway-stores";
import { servedCheckout } from "./orders/over-http";
import { report } from "./orders/report";
import { type Rig, withRig } from "./orders/rig";
import { type Contender, type Findings, type Load, ratioOf, type Standing, takeTurns } from "./orders/turns";

/** Until every contender has been idle, as a real server has before a rush. */
const REST_MS = 15_000;

const command = new Command("npx tsx bench/against.ts")
  .argument("<folders...>", "other checkouts, with their dependencies installed; . is a control")
  .option("--http", "races real servers under wrk, and not engines in process; each checkout must be built")
  .option("--api-only", "with --http, starts the servers without their dashboards")
  .option("--life", "in process, holds, pays and ships each order, of a SKU that has a cost")
  .option("--seconds <n>", "of each turn", Number, 2)
  .option("--rounds <n>", "after the warm-up", Number, 9)
  .option("--runs <n>", "each on new stores", Number, 1)
  .parse();
const {
  runs,
  http,
  apiOnly = false,
  life,
  ...options
} = command.opts<{
  seconds: number;
  rounds: number;
  runs: number;
  http?: boolean;
  apiOnly?: boolean;
  life?: boolean;
}>();

/** In a process of its own. In a shared heap, one would be charged for collecting the other's garbage. */
async function engineOf(rig: Rig, name: string, folder: string): Promise<Contender> {
  const stores = [await createThrowawayDatabase(rig.mysql.url), rig.redis.url];
  const child = execaNode(
    join(import.meta.dirname, "orders", "other-checkout.ts"),
    [folder, ...stores, life ? "life" : "hold"],
    {
      ipc: true,
      stderr: "inherit",
      reject: false,
    },
  );
  rig.cleanup.add(() => child.kill());
  await child.getOneMessage();
  return {
    name,
    pids: [child.pid as number],
    async run(seconds) {
      await child.sendMessage(seconds);
      return (await child.getOneMessage()) as Load;
    },
  };
}

async function race(rig: Rig): Promise<Findings> {
  const enter = (name: string, folder: string): Promise<Contender> =>
    http ? servedCheckout(rig, name, folder, apiOnly) : engineOf(rig, name, folder);
  // Started one by one, the last would win by about 7%, even with the same code.
  const field = await Promise.all([enter("this", PACKAGE_ROOT), ...command.args.map((each) => enter(each, each))]);
  await sleep(REST_MS);
  const standings = await takeTurns(rig, field);
  const [own, ...others] = standings as [Standing, ...Standing[]];
  const figures = others.map((other) => ({ what: `rate ÷ ${other.name}'s`, value: ratioOf(own, other) }));
  return { standings, figures };
}

const found: Findings[] = [];
while (found.length < runs) found.push(await withRig(options, race));
process.stdout.write(report(...found));
