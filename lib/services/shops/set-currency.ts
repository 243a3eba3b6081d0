import { eq } from "drizzle-orm";
import { z } from "zod";
import { shops } from "../../db/schema/shops";
import type { Result } from "../../stock/results";
import { defineWrite } from "../use-case";

export const SetCurrency = z.strictObject({ currency: z.enum(Intl.supportedValuesOf("currency")) });

/** It names what the costs are in, and converts none of them. */
export const setCurrency = defineWrite(
  { input: SetCurrency, role: "owner" },
  async ({ db }, { shop }, { currency }): Promise<Result> => {
    await db.update(shops).set({ currency }).where(eq(shops.id, shop.id));
    return { ok: true };
  },
);
