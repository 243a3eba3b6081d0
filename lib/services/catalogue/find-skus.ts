import { and, eq, inArray } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { resolveKeys } from "../../db/queries/sku-names";
import { findSkuRows, type SkuRow, skuOf } from "../../db/queries/skus";
import { barcodes, skus } from "../../db/schema/catalogue";
import { readBarcode } from "../../stock/codes/barcode";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import type { CatalogueSku } from "../../stock/views/catalogue";
import type { Page } from "../page";
import { defineRead } from "../use-case";
import { type ListSkus, listSkus } from "./list-skus";
import { describeSkus, type Reader } from "./sku-views";

export interface FoundSkus {
  skus: CatalogueSku[];
  missing?: string[];
}

/** By their codes, by a barcode, or else a page of them. */
export const searchSkus = defineRead(
  { key: "read", ownDeadline: true },
  async (
    context,
    reader: Reader,
    { code, barcode, ...page }: ListSkus & { code?: string[]; barcode?: string },
  ): Promise<Result<Page<CatalogueSku> & { missing?: string[] }>> => {
    const read = code ? readSkusByCode(context, reader, code) : barcode && readSkusByBarcode(context, reader, barcode);
    if (!read) return listSkus(context, reader, page);
    const found = await read;
    return found.ok ? { ok: true, items: found.skus, nextCursor: null, missing: found.missing } : found;
  },
);

/** Each once, in the order asked for. An archived SKU is missing. */
export const readSkusByCode = defineRead(
  { mayBeLarge: true },
  async (context, reader: Reader, codes: string[]): Promise<Result<FoundSkus>> => {
    const db = context.dbOf(reader.shop);
    const keyOf = await resolveKeys(db, reader.shop.id, codes);
    const keys = [...new Set(codes.map(keyOf))];
    const rows = (await findSkuRows(db, reader.shop.id, keys)).filter(({ archived }) => !archived);
    const present = new Set(rows.map(({ key }) => key));
    const missing = new Map(codes.filter((code) => !present.has(keyOf(code))).map((code) => [skuKey(code), code]));
    const found = await describeSkus(context, reader, rows);
    return found.ok ? { ...found, missing: [...missing.values()] } : found;
  },
);

const readSkusByBarcode = defineRead(
  {},
  async (context, reader: Reader, barcode: string): Promise<Result<FoundSkus>> => {
    const row = await findByBarcode(context.dbOf(reader.shop), reader.shop.id, barcode);
    return describeSkus(context, reader, row ? [row] : []);
  },
);

/** In any form that `readBarcode` reads. Never an archived SKU. */
async function findByBarcode(db: Database, shopId: number, barcode: string): Promise<SkuRow | undefined> {
  const keys = readBarcode(barcode).map(({ key }) => key);
  const found = await db
    .select({ key: barcodes.key, sku: skus })
    .from(barcodes)
    .innerJoin(skus, skuOf(barcodes))
    .where(and(eq(barcodes.shopId, shopId), inArray(barcodes.key, keys), eq(skus.archived, false)));
  return found.sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key))[0]?.sku;
}
