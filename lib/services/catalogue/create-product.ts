import type { Caller } from "../../engine/types";
import type { CreateProduct } from "../../stock/commands";
import type { Result } from "../../stock/results";
import { skuKey } from "../../stock/sku";
import { type ProductView, productView, type SkuView } from "../../stock/views/catalogue";
import { newProductId } from "../../util/ids";
import type { Context } from "../context";

export async function createProduct(
  context: Context,
  caller: Caller,
  input: CreateProduct,
): Promise<Result<{ product: ProductView }>> {
  const productId = newProductId();
  const skus = input.skus.map(({ code, name = "", actual }) => ({
    code,
    name,
    actual,
    productId,
    productName: input.name,
  }));
  const created = await context.engine.createSkus(caller, { skus });
  if (!created.ok) return created;
  const names = new Map(skus.map((sku) => [skuKey(sku.code), sku.name]));
  // An answered write is in both stores, so there is nothing to read back.
  const views = created.skus.map(
    (sku): SkuView => ({
      ...sku,
      name: names.get(skuKey(sku.code)) ?? "",
      productId,
      mysql: { actual: sku.actual, available: sku.available },
      stores: "agree",
    }),
  );
  return { ok: true, product: productView(productId, input.name, views) };
}
