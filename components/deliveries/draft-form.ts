// A draft as it is being typed.

import type { Arrival } from "@/components/lines/use-entry";
import { lineSku, type Tally } from "@/components/lines/use-sheet";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { plainAmount } from "@/lib/stock/numbers/decimal";
import { MAIN } from "@/lib/stock/records/location";
import { skuKey } from "@/lib/stock/records/sku";
import type { DraftContent, DraftView } from "@/lib/stock/views/deliveries";
import { typedCost } from "./typed-cost";

export interface FormLine extends Tally {
  cost: string;
}

export interface DraftForm {
  /** The saved one that these edits began from. */
  version: number;
  to: string;
  from: string | null;
  supplier: string;
  expectedAt: string;
  note: string;
}

/** `transferTo` makes a new draft a transfer. */
export function formOf({ draft }: DraftView, transferTo?: string): DraftForm {
  return {
    version: draft?.version ?? 0,
    to: draft?.to ?? transferTo ?? MAIN,
    from: draft ? draft.from : transferTo ? MAIN : null,
    supplier: draft?.supplier ?? "",
    expectedAt: draft?.expectedAt ?? "",
    note: draft?.note ?? "",
  };
}

export function linesOf({ draft, names }: DraftView): FormLine[] {
  const nameOf = new Map(names);
  return (draft?.lines ?? []).map(({ sku: code, quantity, unitCost }) => ({
    sku: lineSku(code, nameOf.get(skuKey(code)) ?? ""),
    text: `${quantity}`,
    cost: plainAmount(unitCost ?? ""),
  }));
}

export function contentOf({ to, from, supplier, expectedAt, note }: DraftForm, lines: FormLine[]): DraftContent {
  return {
    to,
    from,
    supplier: supplier.trim() || null,
    expectedAt: expectedAt || null,
    note: note || null,
    lines: lines.map(({ sku, text, cost }) => ({
      sku: sku.code,
      quantity: unitsIn(text),
      unitCost: from ? null : typedCost(cost).unitCost,
    })),
  };
}

/** A new line starts at the SKU's own cost. */
export function lineOf({ sku, total, earlier, stored, unitCost }: Arrival<FormLine>): FormLine {
  const cost = unitCost ? plainAmount(unitCost) : (earlier?.cost ?? plainAmount(stored?.unitCost ?? ""));
  return { sku, text: `${total}`, cost };
}
