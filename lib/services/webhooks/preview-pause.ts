import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { apiKeys } from "../../db/schema/api-keys";
import type { Result } from "../../stock/results";
import { OfMember } from "../../stock/views/team";
import type { PausedWebhook } from "../../stock/views/webhooks";
import { defineRead } from "../use-case";
import { findWebhooksOf, leavingKey, leavingOwner } from "./holders";

export const KeyOrOwner = z.union([z.strictObject({ keyId: z.coerce.number().int().positive() }), OfMember]);

/** The webhooks that revoking this key, or removing this owner, would pause. */
export const previewPause = defineRead(
  { input: KeyOrOwner, role: "owner" },
  async ({ home }, { shop }, who): Promise<Result<{ webhooks: PausedWebhook[] }>> => {
    if ("userId" in who) return { ok: true, webhooks: await findWebhooksOf(home, leavingOwner(who.userId, [shop.id])) };
    const [key] = await home
      .select()
      .from(apiKeys)
      .where(and(eq(apiKeys.shopId, shop.id), eq(apiKeys.id, who.keyId)));
    return key
      ? { ok: true, webhooks: await findWebhooksOf(home, leavingKey(key)) }
      : { ok: false, code: "not_found", what: "key" };
  },
);
