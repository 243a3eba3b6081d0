import type { Database } from "../../db/driver/database";
import { findParts, spellParts } from "../../db/queries/bundles";
import type { OrderRow } from "../../db/queries/orders/orders";
import { findSkuRows } from "../../db/queries/skus";
import { areSameParts, type PartsChange, recipesOf } from "../../stock/order-bundles";
import { orderedLines, unshipped } from "../../stock/records/order";

/** The order's unshipped bundles whose SKUs have other parts by now. `codeOf` knows the order's own keys. */
export async function findChangedBundles(
  db: Database,
  { shopId, lines }: OrderRow,
  codeOf: (key: string) => string,
): Promise<PartsChange[]> {
  const recipes = recipesOf(orderedLines(lines).filter((line) => unshipped(line) > 0));
  if (recipes.size === 0) return [];
  const changed = (await findSkuRows(db, shopId, [...recipes.keys()])).filter(
    ({ key, parts }) =>
      parts &&
      !areSameParts(
        parts.map(([sku, quantity]) => ({ sku, quantity })),
        recipes.get(key) ?? [],
      ),
  );
  const partRows = await findParts(db, shopId, changed);
  return changed.map(({ key, code, parts }) => ({
    sku: code,
    before: (recipes.get(key) ?? []).map(({ sku, quantity }) => ({ sku: codeOf(sku), quantity })),
    after: spellParts(parts, partRows) ?? [],
  }));
}
