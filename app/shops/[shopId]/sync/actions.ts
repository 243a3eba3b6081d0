"use server";

import { z } from "zod";
import { runAsSeller } from "@/app/_door/seller";
import { repairShop } from "@/lib/services/sync/audit-shop";
import type { Result } from "@/lib/stock/results";

export async function repairAction(shopId: number, input: unknown): Promise<Result<{ problems: number }>> {
  const result = await runAsSeller({ shopId, role: "staff", schema: z.object({}), input }, repairShop);
  return result.ok ? { ok: true, problems: result.problems.length } : result;
}
