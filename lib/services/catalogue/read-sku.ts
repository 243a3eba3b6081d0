import { findSku } from "../../db/queries/skus";
import type { Refusal, Result } from "../../stock/results";
import type { CatalogueSku } from "../../stock/views/catalogue";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { describeSkus, type Reader } from "./sku-views";

export function readSku(
  context: Context,
  reader: Reader,
  { code }: { code: string },
): Promise<Result<{ sku: CatalogueSku }>> {
  return orUnavailable<{ sku: CatalogueSku }>(context, async () => {
    const row = await findSku(context.db, reader.shop.id, code);
    const found = await describeSkus(context, reader, row && !row.archived ? [row] : []);
    if (!found.ok) return found;
    return found.skus[0] ? { ok: true, sku: found.skus[0] } : skuNotFound(code);
  });
}

export function skuNotFound(sku: string): Refusal {
  return { ok: false, code: "sku_not_found", lines: [{ sku, code: "sku_not_found" }] };
}
