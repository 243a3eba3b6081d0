// What the screens say of a SKU that does not simply sell its own units. MySQL has every answered write.
import { and, eq, isNotNull, type SQL } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import type { Database } from "../../db/driver/database";
import { findArrivals } from "../../db/queries/arrivals";
import { findParts } from "../../db/queries/bundles";
import { findSku, nameSkus, type SkuRow, skuOf } from "../../db/queries/skus";
import { bundleParts, skus } from "../../db/schema/catalogue";
import { bundlesMade } from "../../stock/records/bundle";
import { expectedAtOf, owedBySuppliers, stillWaiting } from "../../stock/records/preorder";
import type { Result } from "../../stock/results";
import type { InventorySku } from "../../stock/views/inventory";
import { OfSku, type SkuLinks } from "../../stock/views/sku-history";
import { skuNotFound } from "../catalogue/read-sku";
import { SCREEN_ROWS } from "../page";
import { defineRead } from "../use-case";
import { AVAILABLE } from "./filter";

type Selling = Pick<InventorySku, "bundle" | "expectedAt">;

/** Asks MySQL nothing where none of the SKUs is a bundle or awaits a purchase order for pre-orders. */
export async function describeSelling(db: Database, shopId: number, rows: SkuRow[]): Promise<(sku: SkuRow) => Selling> {
  const undated = rows.filter((sku) => isPreordered(sku) && !sku.preorder?.expectedAt && owedBySuppliers(sku) > 0);
  const [parts, arrivals] = await Promise.all([
    findParts(db, shopId, rows),
    findArrivals(
      db,
      shopId,
      undated.map(({ key }) => key),
    ),
  ]);
  return (sku) => {
    if (sku.parts) {
      const { available, limitedBy } = bundlesMade(sku.parts, (key) => parts.get(key)?.available);
      return { bundle: { available, limitedBy: parts.get(limitedBy)?.code ?? limitedBy } };
    }
    if (!isPreordered(sku)) return {};
    return { expectedAt: expectedAtOf(sku.preorder, arrivals.get(sku.key) ?? [], Math.max(stillWaiting(sku), 1)) };
  };
}

function isPreordered(sku: SkuRow): boolean {
  return sku.preorder !== null || stillWaiting(sku) > 0;
}

export const readSkuLinks = defineRead(
  { input: OfSku, role: "viewer" },
  async ({ dbOf }, { shop }, { code }): Promise<Result<SkuLinks>> => {
    const db = dbOf(shop);
    const sku = await findSku(db, shop.id, code);
    if (!sku) return skuNotFound(code);
    const linked = (index: string, other: AnyMySqlColumn, where: SQL | undefined) =>
      db
        .select({ key: skus.key, code: skus.code, quantity: bundleParts.quantity, available: AVAILABLE })
        .from(bundleParts, { forceIndex: index })
        .innerJoin(skus, skuOf({ shopId: bundleParts.shopId, skuKey: other }), { forceIndex: "PRIMARY" })
        .where(and(eq(bundleParts.shopId, shop.id), where));
    const isInLiveBundle = and(eq(bundleParts.skuKey, sku.key), eq(skus.archived, false), isNotNull(skus.parts));
    const [parts, bundles, arrivals] = await Promise.all([
      linked("PRIMARY", bundleParts.skuKey, eq(bundleParts.bundleKey, sku.key)).orderBy(bundleParts.position),
      linked("by_part", bundleParts.bundleKey, isInLiveBundle)
        .orderBy(bundleParts.bundleKey)
        .limit(SCREEN_ROWS + 1),
      findArrivals(db, shop.id, owedBySuppliers(sku) > 0 ? [sku.key] : []),
    ]);
    const names = await nameSkus(
      db,
      shop.id,
      [...parts, ...bundles].map(({ key }) => key),
    );
    const named = (rows: typeof parts): SkuLinks["parts"] =>
      rows.map((row) => ({ ...row, available: Number(row.available), name: names.get(row.key)?.name ?? "" }));
    return {
      ok: true,
      parts: named(parts),
      bundles: named(bundles.slice(0, SCREEN_ROWS)),
      hasMoreBundles: bundles.length > SCREEN_ROWS,
      nextArrival: arrivals.get(sku.key)?.[0] ?? null,
    };
  },
);
