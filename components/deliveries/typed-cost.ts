import { type CostProblem, readCost } from "@/lib/stock/numbers/decimal";

/** Screens write a dot, so "1.250" is 1.25. "1,250" could still be either. */
export function typedCost(text: string): { unitCost: string | null; problem?: CostProblem["kind"] } {
  const cost = readCost(text, text.includes(".") ? "." : undefined);
  return cost && typeof cost === "object" ? { unitCost: null, problem: cost.kind } : { unitCost: cost };
}
