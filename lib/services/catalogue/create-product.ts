import type { CreateProduct } from "../../stock/commands";
import type { Result } from "../../stock/results";
import type { ProductView } from "../../stock/views/catalogue";
import { newProductId } from "../../util/ids";
import type { Context } from "../context";
import { readProduct } from "./read-product";
import type { Reader } from "./sku-views";

type ProductResult = Promise<Result<{ product: ProductView }>>;

export function createProduct(context: Context, caller: Reader, { name, skus }: CreateProduct): ProductResult {
  return createSkusUnder(context, caller, { id: newProductId(), name }, skus);
}

export async function extendProduct(
  context: Context,
  caller: Reader,
  { id, skus }: { id: string; skus: CreateProduct["skus"] },
): ProductResult {
  const found = await readProduct(context, caller, { id });
  return found.ok ? createSkusUnder(context, caller, found.product, skus) : found;
}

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
