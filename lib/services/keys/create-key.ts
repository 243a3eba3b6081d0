import { apiKeys } from "../../db/schema/api-keys";
import type { Caller } from "../../engine/types";
import type { CreateKey, KeyAccess } from "../../stock/api-key";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { digestOf, newSecret } from "./secret";

/** The only time that the key itself is known. */
export type NewKeyResult = Result<{ id: number; apiKey: string }>;

export function createKey(context: Context, caller: Pick<Caller, "shop">, input: CreateKey): Promise<NewKeyResult> {
  return insertKey(context, { shopId: caller.shop.id, name: input.name, access: input.access });
}

export function createPlatformKey(context: Context, input: { name: string }): Promise<NewKeyResult> {
  return insertKey(context, { shopId: null, name: input.name, access: "platform" });
}

function insertKey(
  context: Context,
  key: { shopId: number | null; name: string; access: KeyAccess },
): Promise<NewKeyResult> {
  return orUnavailable(context, async () => {
    const apiKey = newSecret();
    const [{ insertId }] = await context.db
      .insert(apiKeys)
      .values({ ...key, digest: digestOf(apiKey), ending: apiKey.slice(-4), createdAtMs: Date.now() });
    return { ok: true, id: insertId, apiKey };
  });
}
