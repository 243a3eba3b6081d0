import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { AccountRefusal } from "../../stock/membership";
import { digestOf } from "../keys/secret";

export const OfLink = z.object({ token: z.string() });
export const LINK_INVALID: AccountRefusal = { ok: false, code: "link_invalid" };

/** In hex, since a chat program leaves a final `-` or `_` out of a link. */
export function newLinkToken(): { token: string; digest: string } {
  const token = randomBytes(20).toString("hex");
  return { token, digest: digestOf(token) };
}
