import { fetchRead } from "@/components/data/use-read";
import { type SkuLine, withLiveStock } from "@/components/inventory/grid/rows";
import { type FindSku, skuFinder } from "@/lib/stock/codes/find-sku";
import { MAX_LINES } from "@/lib/stock/limits";
import { type Result, UNAVAILABLE } from "@/lib/stock/results";

/** Asks for the SKUs that these codes and barcodes name, wherever they are in the shop. */
export async function lookUp(shopId: number, texts: string[]): Promise<Result<{ find: FindSku<SkuLine> }>> {
  const lines: SkuLine[] = [];
  for (let start = 0; start < texts.length; ) {
    const body = { codes: texts.slice(start, start + MAX_LINES), scanned: true };
    const live = await fetchRead(shopId, "inventory-live", body);
    if (!live.ok) return live;
    if (!live.stored) return UNAVAILABLE;
    lines.push(...withLiveStock(live.stored.skus, live));
    start += live.codesRead;
  }
  return { ok: true, find: skuFinder(lines) };
}
