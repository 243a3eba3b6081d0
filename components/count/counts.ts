// The unsaved counts of one location.
import { isFarOut } from "@/components/inventory/counting/concerns";
import type { Tally } from "@/components/lines/use-sheet";
import { readTyped } from "@/lib/stock/numbers/counts";
import type { AisleSku } from "@/lib/stock/views/aisle";

/** Its SKU is as it was when the count began. If its units have moved since, only the seller's answer changes that. */
export interface Count extends Tally<AisleSku> {
  /** `stray`: it was scanned outside its bin. `again`: after its count was saved. `code`: its text is a SKU's code. */
  doubt?: "stray" | "again" | "code";
  /** The seller has said that this unusual count is meant. */
  confirmed?: boolean;
}

const SAME_ROUND_MS = 12 * 60 * 60 * 1000;

/** By an earlier save of the same stock-take. */
export function wasJustCounted({ countedAtMs }: AisleSku): boolean {
  return Date.now() - (countedAtMs ?? 0) <= SAME_ROUND_MS;
}

/** Undefined for text that is no count. A stock-take has no adjustments. */
export function countOf({ text }: Pick<Count, "text">): number | undefined {
  const count = readTyped(text);
  return typeof count === "number" ? count : undefined;
}

export type Question =
  | { kind: "unreadable" | "archived" }
  | { kind: "stray" | "again" | "code" | "farOut" | "stale"; count: number }
  /** Its orders need this location to hold at least `least`. */
  | { kind: "short"; count: number; least: number };

/** What stands between a count and being saved, given the SKU as it is `now`. */
export function questionOf(tally: Count, now: AisleSku, sells: boolean): Question | undefined {
  const count = countOf(tally);
  if (count === undefined) return { kind: "unreadable" };
  if (now.archived) return { kind: "archived" };
  const doubt = tally.doubt ?? (isFarOut(count, now.units) ? "farOut" : undefined);
  if (doubt && !tally.confirmed && count !== now.units) return { kind: doubt, count };
  if (now.units !== tally.sku.units) return { kind: "stale", count };
  const least = now.units - now.available;
  return sells && count < least ? { kind: "short", count, least } : undefined;
}
