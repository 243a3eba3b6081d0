import { z } from "zod";
import { MAX_URL_CHARACTERS } from "../limits";
import { EVENT_TYPES } from "../records/events";
import { Id } from ".";

function isWebAddress(text: string): boolean {
  if (!/^https?:\/\/\S+$/i.test(text) || !URL.canParse(text)) return false;
  const { username, password, href } = new URL(text);
  return !username && !password && href.length <= MAX_URL_CHARACTERS;
}

export const CreateWebhook = z.strictObject({
  id: Id.optional().describe("Makes the call safe to repeat. Without it, Stockade chooses one."),
  url: z
    .string()
    .trim()
    .refine(
      isWebAddress,
      `Must be an https:// or http:// address of at most ${MAX_URL_CHARACTERS} characters, with no user name or password`,
    ),
  types: z
    .array(z.enum(EVENT_TYPES))
    .min(1, "Must name a type; leave it out for all")
    .nullish()
    .describe("Only events of these types. Leave it out for all."),
});
export type CreateWebhook = z.output<typeof CreateWebhook>;

export const OfWebhook = z.strictObject({ id: Id });
export type OfWebhook = z.output<typeof OfWebhook>;

export const RotateSecret = OfWebhook.extend({ requestId: Id });
export type RotateSecret = z.output<typeof RotateSecret>;
