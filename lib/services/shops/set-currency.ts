import { eq } from "drizzle-orm";
import { z } from "zod";
import { shops } from "../../db/schema/shops";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { Context } from "../context";

export const SetCurrency = z.strictObject({ currency: z.enum(Intl.supportedValuesOf("currency")) });

/** It names what the costs are in, and converts none of them. */
export async function setCurrency(
  { db }: Context,
  { shop }: Caller,
  { currency }: z.output<typeof SetCurrency>,
): Promise<Result> {
  await db.update(shops).set({ currency }).where(eq(shops.id, shop.id));
  return { ok: true };
}
