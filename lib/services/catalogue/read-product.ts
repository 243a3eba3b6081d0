import { and, eq, gt, type SQL, sum } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { findSkuRows, fittingSkus, type SkuRow } from "../../db/queries/skus";
import { products, skus } from "../../db/schema/catalogue";
import { MAX_LINES, MAX_PRODUCT_BYTES } from "../../stock/limits";
import type { Refusal, Result } from "../../stock/results";
import { type CatalogueSku, type ProductView, productView } from "../../stock/views/catalogue";
import type { Context } from "../context";
import type { Page } from "../page";
import { defineRead } from "../use-case";
import { describeSkus, type Reader } from "./sku-views";

export const NO_PRODUCT: Refusal = { ok: false, code: "not_found", what: "product" };
/** More would not fit `MAX_PRODUCT_BYTES`, however plain they are. */
const MAX_PRODUCT_SKUS = 8 * MAX_LINES;

export const readProduct = defineRead(
  { key: "read", mayBeLarge: true },
  (
    context,
    reader: Reader,
    { id, cursor }: { id: string; cursor?: string },
  ): Promise<Result<{ product: ProductView }>> => readOne(context, reader, id, cursor),
);

/** In order of id, which a new name does not change. A page has whole products, and ends early at 1,000 SKUs. */
export const listProducts = defineRead(
  { key: "read", mayBeLarge: true },
  async (
    context,
    reader: Reader,
    { limit, cursor = "" }: { limit: number; cursor?: string },
  ): Promise<Result<Page<ProductView>>> => {
    const db = context.dbOf(reader.shop);
    const shopId = reader.shop.id;
    const leading = await selectByProduct(db, shopId, gt(skus.productId, cursor), MAX_LINES + 1);
    const fit = await fittingSkus(
      db,
      shopId,
      leading.slice(0, MAX_LINES).map(({ key }) => key),
    );
    const ids = [...new Set(leading.map(({ productId }) => productId))];
    const cutId = leading[fit.length]?.productId;
    const whole = new Set(ids.slice(0, Math.min(limit, cutId ? ids.indexOf(cutId) : limit)));
    // A product of more SKUs than that is a page of its own.
    if (cutId && whole.size === 0) {
      const read = await readOne(context, reader, cutId);
      const [next] = await selectByProduct(db, shopId, gt(skus.productId, cutId), 1);
      if (!read.ok && read !== NO_PRODUCT) return read;
      return { ok: true, items: read.ok ? [read.product] : [], nextCursor: next ? cutId : null };
    }
    const keys = leading.filter(({ productId }) => whole.has(productId)).map(({ key }) => key);
    const found = await describeProducts(context, reader, await findSkuRows(db, shopId, keys));
    return found.ok ? { ...found, nextCursor: (whole.size < ids.length && [...whole].at(-1)) || null } : found;
  },
);

/** One whose SKUs are too many for an answer comes in parts, each with the totals of the whole. */
async function readOne(
  context: Context,
  reader: Reader,
  id: string,
  cursor?: string,
): Promise<Result<{ product: ProductView }>> {
  const db = context.dbOf(reader.shop);
  const shopId = reader.shop.id;
  const own = eq(skus.productId, id);
  const listed = await selectByProduct(
    db,
    shopId,
    and(own, cursor ? gt(skus.firstSeq, Number(cursor)) : undefined),
    MAX_PRODUCT_SKUS + 1,
  );
  const keys = await fittingSkus(
    db,
    shopId,
    listed.slice(0, MAX_PRODUCT_SKUS).map(({ key }) => key),
    MAX_PRODUCT_BYTES,
  );
  const found = await describeProducts(context, reader, await findSkuRows(db, shopId, keys));
  if (!found.ok) return found;
  const [product] = found.items;
  if (!product) return NO_PRODUCT;
  if (!cursor && keys.length === listed.length) return { ok: true, product };

  const [{ actual = 0, available = 0 } = {}] = await db
    .select({ actual: sum(skus.actual).mapWith(Number), available: sum(skus.available).mapWith(Number) })
    .from(skus, { forceIndex: "by_product" })
    .where(and(eq(skus.shopId, shopId), own, eq(skus.archived, false)));
  const nextCursor = keys.length < listed.length ? `${listed[keys.length - 1]?.firstSeq}` : undefined;
  return { ok: true, product: { ...product, actual, available, pending: actual - available, nextCursor } };
}

function selectByProduct(
  db: Database,
  shopId: number,
  where: SQL | undefined,
  limit: number,
): Promise<Pick<SkuRow, "key" | "productId" | "firstSeq">[]> {
  return db
    .select({ key: skus.key, productId: skus.productId, firstSeq: skus.firstSeq })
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
    context
      .dbOf(reader.shop)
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
