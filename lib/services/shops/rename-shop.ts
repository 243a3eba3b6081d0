import { eq } from "drizzle-orm";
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
