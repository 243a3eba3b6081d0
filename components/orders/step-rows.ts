// What can be done to some of an order's units, and to how many of a line's.
import { type Item, partsOut } from "@/lib/stock/order-bundles";
import { inStock, type OrderLine, unshipped } from "@/lib/stock/records/order";

export type Step = "ship" | "cancel" | "return";

export interface StepRow extends Pick<Item, "sku" | "parts"> {
  /** It is a part of that, and comes back alone. */
  bundle?: string;
  waiting?: number;
  left: number;
  typed: string;
  /** Where its units go to, or each SKU of it leaves from, once the seller has said. */
  place?: string;
  from?: Map<string, string>;
}

/** A line's rows as the dialog opens, with all that is left. None where nothing is. */
export function rowsOf(step: Step, line: OrderLine): StepRow[] {
  const { sku, parts, waiting, shipped, returned } = line;
  const isBroken = parts?.some((part) => part.returned !== returned * part.quantity);
  if (step === "return" && isBroken) return partRowsOf(line).map((row) => ({ ...row, typed: `${row.left}` }));
  const left = step === "ship" ? inStock(line) : step === "cancel" ? unshipped(line) : shipped - returned;
  return left > 0 ? [{ sku, parts, waiting: step === "return" ? 0 : waiting, left, typed: `${left}` }] : [];
}

/** To return a bundle's parts one by one. */
export function partRowsOf(line: OrderLine): StepRow[] {
  return partsOut(line).flatMap(({ sku, quantity: left }) =>
    left > 0 ? { sku, bundle: line.sku, left, typed: "0" } : [],
  );
}
