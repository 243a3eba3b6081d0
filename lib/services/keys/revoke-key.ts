import { and, eq, sql } from "drizzle-orm";
import { apiKeys } from "../../db/schema/api-keys";
import type { RevokeKey } from "../../stock/api-key";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { type KeyOwner, ownedBy } from "./list-keys";

export function revokeKey(context: Context, owner: KeyOwner, input: RevokeKey): Promise<Result> {
  return orUnavailable<object>(context, async () => {
    const [{ affectedRows }] = await context.db
      .update(apiKeys)
      .set({ revokedAtMs: sql`COALESCE(${apiKeys.revokedAtMs}, ${Date.now()})` })
      .where(and(ownedBy(owner), eq(apiKeys.id, input.id)));
    return affectedRows === 0 ? { ok: false, code: "not_found", what: "key" } : { ok: true };
  });
}
