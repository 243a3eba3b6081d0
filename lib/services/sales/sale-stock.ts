import { and, eq, gt, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { findParts } from "../../db/queries/bundles";
import { skus } from "../../db/schema/catalogue";
import { sales } from "../../db/schema/sales";
import type { StoredPart } from "../../stock/records/bundle";
import { preorderable, type WaitingStock } from "../../stock/records/preorder";
import type { HeldPart, SaleStock } from "../../stock/views/sale-stock";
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

/** By key: those of the bundles' parts that only an exclusive sale sells, now and until after `atMs`. */
export async function findHeldParts(
  db: Database,
  shopId: number,
  bundles: { parts: StoredPart[] | null }[],
  atMs = Date.now(),
): Promise<Map<string, HeldPart>> {
  const [parts, held] = [await findParts(db, shopId, bundles), new Map<string, HeldPart>()];
  if (parts.size === 0) return held;
  const unended = await db
    .select({ id: sales.id, record: sales.record })
    .from(sales)
    .where(and(eq(sales.shopId, shopId), gt(sales.endsAtMs, atMs)));
  for (const { id, record } of unended.filter(({ record }) => record.exclusive)) {
    for (const { sku: key } of record.items) {
      const part = parts.get(key);
      if (part) held.set(key, { sku: part.code, sale: id });
    }
  }
  return held;
}

/** The first of a bundle's parts that keeps it from selling in this sale. */
export function heldPartOf(
  parts: StoredPart[] | null | undefined,
  heldBy: Map<string, HeldPart>,
  saleId: string | undefined,
): HeldPart | undefined {
  return parts?.map(([part]) => heldBy.get(part)).find((held) => held && held.sale !== saleId);
}
