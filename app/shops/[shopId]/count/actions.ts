"use server";

import { z } from "zod";
import { runAsSeller } from "@/app/_door/seller";
import { editSkus } from "@/lib/services/catalogue/edit-skus";
import { Barcode } from "@/lib/stock/catalogue-commands";
import { SkuCode } from "@/lib/stock/commands";
import type { Result } from "@/lib/stock/results";

export async function giveBarcodeAction(shopId: number, input: unknown): Promise<Result> {
  const schema = z.strictObject({ code: SkuCode, barcode: Barcode });
  return runAsSeller({ shopId, role: "staff", schema, input }, (context, seller, { code, barcode }) =>
    editSkus(context, seller, { skus: [{ code, addBarcodes: [barcode] }] }),
  );
}
