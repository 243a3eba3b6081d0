import { z } from "zod";
import { WRONG_CURSOR } from "../../services/page";
import { MAX_PAGE_SIZE } from "../../stock/limits";

const error = `Must be a whole number from 1 to ${MAX_PAGE_SIZE}`;
export const Limit = z.coerce.number({ error }).int(error).min(1, error).max(MAX_PAGE_SIZE, error).default(100);

export function cursorLike(pattern: RegExp): z.ZodOptional<z.ZodString> {
  return z.string().regex(pattern, WRONG_CURSOR).optional().describe("The `nextCursor` of the page before.");
}

/** The last item's code or id, in base64url. */
export const TextCursor = cursorLike(/^[\w-]{2,700}$/);

export function pageSchema<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable().describe("Null on the last page.") });
}
