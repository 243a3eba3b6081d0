import { eq } from "drizzle-orm";
import { z } from "zod";
import { suppliers } from "../../db/schema/suppliers";
import type { Caller } from "../../engine/types";
import { Name, wholeNumber } from "../../stock/commands";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import { MAX_DAYS_AHEAD, type Supplier } from "../../stock/views/reorder";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

export const SetLeadTime = z.strictObject({ name: Name, leadTimeDays: wholeNumber(0, MAX_DAYS_AHEAD).nullable() });

export function listSuppliers(context: Context, { shop }: Caller): Promise<Result<{ suppliers: Supplier[] }>> {
  return orUnavailable<{ suppliers: Supplier[] }>(context, async () => ({
    ok: true,
    suppliers: await context.db
      .select({ name: suppliers.name, leadTimeDays: suppliers.leadTimeDays })
      .from(suppliers)
      .where(eq(suppliers.shopId, shop.id))
      .orderBy(suppliers.key),
  }));
}

export function setLeadTime(
  context: Context,
  { shop }: Caller,
  { name, leadTimeDays }: z.output<typeof SetLeadTime>,
): Promise<Result> {
  return orUnavailable(context, async () => {
    await context.db
      .insert(suppliers)
      .values({ shopId: shop.id, key: skuKey(name), name, leadTimeDays })
      .onDuplicateKeyUpdate({ set: { leadTimeDays } });
    return { ok: true };
  });
}
