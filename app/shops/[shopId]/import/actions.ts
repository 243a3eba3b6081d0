"use server";

import { runAsSeller } from "@/app/_door/seller";
import { continueImport } from "@/lib/services/imports/apply-import";
import { type ImportSummary, OfPreview } from "@/lib/stock/imports";
import type { Result } from "@/lib/stock/results";

export async function continueImportAction(
  shopId: number,
  input: unknown,
): Promise<Result<{ summary: ImportSummary }>> {
  return runAsSeller({ shopId, role: "staff", schema: OfPreview, input }, continueImport);
}
