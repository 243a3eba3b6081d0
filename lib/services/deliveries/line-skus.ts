import { and, eq, isNotNull } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { resolveKeys } from "../../db/queries/sku-names";
import { nameSkus } from "../../db/queries/skus";
import { findSuccessors } from "../../db/queries/suppliers";
import { skus } from "../../db/schema/catalogue";
import { skuKey } from "../../stock/records/sku";
import type { DraftContent, NamedSku } from "../../stock/views/deliveries";

/** Gives, by key, what an order to `supplier` calls each SKU. Another supplier's code would mean nothing to this one. */
export async function nameLineSkus(
  db: Database,
  shopId: number,
  keys: string[],
  supplier: string | null,
): Promise<(key: string, fallback?: string) => NamedSku> {
  const [named, coded] = await Promise.all([
    nameSkus(db, shopId, keys),
    supplier && keys.length > 0
      ? db
          .select({ key: skus.key, supplier: skus.supplier, code: skus.supplierCode })
          .from(skus, { forceIndex: "PRIMARY" })
          .where(and(eq(skus.shopId, shopId), inList(skus.key, keys), isNotNull(skus.supplierCode)))
      : [],
  ]);
  const own = coded.filter((sku) => !sku.supplier || skuKey(sku.supplier) === skuKey(supplier ?? ""));
  const codes = new Map(own.map(({ key, code }) => [key, code]));
  return (key, fallback = key) => {
    const { code = fallback, name = "" } = named.get(key) ?? {};
    return { key, sku: code, name, supplierCode: codes.get(key) ?? null };
  };
}

/** A draft keeps the codes and the supplier's name that it was given. This has today's. */
export async function nameDraft(db: Database, shopId: number, content: DraftContent): Promise<DraftContent<NamedSku>> {
  const codes = content.lines.map(({ sku }) => sku);
  const [keyOf, supplierOf] = await Promise.all([resolveKeys(db, shopId, codes), findSuccessors(db, shopId)]);
  const supplier = supplierOf(content.supplier);
  const nameOf = await nameLineSkus(db, shopId, codes.map(keyOf), supplier);
  const lines = content.lines.map((line) => ({ ...line, ...nameOf(keyOf(line.sku), line.sku) }));
  return { ...content, supplier, lines };
}
