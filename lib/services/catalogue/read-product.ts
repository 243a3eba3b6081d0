import { and, eq, gt, type SQL } from "drizzle-orm";
import { inList } from "../../db/bulk";
import type { Database } from "../../db/database";
import { products, skus } from "../../db/schema/catalogue";
import type { SkuRow } from "../../db/skus";
import { MAX_LINES } from "../../stock/limits";
import type { Refusal, Result } from "../../stock/results";
import { type CatalogueSku, type ProductView, productView } from "../../stock/views/catalogue";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import type { Page } from "../page";
import { describeSkus, type Reader } from "./sku-views";

export const NO_PRODUCT: Refusal = { ok: false, code: "not_found", what: "product" };

export function readProduct(
  context: Context,
  reader: Reader,
  { id }: { id: string },
): Promise<Result<{ product: ProductView }>> {
  return orUnavailable<{ product: ProductView }>(context, async () => {
    const rows = await selectByProduct(context.db, reader.shop.id, eq(skus.productId, id));
    const found = await describeProducts(context, reader, rows);
    if (!found.ok) return found;
    return found.items[0] ? { ok: true, product: found.items[0] } : NO_PRODUCT;
  });
}

/** In order of id, which a new name does not change. A page has whole products, and ends early at 1,000 SKUs. */
export function listProducts(
  context: Context,
  reader: Reader,
  { limit, cursor = "" }: { limit: number; cursor?: string },
): Promise<Result<Page<ProductView>>> {
  const { db } = context;
  return orUnavailable<Page<ProductView>>(context, async () => {
    const leading = await selectByProduct(db, reader.shop.id, gt(skus.productId, cursor), MAX_LINES + 1);
    const ids = [...new Set(leading.map(({ productId }) => productId))];
    const cutId = leading[MAX_LINES]?.productId;
    const whole = ids.filter((id) => id !== cutId).slice(0, limit);
    const onPage = new Set(whole);
    // A product of more SKUs than that is a page of its own.
    const rows =
      cutId && whole.length === 0
        ? await selectByProduct(db, reader.shop.id, eq(skus.productId, cutId))
        : leading.filter(({ productId }) => onPage.has(productId));
    const found = await describeProducts(context, reader, rows);
    return found.ok ? { ...found, nextCursor: (whole.length < ids.length && rows.at(-1)?.productId) || null } : found;
  });
}

function selectByProduct(db: Database, shopId: number, where: SQL, limit = Number.MAX_SAFE_INTEGER): Promise<SkuRow[]> {
  return db
    .select()
    .from(skus, { forceIndex: "by_product" })
    .where(and(eq(skus.shopId, shopId), where, eq(skus.archived, false)))
    .orderBy(skus.productId, skus.firstSeq)
    .limit(limit);
}

async function describeProducts(
  context: Context,
  reader: Reader,
  rows: SkuRow[],
): Promise<Result<{ items: ProductView[] }>> {
  if (rows.length === 0) return { ok: true, items: [] };
  const own = new Map(rows.map(({ productId }): [string, CatalogueSku[]] => [productId, []]));
  const [named, described] = await Promise.all([
    context.db
      .select()
      .from(products)
      .where(and(eq(products.shopId, reader.shop.id), inList(products.id, [...own.keys()])))
      .orderBy(products.id),
    describeSkus(context, reader, rows),
  ]);
  if (!described.ok) return described;
  for (const sku of described.skus) own.get(sku.productId)?.push(sku);
  return { ok: true, items: named.map(({ id, name }) => productView(id, name, own.get(id) ?? [])) };
}
