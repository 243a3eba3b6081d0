import { and, eq } from "drizzle-orm";
import { skus } from "../../db/schema/catalogue";
import { sales } from "../../db/schema/sales";
import { skuOf } from "../../db/skus";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { Sale } from "../../stock/sale";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

export function readSale(
  context: Context,
  { shop }: Caller,
  { saleId }: { saleId: string },
): Promise<Result<{ sale: Sale }>> {
  return orUnavailable<{ sale: Sale }>(context, async () => {
    const [found] = await context.db
      .select({ row: sales, code: skus.code })
      .from(sales)
      .innerJoin(skus, skuOf(sales))
      .where(and(eq(sales.shopId, shop.id), eq(sales.id, saleId)));
    return found ? { ok: true, sale: saleOf(found.row, found.code) } : { ok: false, code: "not_found", what: "sale" };
  });
}

export function saleOf(row: typeof sales.$inferSelect, code: string): Sale {
  const { id, quota, perBuyerLimit, sold, paid } = row;
  const startsAt = new Date(row.startsAtMs).toISOString();
  const endsAt = new Date(row.endsAtMs).toISOString();
  return { id, sku: code, quota, perBuyerLimit, startsAt, endsAt, sold, paid };
}
