import { eq } from "drizzle-orm";
import { z } from "zod";
import { shopDirectory, shops } from "../../db/schema/shops";
import type { Result } from "../../stock/results";
import { RenameShop } from "../../stock/views/team";
import { defineWrite } from "../use-case";

export const renameShop = defineWrite(
  { input: RenameShop, role: "owner" },
  async ({ home }, { shop }, { name }): Promise<Result> => {
    await home.update(shopDirectory).set({ name }).where(eq(shopDirectory.id, shop.id));
    return { ok: true };
  },
);

export const SetCurrency = z.strictObject({ currency: z.enum(Intl.supportedValuesOf("currency")) });

/** It names what the costs are in, and converts none of them. */
export const setCurrency = defineWrite(
  { input: SetCurrency, role: "owner" },
  async ({ dbOf }, { shop }, { currency }): Promise<Result> => {
    await dbOf(shop).update(shops).set({ currency }).where(eq(shops.id, shop.id));
    return { ok: true };
  },
);
