import { and, eq, sql } from "drizzle-orm";
import { apiKeys } from "../../db/schema/api-keys";
import { RevokeKey } from "../../stock/access/api-key";
import type { Result } from "../../stock/results";
import type { Paused } from "../../stock/views/webhooks";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { leavingKey, pauseWebhooksOf } from "../webhooks/holders";
import { keyringOf } from "./keyring";
import { type KeyOwner, ownedBy } from "./list-keys";

/** The key stops here before this answers, and on other servers at their next refresh. Its webhooks are paused. */
export const revokeKey = defineWrite(
  { input: RevokeKey, role: "owner" },
  (context, owner: KeyOwner, input): Promise<Result<Paused>> =>
    orUnavailable<Paused>(context, async () => {
      const [key] = await context.home
        .select()
        .from(apiKeys)
        .where(and(ownedBy(owner), eq(apiKeys.id, input.id)));
      if (!key) return { ok: false, code: "not_found", what: "key" };
      const pausedWebhooks = await context.home.transaction(
        async (tx) => {
          await tx
            .update(apiKeys)
            .set({ revokedAtMs: sql`COALESCE(${apiKeys.revokedAtMs}, ${Date.now()})` })
            .where(eq(apiKeys.id, input.id));
          return pauseWebhooksOf(tx, leavingKey(key));
        },
        { isolationLevel: "read committed" },
      );
      keyringOf(context)?.drop(key.digest);
      return { ok: true, pausedWebhooks };
    }),
);
