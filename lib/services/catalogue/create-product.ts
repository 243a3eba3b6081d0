import { CreateProduct } from "../../stock/commands";
import type { Result } from "../../stock/results";
import type { ProductView } from "../../stock/views/catalogue";
import { newProductId } from "../../util/ids";
import type { Context } from "../context";
import { defineWrite } from "../use-case";
import { readProduct } from "./read-product";
import type { Reader } from "./sku-views";

type ProductResult = Promise<Result<{ product: ProductView }>>;

export const createProduct = defineWrite(
  { input: CreateProduct, key: "write" },
  (context, caller: Reader, { name, skus }): ProductResult =>
    createSkusUnder(context, caller, { id: newProductId(), name }, skus),
);

export const extendProduct = defineWrite(
  { key: "write" },
  async (context, caller: Reader, { id, skus }: { id: string; skus: CreateProduct["skus"] }): ProductResult => {
    const found = await readProduct(context, caller, { id });
    return found.ok ? createSkusUnder(context, caller, found.product, skus) : found;
  },
);

async function createSkusUnder(
  context: Context,
  caller: Reader,
  { id, name: productName }: { id: string; name: string },
  added: CreateProduct["skus"],
): ProductResult {
  const skus = added.map(({ name = "", ...sku }) => ({ ...sku, name, productId: id, productName }));
  const created = await context.engine.createSkus(caller, { skus });
  // Read back, since an archived SKU returns with its barcodes, bins and cost.
  return created.ok ? readProduct(context, caller, { id }) : created;
}
