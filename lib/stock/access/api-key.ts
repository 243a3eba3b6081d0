import { z } from "zod";
import { Name, SecretRequestId } from "../commands";

/** An `orders` key may read, and call everything under `/orders`. */
const SHOP_KEY_ACCESS = ["read", "orders", "write"] as const;
export type ShopKeyAccess = (typeof SHOP_KEY_ACCESS)[number];
/** A platform key belongs to no shop, and can only check out carts. MySQL stores positions: add only at the end. */
export const KEY_ACCESS = ["read", "write", "platform", "orders"] as const;
export type KeyAccess = (typeof KEY_ACCESS)[number];

export const MAX_KEY_NAME_CHARACTERS = 80;

export const KeyName = Name.max(MAX_KEY_NAME_CHARACTERS, `Must be at most ${MAX_KEY_NAME_CHARACTERS} characters`);
export const CreateKey = z.strictObject({
  name: KeyName,
  access: z.enum(SHOP_KEY_ACCESS),
  requestId: SecretRequestId.optional(),
});
export type CreateKey = z.output<typeof CreateKey>;

export const RevokeKey = z.strictObject({ id: z.int().positive() });
export type RevokeKey = z.output<typeof RevokeKey>;

export interface KeySummary {
  id: number;
  name: string;
  access: KeyAccess;
  /** The key's last four characters, by which people recognise it. */
  ending: string;
  createdAt: string;
  revokedAt: string | null;
}

/** Costs and suppliers are kept from the keys that a storefront is given. */
export function seesCosts(access: KeyAccess): boolean {
  return access === "write";
}
