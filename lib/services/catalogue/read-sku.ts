import { findSku } from "../../db/skus";
import type { Caller } from "../../engine/types";
import type { Refusal, Result } from "../../stock/results";
import type { SkuView } from "../../stock/views/catalogue";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { skuView } from "./sku-views";

export function readSku(
  context: Context,
  { shop }: Caller,
  { code }: { code: string },
): Promise<Result<{ sku: SkuView }>> {
  return orUnavailable<{ sku: SkuView }>(context, async () => {
    const row = await findSku(context.db, shop.id, code);
    if (!row || row.archived) return skuNotFound(code);
    const live = await context.engine.readSkus(shop, [row.key]);
    return live.ok ? { ok: true, sku: skuView(row, live.skus.get(row.key)) } : live;
  });
}

export function skuNotFound(sku: string): Refusal {
  return { ok: false, code: "sku_not_found", lines: [{ sku, code: "sku_not_found" }] };
}
