import type { SkuRow } from "../../db/skus";
import type { ShopRef } from "../../engine/types";
import type { Result } from "../../stock/results";
import { compareStores, stockLevel, type VersionedStock } from "../../stock/sku";
import type { SkuView } from "../../stock/views/catalogue";
import type { Context } from "../context";

/** Adds Redis's numbers, all of one instant, to at most 1,000 rows that were just read from MySQL. */
export async function withLiveStock(
  context: Context,
  shop: ShopRef,
  rows: SkuRow[],
): Promise<Result<{ skus: SkuView[] }>> {
  if (rows.length === 0) return { ok: true, skus: [] };
  const live = await context.engine.readSkus(
    shop,
    rows.map((row) => row.key),
  );
  return live.ok ? { ok: true, skus: rows.map((row) => skuView(row, live.skus.get(row.key))) } : live;
}

/** A SKU that Redis has lost shows MySQL's numbers, to which the worker is about to restore it. */
export function skuView(row: SkuRow, redis: VersionedStock | undefined): SkuView {
  const { actual, available, held } = redis ?? row;
  return {
    code: row.code,
    name: row.name,
    productId: row.productId,
    ...stockLevel(actual, available, held),
    mysql: { actual: row.actual, available: row.available },
    stores: compareStores(redis, row),
  };
}
