import { findSku } from "../../db/queries/skus";
import type { Refusal, Result } from "../../stock/results";
import type { CatalogueSku } from "../../stock/views/catalogue";
import { defineRead } from "../use-case";
import { describeSkus, type Reader } from "./sku-views";

export const readSku = defineRead(
  { key: "read" },
  async (context, reader: Reader, { code }: { code: string }): Promise<Result<{ sku: CatalogueSku }>> => {
    const row = await findSku(context.dbOf(reader.shop), reader.shop.id, code);
    const found = await describeSkus(context, reader, row && !row.archived ? [row] : []);
    if (!found.ok) return found;
    return found.skus[0] ? { ok: true, sku: found.skus[0] } : skuNotFound(code);
  },
);

export function skuNotFound(sku: string): Refusal {
  return { ok: false, code: "sku_not_found", lines: [{ sku, code: "sku_not_found" }] };
}
