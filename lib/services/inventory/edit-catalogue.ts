import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { products, skus } from "../../db/schema/catalogue";
import { shops } from "../../db/schema/shops";
import type { Caller } from "../../engine/types";
import { Count, CreateProduct, Id, Name, OptionalName, SkuCode } from "../../stock/commands";
import { MAX_LINES } from "../../stock/limits";
import type { Refusal, Result } from "../../stock/results";
import { skuKey } from "../../stock/sku";
import { skuNotFound } from "../catalogue/read-sku";
import type { Context } from "../context";

export const OfProduct = z.strictObject({ productId: Id });
export const OfSku = z.strictObject({ code: SkuCode });
export const RenameProduct = OfProduct.extend({ name: Name });
export const AddSkus = OfProduct.extend({ skus: CreateProduct.shape.skus });
export const EditSku = OfSku.extend({ name: OptionalName, lowStockThreshold: Count.nullable() });
export const SetLowStockDefault = z.strictObject({ lowStockThreshold: Count });

const NO_PRODUCT: Refusal = { ok: false, code: "not_found", what: "product" };

export async function renameProduct(
  { db }: Context,
  { shop }: Caller,
  { productId, name }: z.output<typeof RenameProduct>,
): Promise<Result> {
  const [{ affectedRows }] = await db
    .update(products)
    .set({ name })
    .where(and(eq(products.shopId, shop.id), eq(products.id, productId)));
  return affectedRows > 0 ? { ok: true } : NO_PRODUCT;
}

export async function addSkus(
  { db, engine }: Context,
  caller: Caller,
  command: z.output<typeof AddSkus>,
): Promise<Result> {
  const { productId } = command;
  const [product] = await db
    .select()
    .from(products)
    .where(and(eq(products.shopId, caller.shop.id), eq(products.id, productId)));
  if (!product) return NO_PRODUCT;
  return engine.createSkus(caller, {
    skus: command.skus.map(({ code, name = "", actual }) => ({
      code,
      name,
      actual,
      productId,
      productName: product.name,
    })),
  });
}

export async function editSku(
  { db }: Context,
  { shop }: Caller,
  { code, ...details }: z.output<typeof EditSku>,
): Promise<Result> {
  const [{ affectedRows }] = await db
    .update(skus)
    .set(details)
    .where(and(eq(skus.shopId, shop.id), eq(skus.key, skuKey(code))));
  return affectedRows > 0 ? { ok: true } : skuNotFound(code);
}

export async function setLowStockDefault(
  { db }: Context,
  { shop }: Caller,
  command: z.output<typeof SetLowStockDefault>,
): Promise<Result> {
  await db.update(shops).set(command).where(eq(shops.id, shop.id));
  return { ok: true };
}

export function archiveProduct(
  context: Context,
  caller: Caller,
  { productId }: z.output<typeof OfProduct>,
): Promise<Result> {
  return setProductArchived(context, caller, productId, true);
}

export function restoreProduct(
  context: Context,
  caller: Caller,
  { productId }: z.output<typeof OfProduct>,
): Promise<Result> {
  return setProductArchived(context, caller, productId, false);
}

export function restoreSku({ engine }: Context, caller: Caller, { code }: z.output<typeof OfSku>): Promise<Result> {
  return engine.restoreSkus(caller, [code]);
}

async function setProductArchived(
  { db, engine }: Context,
  caller: Caller,
  productId: string,
  archived: boolean,
): Promise<Result> {
  const rows = await db
    .select()
    .from(skus)
    .where(and(eq(skus.shopId, caller.shop.id), eq(skus.productId, productId)));
  if (rows.length === 0) return NO_PRODUCT;
  // An import can make a product too large for one step. Those that would be refused go first, before any has moved.
  const codes = rows
    .filter((row) => row.archived !== archived)
    .sort((a, b) => b.actual - b.available - (a.actual - a.available))
    .map(({ code }) => code);
  for (let start = 0; start < codes.length; start += MAX_LINES) {
    const step = codes.slice(start, start + MAX_LINES);
    const result = await (archived ? engine.archiveSkus(caller, step) : engine.restoreSkus(caller, step));
    if (!result.ok) return result;
  }
  return { ok: true };
}
