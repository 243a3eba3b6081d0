import { and, eq } from "drizzle-orm";
import { inList, plainRows } from "../../db/bulk";
import { selection } from "../../db/rows";
import { skus } from "../../db/schema/catalogue";
import type { Result } from "../../stock/results";
import { skuKey } from "../../stock/sku";
import type { CatalogueSku } from "../../stock/views/catalogue";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { findByBarcode } from "./find-scanned";
import { describeSkus, type Reader } from "./sku-views";

const ROW = selection(skus);

export interface FoundSkus {
  skus: CatalogueSku[];
  missing?: string[];
}

/** Each once, in the order asked for. An archived SKU is missing. */
export function readSkusByCode(context: Context, reader: Reader, codes: string[]): Promise<Result<FoundSkus>> {
  const { db } = context;
  return orUnavailable<FoundSkus>(context, async () => {
    const asked = new Map(codes.map((code) => [skuKey(code), code]));
    const keys = [...asked.keys()];
    const query = db
      .select()
      .from(skus, { forceIndex: "PRIMARY" })
      .where(and(eq(skus.shopId, reader.shop.id), inList(skus.key, keys), eq(skus.archived, false)));
    const rows = (await plainRows(db, query)).map((values) => ROW.parse(values));
    const byKey = new Map(rows.map((row) => [row.key, row]));
    const inOrder = keys.flatMap((key) => byKey.get(key) ?? []);
    const found = await describeSkus(context, reader, inOrder);
    return found.ok ? { ...found, missing: [...asked].flatMap(([key, code]) => (byKey.has(key) ? [] : code)) } : found;
  });
}

export function readSkusByBarcode(context: Context, reader: Reader, barcode: string): Promise<Result<FoundSkus>> {
  return orUnavailable<FoundSkus>(context, async () => {
    const row = await findByBarcode(context.db, reader.shop.id, barcode);
    return describeSkus(context, reader, row && !row.archived ? [row] : []);
  });
}
