// A steady stream of orders over HTTP, of which some are then paid and shipped.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { callApi } from "../../test/chaos/http";
import { byTheClock } from "../orders/by-the-clock";

const SKUS = 1_000;
/** One order in this many. */
const SHIPPED_EVERY = 5;
/** So that a move has copied some of the orders before they change. */
const MAX_STEP_DELAY_MS = 3_000;

export interface Call {
  sentMs: number;
  waitMs: number;
  isOrder: boolean;
  isAccepted: boolean;
}

export interface Trade {
  calls: Call[];
  /** Each order's, as it was last answered. */
  statuses: Map<string, string>;
}

/** Nothing is sent twice. Gives the function that stops them, and waits for the orders that are under way. */
export function startShoppers(url: string, apiKey: string, perSecond: number): () => Promise<Trade> {
  const trade: Trade = { calls: [], statuses: new Map() };

  async function call(id: string, path: string, body: object, status: string): Promise<boolean> {
    const sentMs = performance.now();
    const answer = await callApi(url, apiKey, path, body);
    const isAccepted = answer.status === 200 || answer.status === 201;
    trade.calls.push({ sentMs, waitMs: performance.now() - sentMs, isOrder: status === "held", isAccepted });
    if (isAccepted) trade.statuses.set(id, status);
    else console.error(`${path} answered ${answer.status}: ${JSON.stringify(answer.body)}`);
    return isAccepted;
  }

  async function shop(number: number): Promise<void> {
    const id = randomUUID();
    const lines = [{ sku: `sku-${Math.floor(Math.random() * SKUS)}`, quantity: 1 }];
    if (!(await call(id, "/orders", { id, lines, holdSeconds: 86_400 }, "held")) || number % SHIPPED_EVERY > 0) return;
    await sleep(Math.random() * MAX_STEP_DELAY_MS);
    if (!(await call(id, `/orders/${id}/pay`, {}, "paid"))) return;
    await sleep(Math.random() * MAX_STEP_DELAY_MS);
    await call(id, `/orders/${id}/shipments`, { id: randomUUID() }, "shipped");
  }

  const underWay: Promise<void>[] = [];
  const stop = byTheClock(perSecond, (number) => underWay.push(shop(number)));
  return async () => {
    stop();
    await Promise.all(underWay);
    return trade;
  };
}
