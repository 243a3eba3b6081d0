"use server";

import { cookies, headers } from "next/headers";
import { z } from "zod";
import { SESSION_COOKIE } from "@/lib/services/auth/better-auth";
import { CreateOwner, createOwner } from "@/lib/services/auth/create-owner";
import { ChangePassword, changePassword } from "@/lib/services/auth/passwords";
import { Credentials, signIn, signOut, startSession } from "@/lib/services/auth/sessions";
import { RecoverAccount, recoverAccount } from "@/lib/services/auth/sign-in-link";
import { forgetSession } from "@/lib/services/auth/stand-ins";
import { CreateShop, openShop } from "@/lib/services/shops/open-shop";
import type { AccountRefusal } from "@/lib/stock/access/membership";
import type { Result, WriteResult } from "@/lib/stock/results";
import { requestHeaders, runAsStranger, runAsUser } from "./_door/seller";
import { keepSession } from "./_door/session-cookie";

export async function createOwnerAction(input: unknown): Promise<Result | AccountRefusal> {
  return runAsStranger({ schema: CreateOwner, input }, async (context, sent, command) => {
    const created = await createOwner(context, command);
    const { email, password } = command;
    return created.ok ? keepSession(await startSession(context, sent, { email, password })) : created;
  });
}

export async function signInAction(input: unknown): Promise<Result | AccountRefusal> {
  return runAsStranger({ schema: Credentials, input }, async (...request) => keepSession(await signIn(...request)));
}

export async function signOutAction(): Promise<Result> {
  // Read first, since it holds the cookie. This browser is signed out even while MySQL is away to end the session.
  const sent = new Headers(await headers());
  (await cookies()).delete(SESSION_COOKIE);
  await runAsStranger({ schema: z.undefined(), input: undefined }, async (context) => {
    await forgetSession(context, sent);
    await signOut(context, sent);
  });
  return { ok: true };
}

export async function recoverAccountAction(input: unknown): Promise<Result | AccountRefusal> {
  return runAsStranger({ schema: RecoverAccount, input }, async (context, sent, command) => {
    const recovered = await recoverAccount(context, command);
    if (!recovered.ok) return recovered;
    return keepSession(await startSession(context, sent, { email: recovered.email, password: command.password }));
  });
}

export async function changePasswordAction(input: unknown): Promise<Result | AccountRefusal> {
  return runAsUser({ schema: ChangePassword, input }, async (context, _user, command) =>
    changePassword(context, await requestHeaders(), command),
  );
}

export async function createShopAction(input: unknown): Promise<WriteResult<{ shopId: number }>> {
  return runAsUser({ schema: CreateShop, input }, openShop);
}
