import { and, eq } from "drizzle-orm";
import { sales } from "../../db/schema/sales";
import { nameSkus } from "../../db/skus";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import { describeSale, type Sale } from "../../stock/sale";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

export function readSale(
  context: Context,
  { shop }: Caller,
  { saleId }: { saleId: string },
): Promise<Result<{ sale: Sale }>> {
  const { db } = context;
  return orUnavailable<{ sale: Sale }>(context, async () => {
    const [row] = await db
      .select()
      .from(sales)
      .where(and(eq(sales.shopId, shop.id), eq(sales.id, saleId)));
    if (!row) return { ok: false, code: "not_found", what: "sale" };
    const named = await nameSkus(
      db,
      shop.id,
      row.record.items.map(({ sku }) => sku),
    );
    return { ok: true, sale: describeSale(row.id, row.record, (key) => named.get(key)?.code ?? key) };
  });
}
