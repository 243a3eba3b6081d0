"use server";

import { cookies, headers } from "next/headers";
import { forgetAccess } from "@/lib/services/access";
import { SESSION_COOKIE } from "@/lib/services/auth/better-auth";
import { CreateOwner, createOwner } from "@/lib/services/auth/create-owner";
import { Credentials, signIn, signOut } from "@/lib/services/auth/sessions";
import { sharedContext } from "@/lib/services/context";
import { CreateShop, openShop } from "@/lib/services/open-shop";
import type { AccountRefusal } from "@/lib/stock/membership";
import type { Result } from "@/lib/stock/results";
import { runAsStranger, runAsUser } from "./_door/seller";
import { keepSession } from "./_door/session-cookie";

export async function createOwnerAction(input: unknown): Promise<Result | AccountRefusal> {
  return runAsStranger({ schema: CreateOwner, input }, async (context, requestHeaders, command) => {
    const created = await createOwner(context, command);
    const { email, password } = command;
    return created.ok ? keepSession(await signIn(context, requestHeaders, { email, password })) : created;
  });
}

export async function signInAction(input: unknown): Promise<Result | AccountRefusal> {
  return runAsStranger({ schema: Credentials, input }, async (...request) => keepSession(await signIn(...request)));
}

export async function signOutAction(): Promise<void> {
  const requestHeaders = new Headers(await headers());
  // First, so that this browser is signed out even while MySQL is away.
  (await cookies()).delete(SESSION_COOKIE);
  forgetAccess(requestHeaders);
  await signOut(sharedContext(), requestHeaders);
}

export async function createShopAction(input: unknown): Promise<Result<{ shopId: number }>> {
  return runAsUser({ schema: CreateShop, input }, openShop);
}
