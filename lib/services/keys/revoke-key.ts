import { and, eq, sql } from "drizzle-orm";
import { apiKeys } from "../../db/schema/api-keys";
import type { RevokeKey } from "../../stock/api-key";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { keyringOf } from "./keyring";
import { type KeyOwner, ownedBy } from "./list-keys";

/** The key stops here before this answers, and on other servers at their next refresh. */
export function revokeKey(context: Context, owner: KeyOwner, input: RevokeKey): Promise<Result> {
  return orUnavailable<object>(context, async () => {
    const [key] = await context.db
      .select({ digest: apiKeys.digest })
      .from(apiKeys)
      .where(and(ownedBy(owner), eq(apiKeys.id, input.id)));
    if (!key) return { ok: false, code: "not_found", what: "key" };
    await context.db
      .update(apiKeys)
      .set({ revokedAtMs: sql`COALESCE(${apiKeys.revokedAtMs}, ${Date.now()})` })
      .where(eq(apiKeys.id, input.id));
    keyringOf(context)?.drop(key.digest);
    return { ok: true };
  });
}
