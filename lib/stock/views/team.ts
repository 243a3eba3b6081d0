import { z } from "zod";
import { ROLES, type Role, type User } from "../access/membership";
import { Name, SecretRequestId } from "../commands";

export const Invite = z.strictObject({ name: Name, role: z.enum(ROLES), requestId: SecretRequestId.optional() });
export type Invite = z.output<typeof Invite>;

export const OfInvitation = z.strictObject({ id: z.int().positive() });
export const OfMember = z.strictObject({ userId: z.string().max(64) });
export const ChangeRole = OfMember.extend({ role: z.enum(ROLES) });
export type ChangeRole = z.output<typeof ChangeRole>;

export const RenameShop = z.strictObject({ name: Name });

export interface Member extends User {
  role: Role;
  /** Cannot sign in. */
  disabled: boolean;
  /** The one who is looking. */
  you: boolean;
}

export interface OpenInvitation extends Pick<Invite, "name" | "role"> {
  id: number;
  expiresAtMs: number;
}

export interface Team {
  members: Member[];
  /** Empty for all but owners. */
  invitations: OpenInvitation[];
}
