// Orders that wait for a SKU that has no units, and the receipts that fill them.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Caller } from "../../lib/engine/types";
import type { Context } from "../../lib/services/context";
import { receiveDelivery } from "../../lib/services/deliveries/receipts";
import { callers } from "./in-process";
import { audit, CALLERS, HOT_SKU, install, must, PLENTY, type Rig, stockShop } from "./rig";
import { type Findings, percentile, ratioOf, takeTurns } from "./turns";

const DAY_SECONDS = 24 * 60 * 60;
const QUEUES = [1, 10_000];
const POLL_MS = 5;

interface Shop {
  context: Context;
  caller: Caller;
  order(): Promise<number>;
}

/** With the worker running. */
async function openShop(rig: Rig, preorder: boolean): Promise<Shop> {
  const context = await install(rig);
  const { engine } = context;
  const caller: Caller = { shop: await stockShop(context, [HOT_SKU], preorder ? 0 : PLENTY), actor: "simulator" };
  if (preorder) must(await engine.defineSku(caller, { code: HOT_SKU, preorder: { limit: PLENTY } }));
  engine.startWorker();
  const terms = { lines: [{ sku: HOT_SKU, quantity: 1 }], paid: false, holdSeconds: DAY_SECONDS };
  const order = async (): Promise<number> => {
    must(await engine.placeOrder(caller, { id: randomUUID(), ...terms, preorder: preorder || undefined }));
    return 1;
  };
  return { context, caller, order };
}

export async function preorder(rig: Rig): Promise<Findings> {
  const [waits, plain] = [await openShop(rig, true), await openShop(rig, false)];
  const standings = await takeTurns(rig, [
    callers("pre-order", CALLERS, waits.order),
    callers("plain hot SKU", CALLERS, plain.order),
  ]);
  await audit(waits.context, [waits.caller.shop], standings[0].answers);
  await audit(plain.context, [plain.caller.shop], standings[1].answers);
  return { standings, figures: [{ what: "rate ÷ the plain hot SKU's", value: ratioOf(...standings) }] };
}

async function unitsWaiting({ context, caller: { shop } }: Shop): Promise<number> {
  const sql = `SELECT waiting FROM skus WHERE shop_id = ${shop.id}`;
  return Number(`${(await context.dbOf(shop).$client.query({ sql, rowsAsArray: true }))[0]}`);
}

/** From sending the receipt until MySQL has no order waiting. */
async function msToFill(shop: Shop, orders: number): Promise<number> {
  const { context, caller } = shop;
  const [deliveryId, lines] = [randomUUID(), [{ sku: HOT_SKU, quantity: orders }]];
  must(await context.engine.sendDelivery(caller, { id: deliveryId, to: "main", supplier: "Kiln", lines }));
  let unplaced = orders;
  const place = async (): Promise<void> => {
    while (unplaced-- > 0) await shop.order();
  };
  await Promise.all(Array.from({ length: CALLERS }, place));
  if ((await unitsWaiting(shop)) !== orders) throw new Error("Not every order waits.");

  const startMs = performance.now();
  must(await receiveDelivery(context, caller, { deliveryId, receipt: { id: "all" } }));
  while ((await unitsWaiting(shop)) > 0) await sleep(POLL_MS);
  return performance.now() - startMs;
}

export async function fill(rig: Rig): Promise<Findings> {
  const shop = await openShop(rig, true);
  const times = QUEUES.map((): number[] => []);
  let filled = 0;
  for (let round = 0; round < rig.rounds; round++) {
    for (const [index, orders] of QUEUES.entries()) {
      times[index]?.push(await msToFill(shop, orders));
      filled += orders;
    }
  }
  await audit(shop.context, [shop.caller.shop], filled);
  const figures = QUEUES.flatMap((orders, index) => [
    { what: `${orders.toLocaleString("en")} waiting, median ms`, value: percentile(times[index] ?? [], 0.5) },
    { what: `${orders.toLocaleString("en")} waiting, worst ms`, value: percentile(times[index] ?? [], 1) },
  ]);
  return { standings: [], figures };
}
