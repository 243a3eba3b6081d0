import { eq } from "drizzle-orm";
import { z } from "zod";
import { shops } from "../../db/schema/shops";
import type { Result } from "../../stock/results";
import { RenameShop } from "../../stock/views/team";
import { defineWrite } from "../use-case";

export const renameShop = defineWrite(
  { input: RenameShop, role: "owner" },
  async ({ db }, { shop }, { name }): Promise<Result> => {
    await db.update(shops).set({ name }).where(eq(shops.id, shop.id));
    return { ok: true };
  },
);

export const SetCurrency = z.strictObject({ currency: z.enum(Intl.supportedValuesOf("currency")) });

/** It names what the costs are in, and converts none of them. */
export const setCurrency = defineWrite(
  { input: SetCurrency, role: "owner" },
  async ({ db }, { shop }, { currency }): Promise<Result> => {
    await db.update(shops).set({ currency }).where(eq(shops.id, shop.id));
    return { ok: true };
  },
);
