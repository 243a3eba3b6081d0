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
