// What stands between a draft and being saved. Its row and the Save button both ask here, so they cannot disagree.
import { MAX_QUANTITY } from "@/lib/stock/limits";
import type { LineProblem } from "@/lib/stock/results";
import type { Draft } from "./drafts";
import { type EntryError, readEntry } from "./entry";
import type { SkuLine } from "./rows";

export type Concern =
  | { kind: "unanswered" }
  | { kind: "unreadable"; error: EntryError }
  | { kind: "unusual"; requested: number }
  | { kind: "stale"; requested: number }
  /** The shelf holds less than its orders wait for. */
  | { kind: "short"; requested: number; problem: LineProblem }
  | { kind: "refused"; problem: LineProblem };

const UNUSUAL = { factor: 5, fromUnits: 200, alwaysFromUnits: 10_000 };

/** Without the SKU's `line`, which only rows on screen have, the rest is left for the server to find. */
export function concernOf(draft: Draft, line?: Pick<SkuLine, "sku" | "stock">): Concern | undefined {
  if (draft.sentIn) return { kind: "unanswered" };
  const entry = readEntry(draft);
  if ("error" in entry) return { kind: "unreadable", error: entry.error };
  const actual = line?.stock.actual ?? draft.seenActual;
  const requested = "count" in entry ? entry.count : actual + entry.by;
  const possible = requested >= 0 && requested <= MAX_QUANTITY;
  if (possible && !draft.confirmed && (draft.namesSku || isFarOut(requested, actual))) {
    return { kind: "unusual", requested };
  }
  if (!line) return undefined;

  const sku = draft.sku.code;
  const pending = actual - line.stock.available;
  if (line.sku.archived) return { kind: "refused", problem: { sku, code: "sku_not_found" } };
  if ("count" in entry && actual !== draft.seenActual) return { kind: "stale", requested };
  if (requested < pending) {
    const problem: LineProblem = { sku, code: "below_pending", requested, actual, pending };
    return possible ? { kind: "short", requested, problem } : { kind: "refused", problem };
  }
  if (possible) return undefined;
  return { kind: "refused", problem: { sku, code: "invalid_request", requested, actual, max: MAX_QUANTITY } };
}

/** Catches a barcode or a slipped digit, and lets an ordinary delivery through. */
export function isFarOut(requested: number, actual: number): boolean {
  const [low, high] = [Math.min(requested, actual), Math.max(requested, actual)];
  return high - low >= (high > low * UNUSUAL.factor ? UNUSUAL.fromUnits : UNUSUAL.alwaysFromUnits);
}
