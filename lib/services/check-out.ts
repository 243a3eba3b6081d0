import { and, inArray, ne } from "drizzle-orm";
import { shops } from "../db/schema/shops";
import type { ShopRef } from "../engine/types";
import type { Checkout, Line } from "../stock/commands";
import type { Actor } from "../stock/ledger";
import type { Result, WriteResult } from "../stock/results";
import type { Context } from "./context";
import { orUnavailable } from "./or-unavailable";

// A shop never changes shard. Remembering it lets a sold-out cart be refused without MySQL.
const knownShops = new WeakMap<Context, Map<string, ShopRef>>();

export async function checkOut(
  context: Context,
  { actor }: { actor: Actor },
  input: Checkout,
): Promise<WriteResult<{ id: string; orders: { shopId: string; id: string }[] }>> {
  const linesByShop = new Map<string, Line[]>();
  for (const { shopId, ...line } of input.lines) {
    const lines = linesByShop.get(shopId) ?? [];
    lines.push(line);
    linesByShop.set(shopId, lines);
  }
  const found = await findShops(context, [...linesByShop.keys()]);
  if (!found.ok) return found;
  const parts = [];
  for (const [shopId, lines] of linesByShop) {
    const shop = found.shops.get(shopId);
    if (!shop) return { ok: false, code: "not_found", what: "shop", id: shopId };
    parts.push({ shop, lines });
  }
  const result = await context.engine.checkout({ id: input.id, holdSeconds: input.holdSeconds, actor, parts });
  if (!result.ok) return result;
  const orders = result.orders.map(({ shopId, id }) => ({ shopId: String(shopId), id }));
  return { ok: true, replayed: result.replayed, id: input.id, orders };
}

async function findShops(context: Context, ids: string[]): Promise<Result<{ shops: Map<string, ShopRef> }>> {
  const known = knownShops.get(context) ?? new Map<string, ShopRef>();
  knownShops.set(context, known);
  const missing = ids.filter((id) => !known.has(id) && /^\d{1,10}$/.test(id)).map(Number);
  if (missing.length === 0) return { ok: true, shops: known };
  return orUnavailable(context, async () => {
    const rows = await context.db
      .select({ id: shops.id, shard: shops.shard })
      .from(shops)
      .where(and(inArray(shops.id, missing), ne(shops.kind, "simulation")));
    for (const shop of rows) known.set(String(shop.id), shop);
    return { ok: true, shops: known };
  });
}
