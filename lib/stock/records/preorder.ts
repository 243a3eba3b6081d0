export interface PreorderTerms {
  /** The most units that may wait at once. `incoming` is what suppliers owe. */
  limit: number | "incoming";
  /** The seller's own date or time. Without it, purchase orders give one. */
  expectedAt?: string;
}

/** As both stores keep it. Redis leaves out a number that is 0. */
export interface WaitingStock {
  preorder?: PreorderTerms | null;
  /** What the lines of open orders wait for. */
  waiting?: number;
  /** The part of that which has come. It is pending already, and the worker is about to give it to those lines. */
  earmarked?: number;
  incoming?: number;
  inTransit?: number;
}

/** The units that orders wait for, and that have not come. */
export function stillWaiting({ waiting = 0, earmarked = 0 }: WaitingStock): number {
  return waiting - earmarked;
}

export function owedBySuppliers({ incoming = 0, inTransit = 0 }: WaitingStock): number {
  return incoming - inTransit;
}

/** How many more units may wait. */
export function preorderable(sku: WaitingStock): number {
  const limit = sku.preorder?.limit ?? 0;
  return Math.max((limit === "incoming" ? owedBySuppliers(sku) : limit) - stillWaiting(sku), 0);
}

/** What one open purchase order still awaits of a SKU. */
export interface Arrival {
  deliveryId: string;
  expectedAt: string | null;
  units: number;
}

/**
 * When the waiting unit at this `place` should come, counting from 1. Null where no dated purchase order reaches it.
 * `arrivals` are the earliest first.
 */
export function expectedAtOf(terms: PreorderTerms | null, arrivals: Arrival[], place: number): string | null {
  if (terms?.expectedAt) return terms.expectedAt;
  let ahead = place;
  for (const { units, expectedAt } of arrivals) {
    ahead -= units;
    if (ahead <= 0) return expectedAt;
  }
  return null;
}
