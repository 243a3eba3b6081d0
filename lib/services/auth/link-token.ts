import { z } from "zod";
import type { AccountRefusal } from "../../stock/access/membership";
import { digestOf, newToken } from "../keys/secret";

export const OfLink = z.object({ token: z.string() });
export const LINK_INVALID: AccountRefusal = { ok: false, code: "link_invalid" };

/** In hex, since a chat program leaves a final `-` or `_` out of a link. */
export function newLinkToken(seed?: string): { token: string; digest: string } {
  const token = newToken(seed);
  return { token, digest: digestOf(token) };
}
