import { findSkuRows } from "../../db/queries/skus";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import type { CatalogueSku } from "../../stock/views/catalogue";
import type { Context } from "../context";
import { mayBeLarge } from "../heavy/large-reads";
import { orUnavailable } from "../or-unavailable";
import { findByBarcode } from "./find-by-barcode";
import { describeSkus, type Reader } from "./sku-views";

export interface FoundSkus {
  skus: CatalogueSku[];
  missing?: string[];
}

/** Each once, in the order asked for. An archived SKU is missing. */
export const readSkusByCode = mayBeLarge(
  "skus by code",
  function readSkusByCode(context: Context, reader: Reader, codes: string[]): Promise<Result<FoundSkus>> {
    const { db } = context;
    return orUnavailable<FoundSkus>(context, async () => {
      const asked = new Map(codes.map((code) => [skuKey(code), code]));
      const rows = (await findSkuRows(db, reader.shop.id, [...asked.keys()])).filter(({ archived }) => !archived);
      for (const { key } of rows) asked.delete(key);
      const found = await describeSkus(context, reader, rows);
      return found.ok ? { ...found, missing: [...asked.values()] } : found;
    });
  },
);

export function readSkusByBarcode(context: Context, reader: Reader, barcode: string): Promise<Result<FoundSkus>> {
  return orUnavailable<FoundSkus>(context, async () => {
    const row = await findByBarcode(context.db, reader.shop.id, barcode);
    return describeSkus(context, reader, row ? [row] : []);
  });
}
