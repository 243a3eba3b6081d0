import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { products, skus } from "../../db/schema/catalogue";
import { shops } from "../../db/schema/shops";
import type { Caller } from "../../engine/types";
import { Count, CreateProduct, Id, Name, SkuCode } from "../../stock/commands";
import { GiveBarcode, SkuEdit } from "../../stock/commands/catalogue";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import { newProductId } from "../../util/ids";
import { editSkus } from "../catalogue/edit-skus";
import { NO_PRODUCT } from "../catalogue/read-product";
import type { Context } from "../context";
import { defineWrite } from "../use-case";

export const OfProduct = z.strictObject({ productId: Id });
export const SkuChoice = z.strictObject({ code: SkuCode });
export const RenameProduct = OfProduct.extend({ name: Name });
export const AddSkus = OfProduct.extend({ skus: CreateProduct.shape.skus });
export const SetLowStockDefault = z.strictObject({ lowStockThreshold: Count });

export const renameProduct = defineWrite(
  { input: RenameProduct, role: "staff" },
  async ({ dbOf }, { shop }, { productId, name }): Promise<Result> => {
    const [{ affectedRows }] = await dbOf(shop)
      .update(products)
      .set({ name })
      .where(and(eq(products.shopId, shop.id), eq(products.id, productId)));
    return affectedRows > 0 ? { ok: true } : NO_PRODUCT;
  },
);

export const addProduct = defineWrite(
  { input: CreateProduct, role: "staff" },
  (context, caller, { name, skus: added }): Promise<Result> =>
    createNewSkus(context, caller, { id: newProductId(), name }, added),
);

export const addSkus = defineWrite(
  { input: AddSkus, role: "staff" },
  async (context, caller, command): Promise<Result> => {
    const [product] = await context
      .dbOf(caller.shop)
      .select()
      .from(products)
      .where(and(eq(products.shopId, caller.shop.id), eq(products.id, command.productId)));
    return product ? createNewSkus(context, caller, product, command.skus) : NO_PRODUCT;
  },
);

/** Refuses an archived code too, whose count, name and product the engine would replace. */
async function createNewSkus(
  { dbOf, engine }: Context,
  caller: Caller,
  product: { id: string; name: string },
  added: CreateProduct["skus"],
): Promise<Result> {
  const keys = added.map(({ code }) => skuKey(code));
  const taken = await dbOf(caller.shop)
    .select({ sku: skus.code })
    .from(skus)
    .where(and(eq(skus.shopId, caller.shop.id), inArray(skus.key, keys)));
  const code = "sku_exists";
  if (taken.length > 0) return { ok: false, code, lines: taken.map(({ sku }) => ({ sku, code })) };
  return engine.createSkus(caller, {
    skus: added.map(({ name = "", ...sku }) => ({ ...sku, name, productId: product.id, productName: product.name })),
  });
}

export const editSku = defineWrite(
  { input: SkuEdit, role: "staff" },
  (context, caller, edit): Promise<Result> => editSkus(context, caller, { skus: [edit] }),
);

export const giveBarcode = defineWrite(
  { input: GiveBarcode, role: "staff" },
  (context, caller, { code, barcode, units }): Promise<Result> => {
    const added = units > 1 ? { addCases: [{ barcode, units }] } : { addBarcodes: [barcode] };
    return editSku(context, caller, { code, ...added });
  },
);

export const setLowStockDefault = defineWrite(
  { input: SetLowStockDefault, role: "staff" },
  async ({ dbOf }, { shop }, command): Promise<Result> => {
    await dbOf(shop).update(shops).set(command).where(eq(shops.id, shop.id));
    return { ok: true };
  },
);
