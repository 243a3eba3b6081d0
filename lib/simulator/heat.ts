import { type Heat, type HeatOutcome, type Plan, skusOnSale } from "../stock/simulation";
import { Buyers } from "./buyers";
import { judge, readOpening } from "./judge";
import { sampleWhileRacing } from "./sampler";
import type { SkuRef, Strategy } from "./types";

export interface Race {
  strategy: Strategy;
  /** The first, where the plan's sale has several. */
  sku: SkuRef;
  /** Its `pauseMs` is the one that this strategy makes. */
  plan: Plan;
  idPrefix: string;
  stop: AbortSignal;
}

/** Lets the buyers loose on a strategy, and has the result judged. `heat` shows the progress meanwhile. */
export async function runHeat(heat: Heat, { strategy, sku, plan, idPrefix, stop }: Race): Promise<HeatOutcome> {
  const onSale = skusOnSale(plan, sku.sku);
  const others = onSale.slice(1).map((each) => each.sku);
  const opening = await readOpening(strategy.books(sku.shop), onSale);
  const buyers = new Buyers(strategy, sku, plan, idPrefix);
  const read = (): ReturnType<Strategy["readStock"]> => {
    heat.tried = buyers.tried;
    return strategy.readStock(sku, others);
  };
  heat.samples.push({ ms: 0, ...(await read()) });

  const startedMs = performance.now();
  const elapsedMs = (): number => Math.round(performance.now() - startedMs);
  const ended = new AbortController();
  const sampling = sampleWhileRacing(read, heat.samples, elapsedMs, ended.signal);
  const { seconds, p50Ms, p99Ms } = await buyers
    .rush(stop)
    .then(async (timing) => {
      await strategy.drain?.();
      return timing;
    })
    .finally(() => {
      ended.abort();
      return sampling;
    });
  const closing = await read();
  heat.samples.push({ ms: elapsedMs(), ...closing });

  const { answers } = buyers;
  const { verdict, ...counts } = await judge(plan, opening, answers, closing);
  const stopped = stop.aborted && buyers.tried < plan.buyers * plan.attempts;
  return {
    strategy: heat.strategy,
    accepted: answers.accepted.size,
    refused: answers.refused,
    verdict: verdict === "exact" && stopped ? "stopped" : verdict,
    ...counts,
    redisStock: closing.redis,
    mysqlStock: closing.mysql,
    perSecond: Math.round((10 * buyers.tried) / seconds) / 10,
    acceptedPerSecond: Math.round((10 * answers.accepted.size) / seconds) / 10,
    p50Ms,
    p99Ms,
    pauseMs: plan.pauseMs,
    wiped: buyers.wiped,
  };
}
