import { and, eq } from "drizzle-orm";
import { products, skus } from "../../db/schema/catalogue";
import type { Caller } from "../../engine/types";
import { MAX_LINES } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { type ProductView, productView } from "../../stock/views/catalogue";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { skuView, withLiveStock } from "./sku-views";

export function readProduct(
  context: Context,
  { shop }: Caller,
  { id }: { id: string },
): Promise<Result<{ product: ProductView }>> {
  return orUnavailable<{ product: ProductView }>(context, async () => {
    const found = await context.db
      .select({ name: products.name, sku: skus })
      .from(products)
      .innerJoin(skus, and(eq(skus.shopId, products.shopId), eq(skus.productId, products.id)))
      .where(and(eq(products.shopId, shop.id), eq(products.id, id), eq(skus.archived, false)))
      .orderBy(skus.firstSeq);
    const name = found[0]?.name;
    if (name === undefined) return { ok: false, code: "not_found", what: "product" };
    const rows = found.map(({ sku }) => sku);
    // Imports can grow a product past what Redis reads at one instant. MySQL's one statement is an instant too.
    const live =
      rows.length > MAX_LINES
        ? { ok: true as const, skus: rows.map((row) => skuView(row, row)) }
        : await withLiveStock(context, shop, rows);
    return live.ok ? { ok: true, product: productView(id, name, live.skus) } : live;
  });
}
