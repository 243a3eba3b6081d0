// npx tsx bench/against.ts FOLDER…: the hot SKU on this checkout and on others, in turns within one run.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { Command } from "commander";
import type * as shopQueries from "../lib/db/shops";
import type * as contexts from "../lib/runtime/context";
import { createLog } from "../lib/runtime/log";
import { PACKAGE_ROOT } from "../lib/runtime/paths";
import { createThrowawayDatabase } from "../test/throwaway-stores";
import { callers } from "./orders/in-process";
import { report } from "./orders/report";
import { addSkus, CALLERS, HOT_SKU, must, PLENTY, type Rig, withRig } from "./orders/rig";
import { type Contender, type Standing, takeTurns } from "./orders/turns";

const command = new Command("npx tsx bench/against.ts")
  .argument("<folders...>", "other checkouts, with their dependencies installed")
  .option("--seconds <n>", "of each turn", Number, 4)
  .option("--rounds <n>", "after the warm-up", Number, 5)
  .option("--callers <n>", "at once", Number, CALLERS)
  .parse();
const options = command.opts<{ seconds: number; rounds: number; callers: number }>();

async function contenderIn(rig: Rig, name: string, folder: string): Promise<Contender> {
  const { openContext }: typeof contexts = await import(resolve(folder, "lib/runtime/context.ts"));
  const { insertShop }: typeof shopQueries = await import(resolve(folder, "lib/db/shops.ts"));
  const databaseUrl = await createThrowawayDatabase(rig.mysql.url);
  const { context, close } = await openContext({
    databaseUrl,
    redisUrl: rig.redis.url,
    publicUrl: "",
    log: createLog("warn"),
  });
  rig.cleanup.add(close);
  const shop = await insertShop(context.db, "Benchmark", "real");
  await addSkus(context, shop, [HOT_SKU], PLENTY);
  context.engine.startWorker();
  return callers(name, options.callers, async () => {
    const order = { id: randomUUID(), lines: [{ sku: HOT_SKU, quantity: 1 }], holdSeconds: 86_400, paid: false };
    return must(await context.engine.placeOrder({ shop, actor: "cli" }, order)) && 1;
  });
}

await withRig(options, async (rig) => {
  const field = [await contenderIn(rig, "this", PACKAGE_ROOT)];
  for (const folder of command.args) field.push(await contenderIn(rig, folder, folder));
  const standings = await takeTurns(rig, field);
  const [own, ...others] = standings as [Standing, ...Standing[]];
  const figures = others.map(({ name, perSecond }) => ({ what: `rate ÷ ${name}'s`, value: own.perSecond / perSecond }));
  process.stdout.write(report({ standings, figures }));
});
