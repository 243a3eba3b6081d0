// What stands between a draft and being saved. Its row and the Save button both ask here, so they cannot disagree.
import { MAX_QUANTITY } from "@/lib/stock/limits";
import { MAIN, unitsAt } from "@/lib/stock/records/location";
import type { LineProblem } from "@/lib/stock/results";
import type { SkuLine } from "../grid/rows";
import { type CellDraft, gainOf } from "./drafts";
import { type EntryError, readEntry } from "./entry";

export type Concern =
  | { kind: "unanswered" }
  | { kind: "unreadable"; error: EntryError }
  | { kind: "unusual"; requested: number }
  | { kind: "stale"; requested: number }
  /** The shelf holds less than its orders wait for. */
  | { kind: "short"; requested: number; short: number; problem: LineProblem }
  | { kind: "refused"; problem: LineProblem };

const UNUSUAL = { factor: 5, fromUnits: 200, alwaysFromUnits: 10_000 };

/**
 * Without the SKU's `line`, which only rows on screen have, the rest is left for the server to find. `ofSku` is all
 * the SKU's drafts, since what one location lacks another may make up.
 */
export function concernOf(
  draft: CellDraft,
  line?: Pick<SkuLine, "sku" | "stock">,
  ofSku = [draft],
): Concern | undefined {
  if (draft.sentIn) return { kind: "unanswered" };
  const entry = readEntry(draft);
  if ("error" in entry) return { kind: "unreadable", error: entry.error };
  const units = line ? unitsAt(line.stock, draft.at.id) : draft.seenActual;
  const requested = "count" in entry ? entry.count : units + entry.by;
  const possible = requested >= 0 && requested <= MAX_QUANTITY;
  if (possible && !draft.confirmed && (draft.namesSku || isFarOut(requested, units))) {
    return { kind: "unusual", requested };
  }
  if (!line) return undefined;

  const sku = draft.sku.code;
  const { actual, available } = line.stock;
  // Where `main` has it all, a shortage there is simply the SKU's.
  const location = draft.at.id === MAIN && units === actual ? undefined : draft.at.id;
  const onSale = draft.at.sells ? actual + gainOf(ofSku, line.stock) : requested;
  const pending = draft.at.sells ? actual - available : 0;
  if (line.sku.archived) return { kind: "refused", problem: { sku, code: "sku_not_found" } };
  if (line.sku.bundle) return { kind: "refused", problem: { sku, code: "sku_is_bundle" } };
  if ("count" in entry && units !== draft.seenActual) return { kind: "stale", requested };
  if (requested < 0 && location) {
    return { kind: "refused", problem: { sku, code: "location_short", location, units, requested: units - requested } };
  }
  if (requested < 0 || (requested < units && onSale < pending)) {
    const problem: LineProblem = { sku, code: "below_pending", requested: onSale, actual, pending, location };
    return possible ? { kind: "short", requested, short: pending - onSale, problem } : { kind: "refused", problem };
  }
  if (possible && onSale <= MAX_QUANTITY) return undefined;
  return { kind: "refused", problem: { sku, code: "invalid_request", requested, actual, max: MAX_QUANTITY } };
}

/** Catches a barcode or a slipped digit, and lets an ordinary delivery through. */
export function isFarOut(requested: number, actual: number): boolean {
  const [low, high] = [Math.min(requested, actual), Math.max(requested, actual)];
  return high - low >= (high > low * UNUSUAL.factor ? UNUSUAL.fromUnits : UNUSUAL.alwaysFromUnits);
}
