"use server";

import { runAsStranger, runAsUser } from "@/app/_door/seller";
import { keepSession } from "@/app/_door/session-cookie";
import { OfLink } from "@/lib/services/auth/link-token";
import { startSession } from "@/lib/services/auth/sessions";
import { JoinAsNewUser, type JoinResult, joinAsNewUser, joinShop } from "@/lib/services/team/join";
import type { AccountRefusal } from "@/lib/stock/access/membership";
import type { Refusal, Result } from "@/lib/stock/results";

export async function joinShopAction(input: unknown): Promise<JoinResult | Refusal> {
  return runAsUser({ schema: OfLink, input }, joinShop);
}

export async function joinAsNewUserAction(input: unknown): Promise<Result | AccountRefusal> {
  return runAsStranger({ schema: JoinAsNewUser, input }, async (context, sent, command) => {
    const joined = await joinAsNewUser(context, command);
    const { email, password } = command;
    return joined.ok ? keepSession(await startSession(context, sent, { email, password })) : joined;
  });
}
