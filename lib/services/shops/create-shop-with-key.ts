import { insertShop } from "../../db/queries/shops";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { createKey } from "../keys/create-key";
import { orUnavailable } from "../or-unavailable";

/** The shop starts with no members, which makes it the installation's owner's, now or once there is one. */
export function createShopWithKey(
  context: Context,
  input: { name: string },
): Promise<Result<{ shopId: string; apiKey: string }>> {
  return orUnavailable(context, async () => {
    const shop = await insertShop(context, input.name, "real");
    const key = await createKey(context, { shop }, { name: "First key", access: "write" });
    return key.ok ? { ok: true, shopId: String(shop.id), apiKey: key.apiKey } : key;
  });
}
