// One contender of against.ts: any checkout's engine on the hot SKU. It is told how long each turn lasts.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { getEachMessage, sendMessage } from "execa";
import type * as shopQueries from "../../lib/db/shops";
import type * as contexts from "../../lib/runtime/context";
import { createLog } from "../../lib/runtime/log";
import { callers } from "./in-process";
import { addSkus, CALLERS, HOT_SKU, must, PLENTY } from "./rig";

const [folder = "", databaseUrl = "", redisUrl = ""] = process.argv.slice(2);
const { openContext }: typeof contexts = await import(resolve(folder, "lib/runtime/context.ts"));
const { insertShop }: typeof shopQueries = await import(resolve(folder, "lib/db/shops.ts"));
const { context, close } = await openContext({ databaseUrl, redisUrl, publicUrl: "", log: createLog("warn") });
const shop = await insertShop(context.db, "Benchmark", "real");
await addSkus(context, shop, [HOT_SKU], PLENTY);
context.engine.startWorker();
const { run } = callers(folder, CALLERS, async () => {
  const order = { id: randomUUID(), lines: [{ sku: HOT_SKU, quantity: 1 }], holdSeconds: 86_400, paid: false };
  return must(await context.engine.placeOrder({ shop, actor: "cli" }, order)) && 1;
});

const turns = getEachMessage();
await sendMessage("ready");
for await (const seconds of turns) await sendMessage({ ...(await run(Number(seconds))) });
await close();
