// A server reads a shop's order ids after its first order there. Until it has them all, it looks up each new one.
import { setTimeout as sleep } from "node:timers/promises";
import { callApi } from "../../test/chaos/http";
import type { Stockade } from "../../test/stockade";
import { HOT_SKU, orderId } from "../pages-seed";

export const WITH_METRICS = { METRICS_TOKEN: "only-for-a-benchmark" };
const PROBE_EVERY_MS = 250;
const MAX_PROBES = 2_400;

async function lookUpsOf({ url }: Stockade): Promise<number> {
  const answer = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${WITH_METRICS.METRICS_TOKEN}` } });
  return Number(/^stockade_look_ups_total (\d+)/m.exec(await answer.text())?.[1]);
}

/** Places orders until one needs no look-up, and gives how many it placed. */
export async function untilIdsAreKnown(server: Stockade, apiKey: string): Promise<number> {
  for (let probes = 1; probes <= MAX_PROBES; probes++, await sleep(PROBE_EVERY_MS)) {
    const before = await lookUpsOf(server);
    const order = { id: orderId(-probes), lines: [{ sku: HOT_SKU, quantity: 1 }], paid: true };
    const { status } = await callApi(server.url, apiKey, "/orders", order);
    if (status !== 201) throw new Error(`An order just after the start was answered ${status}.`);
    if ((await lookUpsOf(server)) === before) return probes;
  }
  throw new Error("The server goes on looking up new ids.");
}
