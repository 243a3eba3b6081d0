import { constantTimeEqual } from "better-auth/crypto";
import { z } from "zod";
import { authSettings } from "../../db/schema/accounts";
import type { AccountRefusal, User } from "../../stock/access/membership";
import type { Context } from "../context";
import { LINK_INVALID } from "./link-token";
import { ownerSetupToken } from "./settings";
import { insertUser, NewUser } from "./users";

export const CreateOwner = NewUser.extend({ token: z.string() });
export type CreateOwner = z.output<typeof CreateOwner>;

export async function isOwnerSetupToken({ home }: Context, token: string): Promise<boolean> {
  const expected = await ownerSetupToken(home);
  return expected !== null && constantTimeEqual(expected, token);
}

export async function createOwner(
  context: Context,
  command: CreateOwner,
): Promise<{ ok: true; user: User } | AccountRefusal> {
  if (!(await isOwnerSetupToken(context, command.token))) return LINK_INVALID;
  return context.home.transaction(async (tx) => {
    const [settings] = await tx.select().from(authSettings).for("update");
    if (settings?.ownerId) return LINK_INVALID;
    const user = await insertUser(tx, command);
    await tx.update(authSettings).set({ ownerId: user.id });
    return { ok: true, user };
  });
}
