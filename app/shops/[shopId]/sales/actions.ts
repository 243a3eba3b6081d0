"use server";

import { runAsSeller } from "@/app/_door/seller";
import { endSale, scheduleSale } from "@/lib/services/sales/commands";
import { CreateSale } from "@/lib/stock/commands";
import type { SaleResult } from "@/lib/stock/results";
import { OfSale } from "@/lib/stock/views/sales";

export async function createSaleAction(shopId: number, input: unknown): Promise<SaleResult> {
  return runAsSeller({ shopId, role: "staff", schema: CreateSale, input }, scheduleSale);
}

export async function endSaleAction(shopId: number, input: unknown): Promise<SaleResult> {
  return runAsSeller({ shopId, role: "staff", schema: OfSale, input }, endSale);
}
