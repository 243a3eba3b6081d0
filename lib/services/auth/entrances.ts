// The pages outside any shop, and the ways in that end with a session.
import type { AccountRefusal, MemberShop, User } from "../../stock/access/membership";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { findSeller, listMemberShops, mayOpenShop } from "../shops/membership";
import { findInvitation, type Invitation, JoinAsNewUser, joinAsNewUser } from "../team/join";
import { defineRead, defineWrite, NO_INPUT } from "../use-case";
import { CreateOwner, createOwner, isOwnerSetupToken } from "./create-owner";
import { OfLink } from "./link-token";
import { findSignedInUser, type SignInResult, startSession } from "./sessions";
import { loadAuthSettings } from "./settings";
import { findSignInLink, RecoverAccount, recoverAccount } from "./sign-in-link";

interface Visitor {
  user: User | undefined;
}

export const readSignIn = defineRead(
  { input: NO_INPUT, role: "anyone" },
  async (context, headers: Headers): Promise<Result<Visitor & { hasOwner: boolean }>> => ({
    ...(await findVisitor(context, headers)),
    hasOwner: Boolean((await loadAuthSettings(context.home)).ownerId),
  }),
);

export const readSetupLink = defineRead(
  { input: OfLink, role: "anyone" },
  async (context, _: Headers, { token }): Promise<Result<{ isOpen: boolean }>> => ({
    ok: true,
    isOpen: await isOwnerSetupToken(context, token),
  }),
);

export const readSignInLink = defineRead(
  { input: OfLink, role: "anyone" },
  async (context, headers: Headers, { token }): Promise<Result<Visitor & { email: string | undefined }>> => ({
    ...(await findVisitor(context, headers)),
    email: (await findSignInLink(context, token))?.email,
  }),
);

export const readInvitation = defineRead(
  { input: OfLink, role: "anyone" },
  async (
    context,
    headers: Headers,
    { token },
  ): Promise<Result<Visitor & { invitation?: Invitation; isMember: boolean }>> => {
    const { user } = await findVisitor(context, headers);
    const invitation = await findInvitation(context, token);
    const seller = user && invitation && (await findSeller(context, user, invitation.shopId));
    return { ok: true, user, invitation, isMember: Boolean(seller) };
  },
);

export const listOwnShops = defineRead(
  { input: NO_INPUT, role: "user" },
  async (context, user: User): Promise<Result<{ email: string; shops: MemberShop[]; mayOpen: boolean }>> => {
    const [mayOpen, shops] = await Promise.all([mayOpenShop(context, user), listMemberShops(context, user)]);
    return { ok: true, email: user.email, shops, mayOpen };
  },
);

export const signUpAsOwner = defineWrite(
  { input: CreateOwner, role: "anyone" },
  async (context, headers: Headers, command): Promise<SignInResult> =>
    signInAfter(await createOwner(context, command), context, headers, command),
);

export const signUpByInvitation = defineWrite(
  { input: JoinAsNewUser, role: "anyone" },
  async (context, headers: Headers, command): Promise<SignInResult> =>
    signInAfter(await joinAsNewUser(context, command), context, headers, command),
);

export const signInByLink = defineWrite(
  { input: RecoverAccount, role: "anyone" },
  async (context, headers: Headers, { token, password }): Promise<SignInResult> => {
    const recovered = await recoverAccount(context, { token, password });
    return recovered.ok ? startSession(context, headers, { email: recovered.email, password }) : recovered;
  },
);

async function findVisitor(context: Context, headers: Headers): Promise<{ ok: true } & Visitor> {
  return { ok: true, user: await findSignedInUser(context, headers) };
}

async function signInAfter(
  made: { ok: true } | AccountRefusal,
  context: Context,
  headers: Headers,
  { email, password }: { email: string; password: string },
): Promise<SignInResult> {
  return made.ok ? startSession(context, headers, { email, password }) : made;
}
