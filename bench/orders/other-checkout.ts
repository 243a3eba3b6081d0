// One contender of against.ts: any checkout's engine on the hot SKU. It is told how long each turn lasts.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { getEachMessage, sendMessage } from "execa";
import type * as shopQueries from "../../lib/db/queries/shops";
import type * as contexts from "../../lib/runtime/context";
import { createLog } from "../../lib/runtime/log";
import { callers } from "./in-process";
import { addSkus, CALLERS, HOT_SKU, must, PLENTY } from "./rig";

const [folder = "", databaseUrl = "", redisUrl = ""] = process.argv.slice(2);
const { openContext }: typeof contexts = await import(resolve(folder, "lib/runtime/context.ts"));
// Where 0.2.0 has it comes second.
const shopsFile = ["lib/db/queries/shops.ts", "lib/db/shops.ts"].map((file) => resolve(folder, file)).find(existsSync);
const { insertShop }: typeof shopQueries = await import(`${shopsFile}`);
const { context, close } = await openContext({ databaseUrl, redisUrl, publicUrl: "", log: createLog("warn") });
// Up to 0.2.0 it takes the one database, which the context has as `db`.
const shop = await insertShop((context as { db?: typeof context }).db ?? context, "Benchmark", "real");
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
