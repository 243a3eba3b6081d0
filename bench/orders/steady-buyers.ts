// Another shop's buyers, in a process of their own, so that their times do not include the benchmark's own work.
import { getEachMessage, sendMessage } from "execa";
import { byTheClock } from "./by-the-clock";
import { HOT_SKU } from "./rig";

const ORDERS_PER_SECOND = 50;
const [url, apiKey] = process.argv.slice(2);

async function order(id: string): Promise<number> {
  const startMs = performance.now();
  const body = JSON.stringify({ id, lines: [{ sku: HOT_SKU, quantity: 1 }] });
  const response = await fetch(`${url}/api/v1/orders`, {
    method: "POST",
    headers: { authorization: `Bearer ${apiKey}` },
    body,
  });
  if (response.status !== 201)
    throw new Error(`The neighbour's order got ${response.status}: ${await response.text()}`);
  await response.arrayBuffer();
  return performance.now() - startMs;
}

let orders: Promise<number>[] = [];
byTheClock(ORDERS_PER_SECOND, (number) => orders.push(order(`n${number}`)));

// Each message asks for the times of the orders since the last.
for await (const _ of getEachMessage()) {
  const placed = orders;
  orders = [];
  await sendMessage(await Promise.all(placed));
}
process.exit();
