"use server";

import { runAsSeller } from "@/app/_door/seller";
import { giveBarcode } from "@/lib/services/inventory/edit-catalogue";
import { GiveBarcode } from "@/lib/stock/commands/catalogue";
import type { Result } from "@/lib/stock/results";

export async function giveBarcodeAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: GiveBarcode, input }, giveBarcode);
}
