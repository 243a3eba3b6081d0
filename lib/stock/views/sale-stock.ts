/** What a SKU has to sell, which may run out before its quota does. */
export interface SaleStock {
  /** A bundle's is what its parts make. */
  available: number;
  /** Where it takes pre-orders: how many more may wait. */
  preorderable?: number;
  isBundle?: true;
  heldPart?: HeldPart;
}

/** A bundle cannot be ordered while another, exclusive sale has this part of it. */
export interface HeldPart {
  sku: string;
  sale: string;
}

export function sellable({ available, preorderable = 0, heldPart }: SaleStock): number {
  return heldPart ? 0 : available + preorderable;
}

export const MAX_BLOCKED_NAMED = 10;

export interface BlockedBundles {
  /** Those that contain the sale's SKUs and are not in it: at most one more than are named. */
  outside: string[];
  /** Its own, which another sale holds a part of. */
  held: (HeldPart & { bundle: string })[];
}
