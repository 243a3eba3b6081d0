import { and, inArray } from "drizzle-orm";
import { isSellersShop, SHOP_REF_FIELDS } from "../../db/queries/shops";
import { shopDirectory } from "../../db/schema/shops";
import type { ShopRef } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

// A shop never changes shard. Remembering it lets a sold-out order be refused without MySQL.
const knownShops = new WeakMap<Context, Map<string, ShopRef>>();

/** For callers that act for every shop: the platform and the queue. Unknown ids are not in the map. */
export async function findShops(context: Context, ids: string[]): Promise<Result<{ shops: Map<string, ShopRef> }>> {
  const known = knownShops.get(context) ?? new Map<string, ShopRef>();
  knownShops.set(context, known);
  const missing = ids.filter((id) => !known.has(id) && /^\d{1,10}$/.test(id)).map(Number);
  if (missing.length === 0) return { ok: true, shops: known };
  return orUnavailable(context, async () => {
    const rows = await context.home
      .select(SHOP_REF_FIELDS)
      .from(shopDirectory)
      .where(and(inArray(shopDirectory.id, missing), isSellersShop()));
    for (const shop of rows) known.set(String(shop.id), shop);
    return { ok: true, shops: known };
  });
}
