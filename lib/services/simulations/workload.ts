import { z } from "zod";
import { wholeNumber } from "../../stock/commands";
import { DEFAULT_WORKLOAD, MAX_TRIES, WORKLOAD_RANGES, type Workload } from "../../stock/simulation";

export function setting(name: keyof Workload): z.ZodDefault<z.ZodInt> {
  return wholeNumber(WORKLOAD_RANGES[name].min, WORKLOAD_RANGES[name].max).default(DEFAULT_WORKLOAD[name]);
}

export const CROWD = { buyers: setting("buyers"), attempts: setting("attempts"), units: setting("units") };

export const withinTries = z.refine<Pick<Workload, "buyers" | "attempts">>(
  ({ buyers, attempts }) => buyers * attempts <= MAX_TRIES,
  { path: ["attempts"], error: `Buyers times tries must be at most ${MAX_TRIES}` },
);
