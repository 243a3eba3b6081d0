import type { ShopRef } from "../engine/types";
import type { Context } from "../services/context";
import { findShops } from "../services/shops/find-shops";
import { accepted } from "./command";

/** The shop that --shop names. Ends the command if there is none. */
export async function namedShop(context: Context, shopId: string): Promise<ShopRef> {
  const shop = accepted(await findShops(context, [shopId])).shops.get(shopId);
  if (!shop) throw new Error(`There is no shop with the id ${shopId}. \`stockade shard list\` shows the ids.`);
  return shop;
}
