// The unsaved counts of one location.
import { isFarOut } from "@/components/inventory/concerns";
import { readEntry } from "@/components/inventory/entry";
import type { ChangeStock } from "@/lib/stock/commands";
import type { AisleSku } from "@/lib/stock/views/aisle";

export interface Tally {
  /** As it was when its count began. If its units have moved since, only the seller's answer changes this. */
  sku: AisleSku;
  text: string;
  /** `stray`: it was scanned outside its bin. `code`: its text is also a SKU's code. */
  doubt?: "stray" | "code";
  /** The seller has said that this unusual count is meant. */
  confirmed?: boolean;
}

export interface Sheet {
  tallies: Tally[];
  /** A save that has had no answer. It may have been applied, so the sheet is frozen until the same one is answered. */
  sent?: ChangeStock;
}

export const EMPTY_SHEET: Sheet = { tallies: [] };

/** Undefined for text that is no count. A stock-take has no adjustments. */
export function countOf({ text }: Pick<Tally, "text">): number | undefined {
  const entry = readEntry({ text });
  return "count" in entry ? entry.count : undefined;
}

export function tallyIn(sheet: Sheet, key: string): Tally | undefined {
  return sheet.tallies.find(({ sku }) => sku.key === key);
}

/** Blank text takes a SKU's count off the sheet. */
export function withTallies(sheet: Sheet, changed: Tally[]): Sheet {
  if (sheet.sent) return sheet;
  const byKey = new Map([...sheet.tallies, ...changed].map((tally) => [tally.sku.key, tally]));
  return { tallies: [...byKey.values()].filter(({ text }) => text !== "") };
}

/** Adds scanned units to what was typed or scanned before. Taking back the only one leaves no count, not a count of 0. */
export function withUnits(sheet: Sheet, first: Omit<Tally, "text">, units: number): Sheet {
  const tally = tallyIn(sheet, first.sku.key) ?? { ...first, text: "" };
  const count = (countOf(tally) ?? 0) + units;
  return withTallies(sheet, [{ ...tally, text: count > 0 ? `${count}` : "" }]);
}

export type Question =
  | { kind: "unreadable" | "archived" }
  | { kind: "stray" | "code" | "farOut" | "stale"; count: number }
  /** Its orders need this location to hold at least `least`. */
  | { kind: "short"; count: number; least: number };

/** What stands between a count and being saved, given the SKU as it is `now`. */
export function questionOf(tally: Tally, now: AisleSku, sells: boolean): Question | undefined {
  const count = countOf(tally);
  if (count === undefined) return { kind: "unreadable" };
  if (now.archived) return { kind: "archived" };
  const doubt = tally.doubt ?? (isFarOut(count, now.units) ? "farOut" : undefined);
  if (doubt && !tally.confirmed && count !== now.units) return { kind: doubt, count };
  if (now.units !== tally.sku.units) return { kind: "stale", count };
  const least = now.units - now.available;
  return sells && count < least ? { kind: "short", count, least } : undefined;
}
