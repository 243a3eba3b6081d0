import { eq } from "drizzle-orm";
import { z } from "zod";
import { suppliers } from "../../db/schema/suppliers";
import { Name, wholeNumber } from "../../stock/commands";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import { MAX_DAYS_AHEAD, type Supplier } from "../../stock/views/reorder";
import { orUnavailable } from "../or-unavailable";
import { defineRead, defineWrite, NO_INPUT } from "../use-case";

export const SetLeadTime = z.strictObject({ name: Name, leadTimeDays: wholeNumber(0, MAX_DAYS_AHEAD).nullable() });

export const listSuppliers = defineRead(
  { input: NO_INPUT, role: "viewer" },
  async (context, { shop }): Promise<Result<{ suppliers: Supplier[] }>> => ({
    ok: true,
    suppliers: await context
      .dbOf(shop)
      .select({ name: suppliers.name, leadTimeDays: suppliers.leadTimeDays })
      .from(suppliers)
      .where(eq(suppliers.shopId, shop.id))
      .orderBy(suppliers.key),
  }),
);

export const setLeadTime = defineWrite(
  { input: SetLeadTime, role: "staff" },
  (context, { shop }, { name, leadTimeDays }): Promise<Result> =>
    orUnavailable(context, async () => {
      await context
        .dbOf(shop)
        .insert(suppliers)
        .values({ shopId: shop.id, key: skuKey(name), name, leadTimeDays })
        .onDuplicateKeyUpdate({ set: { leadTimeDays } });
      return { ok: true };
    }),
);
