import { Checkout, type Line } from "../../stock/commands";
import type { Actor } from "../../stock/records/ledger";
import { UNAVAILABLE, type WriteResult } from "../../stock/results";
import { findShops } from "../shops/find-shops";
import { defineWrite } from "../use-case";

export const checkOut = defineWrite(
  { input: Checkout, key: "platform" },
  async (
    context,
    { actor }: { actor: Actor },
    input,
  ): Promise<WriteResult<{ id: string; orders: { shopId: string; id: string }[] }>> => {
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
      // Or the other shops would hold their units for a checkout that can only be aborted.
      if (context.placement.isGivenUp(context.placement.siteOf(shop.shard))) return UNAVAILABLE;
      parts.push({ shop, lines });
    }
    const { id, holdSeconds, buyer } = input;
    const result = await context.engine.checkout({ id, holdSeconds, buyer, actor, parts });
    if (!result.ok) return result;
    const orders = result.orders.map(({ shopId, id }) => ({ shopId: String(shopId), id }));
    return { ok: true, replayed: result.replayed, id: input.id, orders };
  },
);
