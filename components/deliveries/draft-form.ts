// A draft or an amendment as it is being typed.

import type { Arrival } from "@/components/lines/use-entry";
import type { Tally } from "@/components/lines/use-sheet";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { plainAmount } from "@/lib/stock/numbers/decimal";
import { MAIN } from "@/lib/stock/records/location";
import type { DraftContent, DraftLine, DraftView, NamedSku } from "@/lib/stock/views/deliveries";
import { FREE } from "@/lib/stock/views/receiving";
import { groupBy } from "@/lib/util/group-by";
import { typedCost } from "./typed-cost";

export interface FormLine extends Tally {
  cost: string;
  /** On a further line of a SKU, which has a key of its own: the SKU's. Scans and lists go to its first line. */
  of?: string;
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

export function keyOfSku({ of, sku }: FormLine): string {
  return of ?? sku.key;
}

/** No SKU's key has a line break. */
function furtherLine(line: FormLine, number: number): FormLine {
  return { ...line, of: keyOfSku(line), sku: { ...line.sku, key: `${keyOfSku(line)}\n${number}` } };
}

/** A SKU's lines together, with the free one last. */
export function linesOf(lines: (NamedSku & { quantity: number; unitCost?: string | null })[]): FormLine[] {
  return [...groupBy(lines, ({ key }) => key).values()].flatMap((own) =>
    own
      .toSorted((a, b) => Number(a.unitCost === FREE) - Number(b.unitCost === FREE))
      .map(({ key, sku: code, name, quantity, unitCost }, index) => {
        const line = { sku: { key, code, name }, text: `${quantity}`, cost: plainAmount(unitCost ?? "") };
        return index === 0 ? line : furtherLine(line, index);
      }),
  );
}

/** One free unit, beside a SKU's `own` lines. */
export function freeLineBeside(line: FormLine, own: FormLine[]): FormLine {
  for (let number = 1; ; number++) {
    const free = furtherLine({ ...line, text: "1", cost: plainAmount(FREE) }, number);
    if (own.every(({ sku }) => sku.key !== free.sku.key)) return free;
  }
}

export function readLines(lines: FormLine[]): DraftLine[] {
  return [...groupBy(lines, keyOfSku).values()]
    .flat()
    .map(({ sku, text, cost }) => ({ sku: sku.code, quantity: unitsIn(text), unitCost: typedCost(cost).unitCost }));
}

export function contentOf({ to, from, supplier, expectedAt, note }: DraftForm, lines: FormLine[]): DraftContent {
  return {
    to,
    from,
    supplier: supplier.trim() || null,
    expectedAt: expectedAt || null,
    note: note || null,
    lines: readLines(lines).map((line) => (from ? { ...line, unitCost: null } : line)),
  };
}

/** A new line starts at the SKU's own cost. */
export function lineOf({ sku, total, earlier, stored, unitCost }: Arrival<FormLine>): FormLine {
  const cost = unitCost ? plainAmount(unitCost) : (earlier?.cost ?? plainAmount(stored?.unitCost ?? ""));
  return { sku, text: `${total}`, cost };
}
