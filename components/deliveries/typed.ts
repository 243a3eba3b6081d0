// What the text in a line's fields means.
import { readCount } from "@/lib/stock/counts";
import { type CostProblem, readCost } from "@/lib/stock/decimal";

/** 0 for a blank, and undefined for what is no whole number. */
export function typedUnits(text: string): number | undefined {
  const count = readCount(text) ?? 0;
  return typeof count === "number" ? count : undefined;
}

/** Screens write a dot, so "1.250" is 1.25. "1,250" could still be either. */
export function typedCost(text: string): { unitCost: string | null; problem?: CostProblem["kind"] } {
  const cost = readCost(text, text.includes(".") ? "." : undefined);
  return cost && typeof cost === "object" ? { unitCost: null, problem: cost.kind } : { unitCost: cost };
}
