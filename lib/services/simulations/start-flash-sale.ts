import { z } from "zod";
import type { Started } from "../../simulator/simulator";
import { Quantity, SkuCode } from "../../stock/commands";
import type { Refusal } from "../../stock/results";
import { DEFAULT_WORKLOAD, type NotStarted } from "../../stock/simulation";
import { readSku } from "../catalogue/read-sku";
import type { Context } from "../context";
import type { Seller } from "../shops/membership";
import { CROWD, withinTries } from "./workload";

export const FlashSale = z
  .strictObject({
    sku: SkuCode,
    ...CROWD,
    sale: z.strictObject({ quota: Quantity, perBuyerLimit: Quantity.nullable() }).optional(),
  })
  .check(withinTries);
export type FlashSale = z.output<typeof FlashSale>;

/** On a copy of the SKU's available stock. Only in a demo shop, and unless it rehearses a sale, on the SKU itself. */
export async function startFlashSale(
  context: Context,
  seller: Pick<Seller, "shop" | "actor">,
  input: FlashSale,
): Promise<Started | NotStarted | Refusal> {
  const found = await readSku(context, seller, { code: input.sku });
  if (!found.ok) return found;
  return context.simulator.start(seller, {
    ...DEFAULT_WORKLOAD,
    ...input,
    sku: found.sku.code,
    stock: found.sku.available,
    inPlace: seller.shop.kind === "demo" && !input.sale,
    strategies: ["engine"],
    pauseMs: 0,
    wipe: false,
  });
}
