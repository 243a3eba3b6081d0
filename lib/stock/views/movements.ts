import { placesOf } from "../numbers/currencies";
import { roundedTo, toMinor } from "../numbers/decimal";
import type { PaidLot } from "../numbers/worth";
import type { Actor, LedgerKind, Reason } from "../records/ledger";

/** opening + received − sold + returned − lost + found + revalued = closing */
export const FIGURES = ["opening", "received", "sold", "returned", "lost", "found", "revalued", "closing"] as const;
export type FigureName = (typeof FIGURES)[number];

/** These two count what has gone. */
export function signOf(figure: FigureName): 1 | -1 {
  return figure === "sold" || figure === "lost" ? -1 : 1;
}

/** Add only at the end. `restated` is what a replay with corrected receipts came to. */
export const COST_CAUSES = ["person", "receipt", "restated"] as const;
export type CostCause = (typeof COST_CAUSES)[number];

export interface Figure<Value = string | null> {
  units: number;
  /** Null where the SKU had no cost. */
  value: Value;
}

export type Figures<Value = string | null> = Record<FigureName, Figure<Value>> & {
  /** They add up to `lost`. */
  lostByReason: (Figure<Value> & { reason: Reason })[];
};

/** What the figures lack of adding up once a screen has rounded each. */
export function roundingOf(figures: Figures<string>, currency: string): bigint {
  return FIGURES.reduce((lacking, name) => {
    const shown = roundedTo(placesOf(currency), toMinor(figures[name].value));
    return name === "closing" ? lacking + shown : lacking - BigInt(signOf(name)) * shown;
  }, 0n);
}

export type SkuMovements = Figures & { sku: string; name: string };

export interface Movements {
  /** Null for the start of the history. */
  from: string | null;
  to: string;
  currency: string;
  totals: Figures<string>;
  /** Of those listed, how many had units without a cost. Those are in the totals' units, and not in their values. */
  skusWithoutCost: number;
  items: SkuMovements[];
  nextCursor: string | null;
}

/** A ledger row that changed what is owned or was paid, or a change of cost. */
export interface ValueEntry {
  id: string;
  at: string;
  sku: string;
  kind: LedgerKind | CostCause;
  reason: Reason | null;
  actor: Actor;
  orderId: string | null;
  deliveryId: string | null;
  /** Both as the figure that was asked for counts them, or else as they changed the SKU's. */
  units: number;
  value: string | null;
  /** What was paid, where that is known. */
  lots: PaidLot[] | null;
  /** The SKU's after it. Before worth was kept, only `unitCost` is known. */
  owned: number | null;
  worth: string | null;
  unitCost: string | null;
}

export interface ValueEntries {
  currency: string;
  items: ValueEntry[];
  nextCursor: string | null;
}
