import { z } from "zod";
import { sumOf } from "../../util/sum-of";
import { MAX_QUANTITY, MAX_SALE_SKUS } from "../limits";
import { Id, Instant, listOf, oncePerSku, Quantity, SkuCode } from ".";

const Items = listOf(z.strictObject({ sku: SkuCode, quota: Quantity }), MAX_SALE_SKUS)
  .superRefine(oncePerSku("sku"))
  .refine(
    (items) => sumOf(items, ({ quota }) => quota) <= MAX_QUANTITY,
    `Must have quotas that add up to at most ${MAX_QUANTITY}`,
  );

export const CreateSale = z
  .strictObject({
    id: Id,
    sku: SkuCode.optional(),
    quota: Quantity.optional(),
    items: Items.optional(),
    exclusive: z.boolean().optional(),
    startsAt: Instant,
    endsAt: Instant,
    perBuyerLimit: Quantity.nullish(),
  })
  .superRefine((sale, context) => {
    for (const field of ["sku", "quota"] as const) {
      if ((sale[field] === undefined) !== (sale.items === undefined)) continue;
      context.addIssue({ code: "custom", path: [field], message: "Must be given, or else `items`, but not both" });
    }
  })
  .refine((sale) => !(Date.parse(sale.endsAt) <= Date.parse(sale.startsAt)), {
    path: ["endsAt"],
    error: "Must be after startsAt",
    params: { rule: "ends_too_early" },
  });
export type CreateSale = z.output<typeof CreateSale>;

export function itemsOf({ items, sku = "", quota = 0 }: CreateSale): { sku: string; quota: number }[] {
  return items ?? [{ sku, quota }];
}

/** What is left out stays as it is. */
export const EditSale = z.strictObject({
  startsAt: Instant.optional(),
  endsAt: Instant.optional(),
  items: Items.optional().describe("The whole list."),
  perBuyerLimit: Quantity.nullish().describe("Null for none."),
  paused: z.boolean().optional(),
  expectedVersion: Quantity.optional().describe("Refuses the change if the sale's `version` is another."),
});
export type EditSale = z.output<typeof EditSale>;
