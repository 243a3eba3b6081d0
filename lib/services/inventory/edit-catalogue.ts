import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { resolveKeys } from "../../db/queries/sku-names";
import { findSkuRows } from "../../db/queries/skus";
import { products } from "../../db/schema/catalogue";
import { shops } from "../../db/schema/shops";
import type { Caller } from "../../engine/types";
import { Count, CreateProduct, Id, Name, SkuCode } from "../../stock/commands";
import { GiveBarcode, WholeSkuEdit } from "../../stock/commands/catalogue";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import { newProductId } from "../../util/ids";
import { editWholeSku } from "../catalogue/edit-whole-sku";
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
  const [db, codes] = [dbOf(caller.shop), added.map(({ code }) => code)];
  const keyOf = await resolveKeys(db, caller.shop.id, codes);
  const holders = new Map(
    (await findSkuRows(db, caller.shop.id, codes.map(keyOf))).map(({ key, code }) => [key, code]),
  );
  const code = "sku_exists" as const;
  const lines = codes.flatMap((sku) => {
    const takenBy = holders.get(keyOf(sku));
    if (takenBy === undefined) return [];
    return skuKey(takenBy) === skuKey(sku) ? { sku: takenBy, code } : { sku, code, takenBy };
  });
  if (lines.length > 0) return { ok: false, code, lines };
  return engine.createSkus(caller, {
    skus: added.map(({ name = "", ...sku }) => ({ ...sku, name, productId: product.id, productName: product.name })),
  });
}

export const editSku = defineWrite(
  { input: WholeSkuEdit, role: "staff" },
  (context, caller, edit): Promise<Result> => editWholeSku(context, caller, edit),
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
