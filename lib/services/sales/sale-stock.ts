import { sql } from "drizzle-orm";
import { skus } from "../../db/schema/catalogue";
import { preorderable, type WaitingStock } from "../../stock/records/preorder";
import type { SaleStock } from "../../stock/views/sale-stock";
import { AVAILABLE } from "../inventory/filter";

/** The columns that `saleStockOf` needs. */
export const SALE_STOCK = {
  available: sql`${AVAILABLE}`.mapWith(Number),
  isBundle: sql`${skus.parts} IS NOT NULL`.mapWith(Number),
  preorder: skus.preorder,
  waiting: skus.waiting,
  earmarked: skus.earmarked,
  incoming: skus.incoming,
  inTransit: skus.inTransit,
};

export function saleStockOf(sku: WaitingStock & { available: number; isBundle?: number }): SaleStock {
  return {
    available: sku.available,
    ...(sku.preorder && { preorderable: preorderable(sku) }),
    ...(sku.isBundle && { isBundle: true }),
  };
}
