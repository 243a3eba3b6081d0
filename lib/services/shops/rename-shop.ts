import { eq } from "drizzle-orm";
import { shops } from "../../db/schema/shops";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { Context } from "../context";

export async function renameShop({ db }: Context, { shop }: Caller, { name }: { name: string }): Promise<Result> {
  await db.update(shops).set({ name }).where(eq(shops.id, shop.id));
  return { ok: true };
}
