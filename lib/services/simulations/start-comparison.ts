import { z } from "zod";
import type { Started, Starter } from "../../simulator/simulator";
import { type NotStarted, STRATEGY_NAMES } from "../../stock/simulation";
import type { Context } from "../context";
import { CROWD, setting, withinTries } from "./workload";

export const Comparison = z
  .strictObject({
    strategies: z
      .array(z.enum(STRATEGY_NAMES))
      .min(1, "Choose at least one strategy")
      .transform((names) => [...new Set(names)]),
    ...CROWD,
    stock: setting("stock"),
    unpaidPercent: setting("unpaidPercent"),
    pauseMs: setting("pauseMs"),
    seconds: setting("seconds"),
    wipe: z.boolean().default(false),
  })
  .check(withinTries);
export type Comparison = z.output<typeof Comparison>;

export function startComparison(
  { simulator }: Context,
  starter: Starter,
  plan: Comparison,
): Promise<Started | NotStarted> {
  return simulator.start(starter, plan);
}
