// A draft as it is being typed.
import { plainAmount } from "@/lib/stock/decimal";
import { MAIN } from "@/lib/stock/location";
import { skuKey } from "@/lib/stock/sku";
import type { DraftContent, DraftView, ReadLines, SkuFacts } from "@/lib/stock/views/deliveries";
import { typedCost, typedUnits } from "./typed";

export interface FormLine {
  sku: string;
  /** Undefined for a SKU that has been archived since. */
  facts: SkuFacts | undefined;
  quantity: string;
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
  lines: FormLine[];
}

/** `transferTo` makes a new draft a transfer. */
export function formOf({ draft, skus }: DraftView, transferTo?: string): DraftForm {
  const facts = new Map(skus.map((each) => [skuKey(each.sku), each]));
  return {
    version: draft?.version ?? 0,
    to: draft?.to ?? transferTo ?? MAIN,
    from: draft ? draft.from : transferTo ? MAIN : null,
    supplier: draft?.supplier ?? "",
    expectedAt: draft?.expectedAt ?? "",
    note: draft?.note ?? "",
    lines: (draft?.lines ?? []).map(({ sku, quantity, unitCost }) => ({
      sku,
      facts: facts.get(skuKey(sku)),
      quantity: `${quantity}`,
      cost: plainAmount(unitCost ?? ""),
    })),
  };
}

export function contentOf({ to, from, supplier, expectedAt, note, lines }: DraftForm): DraftContent {
  return {
    to,
    from,
    supplier: supplier.trim() || null,
    expectedAt: expectedAt || null,
    note: note || null,
    lines: lines.map(({ sku, quantity, cost }) => ({
      sku,
      quantity: typedUnits(quantity) ?? 0,
      unitCost: from ? null : typedCost(cost).unitCost,
    })),
  };
}

/** A SKU that is there already gains the units. A new line starts at the SKU's own cost. */
export function withLines(lines: FormLine[], added: ReadLines["lines"]): FormLine[] {
  const bySku = new Map(lines.map((line) => [line.sku, line]));
  for (const { facts, quantity, unitCost } of added) {
    const earlier = bySku.get(facts.sku);
    const cost = unitCost ? plainAmount(unitCost) : (earlier?.cost ?? plainAmount(facts.unitCost ?? ""));
    const units = quantity + (typedUnits(earlier?.quantity ?? "") ?? 0);
    bySku.set(facts.sku, { sku: facts.sku, facts, quantity: `${units}`, cost });
  }
  return [...bySku.values()];
}
