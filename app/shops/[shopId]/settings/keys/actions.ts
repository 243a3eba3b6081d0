"use server";

import { runAsSeller } from "@/app/_door/seller";
import { createKey, type NewKeyResult } from "@/lib/services/keys/create-key";
import { revokeKey } from "@/lib/services/keys/revoke-key";
import { CreateKey, RevokeKey } from "@/lib/stock/access/api-key";
import type { Result } from "@/lib/stock/results";
import type { Paused } from "@/lib/stock/views/webhooks";

export async function createKeyAction(shopId: number, input: unknown): Promise<NewKeyResult> {
  return runAsSeller({ shopId, role: "owner", schema: CreateKey, input }, createKey);
}

export async function revokeKeyAction(shopId: number, input: unknown): Promise<Result<Paused>> {
  return runAsSeller({ shopId, role: "owner", schema: RevokeKey, input }, revokeKey);
}
