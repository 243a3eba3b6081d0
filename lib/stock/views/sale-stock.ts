/** What a SKU has to sell, which may run out before its quota does. */
export interface SaleStock {
  /** A bundle's is what its parts make. */
  available: number;
  /** Where it takes pre-orders: how many more may wait. */
  preorderable?: number;
  isBundle?: true;
}

export function sellable({ available, preorderable = 0 }: SaleStock): number {
  return available + preorderable;
}
