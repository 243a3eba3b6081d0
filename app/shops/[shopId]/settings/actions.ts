"use server";

import { runAsSeller } from "@/app/_door/seller";
import { renameShop } from "@/lib/services/shops/rename-shop";
import type { Result } from "@/lib/stock/results";
import { RenameShop } from "@/lib/stock/views/team";

export async function renameShopAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "owner", schema: RenameShop, input }, renameShop);
}
