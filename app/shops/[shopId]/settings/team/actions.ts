"use server";

import { z } from "zod";
import { runAsSeller } from "@/app/_door/seller";
import { invite, revokeInvitation } from "@/lib/services/team/invitations";
import { changeRole, leaveShop, removeMember, type TeamResult } from "@/lib/services/team/members";
import type { AccountRefusal } from "@/lib/stock/access/membership";
import type { Result } from "@/lib/stock/results";
import { ChangeRole, Invite, OfInvitation, OfMember } from "@/lib/stock/views/team";

export async function inviteAction(shopId: number, input: unknown): Promise<Result<{ token: string }>> {
  return runAsSeller({ shopId, role: "owner", schema: Invite, input }, invite);
}

export async function revokeInvitationAction(shopId: number, input: unknown): Promise<Result | AccountRefusal> {
  return runAsSeller({ shopId, role: "owner", schema: OfInvitation, input }, revokeInvitation);
}

export async function changeRoleAction(shopId: number, input: unknown): Promise<TeamResult> {
  return runAsSeller({ shopId, role: "owner", schema: ChangeRole, input }, changeRole);
}

export async function removeMemberAction(shopId: number, input: unknown): Promise<TeamResult> {
  return runAsSeller({ shopId, role: "owner", schema: OfMember, input }, removeMember);
}

export async function leaveShopAction(shopId: number, input: unknown): Promise<TeamResult> {
  return runAsSeller({ shopId, role: "viewer", schema: z.strictObject({}), input }, leaveShop);
}
