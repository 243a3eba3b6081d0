import { and, eq, inArray } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { type SkuRow, skuOf } from "../../db/queries/skus";
import { barcodes, skus } from "../../db/schema/catalogue";
import { readBarcode } from "../../stock/codes/barcode";

/** In any form that `readBarcode` reads. Never an archived SKU. */
export async function findByBarcode(db: Database, shopId: number, barcode: string): Promise<SkuRow | undefined> {
  const keys = readBarcode(barcode).map(({ key }) => key);
  const found = await db
    .select({ key: barcodes.key, sku: skus })
    .from(barcodes)
    .innerJoin(skus, skuOf(barcodes))
    .where(and(eq(barcodes.shopId, shopId), inArray(barcodes.key, keys), eq(skus.archived, false)));
  return found.sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key))[0]?.sku;
}
