// One contender of against.ts: any checkout's engine on the hot SKU. It is told how long each turn lasts.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { getEachMessage, sendMessage } from "execa";
import type * as shopQueries from "../../lib/db/queries/shops";
import type * as contexts from "../../lib/runtime/context";
import { createLog } from "../../lib/runtime/log";
import type * as edits from "../../lib/services/catalogue/edit-skus";
import { callers } from "./in-process";
import { addSkus, CALLERS, HOT_SKU, must, PLENTY } from "./rig";

const [folder = "", databaseUrl = "", redisUrl = "", steps] = process.argv.slice(2);
const { openContext }: typeof contexts = await import(resolve(folder, "lib/runtime/context.ts"));
// Where 0.2.0 has it comes second.
const shopsFile = ["lib/db/queries/shops.ts", "lib/db/shops.ts"].map((file) => resolve(folder, file)).find(existsSync);
const { insertShop }: typeof shopQueries = await import(`${shopsFile}`);
const { context, close } = await openContext({ databaseUrl, redisUrl, publicUrl: "", log: createLog("warn") });
// Up to 0.2.0 it takes the one database, which the context has as `db`.
const shop = await insertShop((context as { db?: typeof context }).db ?? context, "Benchmark", "real");
await addSkus(context, shop, [HOT_SKU], PLENTY);
const [{ engine }, caller] = [context, { shop, actor: "cli" } as const];
if (steps === "life") {
  const { editSkus }: typeof edits = await import(resolve(folder, "lib/services/catalogue/edit-skus.ts"));
  must(await editSkus(context, caller, { skus: [{ code: HOT_SKU, unitCost: "3.1234" }] }));
}
engine.startWorker();
const { run } = callers(folder, CALLERS, async () => {
  const order = { id: randomUUID(), lines: [{ sku: HOT_SKU, quantity: 1 }], holdSeconds: 86_400, paid: false };
  must(await engine.placeOrder(caller, order));
  if (steps !== "life") return 1;
  must(await engine.payOrder(caller, order.id));
  return must(await engine.shipOrder(caller, order.id, { id: order.id })) && 1;
});

const turns = getEachMessage();
await sendMessage("ready");
for await (const seconds of turns) await sendMessage({ ...(await run(Number(seconds))) });
await close();
