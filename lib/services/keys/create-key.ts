import { sql } from "drizzle-orm";
import { apiKeys } from "../../db/schema/api-keys";
import type { Caller } from "../../engine/types";
import { CreateKey, type KeyAccess } from "../../stock/access/api-key";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { digestOf, newSecret } from "./secret";

/** The only time that the key itself is known. */
export type NewKeyResult = Result<{ id: number; apiKey: string }>;

export const createKey = defineWrite(
  { input: CreateKey, role: "owner" },
  (context, caller: Pick<Caller, "shop">, input): Promise<NewKeyResult> =>
    insertKey(context, { shopId: caller.shop.id, ...input }),
);

export function createPlatformKey(context: Context, input: { name: string }): Promise<NewKeyResult> {
  return insertKey(context, { shopId: null, name: input.name, access: "platform" });
}

function insertKey(
  context: Context,
  { requestId, ...key }: { shopId: number | null; name: string; access: KeyAccess; requestId?: string },
): Promise<NewKeyResult> {
  return orUnavailable(context, async () => {
    const apiKey = newSecret(requestId && `key ${key.shopId} ${requestId}`);
    const [{ insertId }] = await context.home
      .insert(apiKeys)
      .values({ ...key, digest: digestOf(apiKey), ending: apiKey.slice(-4), createdAtMs: Date.now() })
      .onDuplicateKeyUpdate({ set: { id: sql`LAST_INSERT_ID(${apiKeys.id})` } });
    return { ok: true, id: insertId, apiKey };
  });
}
