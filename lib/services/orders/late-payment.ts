import { and, eq, inArray } from "drizzle-orm";
import type { Database } from "../../db/database";
import { type OrderRow, orderOf, skuKeysOf } from "../../db/orders";
import { skus } from "../../db/schema/catalogue";
import { sales } from "../../db/schema/sales";
import { unshipped } from "../../stock/order";
import type { LineProblem, Refusal } from "../../stock/results";

/** What paying an expired order would be told now, so that its page promises nothing else. The engine still decides. */
export async function foreseeRefusal(db: Database, row: OrderRow): Promise<Refusal | undefined> {
  const { shopId, saleId } = row;
  const wanted = new Map<string, number>();
  for (const line of orderOf(row, new Map()).lines) wanted.set(line.sku, (wanted.get(line.sku) ?? 0) + unshipped(line));

  const [sale] =
    saleId === null
      ? []
      : await db
          .select()
          .from(sales)
          .where(and(eq(sales.shopId, shopId), eq(sales.id, saleId)));
  if (sale) {
    const { id, endsAtMs, record } = sale;
    if (endsAtMs <= Date.now())
      return { ok: false, code: "sale_ended", sale: id, endsAt: new Date(endsAtMs).toISOString() };
    for (const { sku, quota, sold } of record.items) {
      const [requested, left] = [wanted.get(sku) ?? 0, quota - sold];
      if (requested > left) return { ok: false, code: "sale_sold_out", sale: id, sku, requested, left };
    }
  }

  const stock = await db
    .select()
    .from(skus)
    .where(and(eq(skus.shopId, shopId), inArray(skus.key, skuKeysOf(row))));
  const lines = stock.flatMap(({ key, code: sku, available, archived }): LineProblem[] => {
    const requested = wanted.get(key) ?? 0;
    if (requested > 0 && archived) return [{ sku, code: "sku_not_found" }];
    return requested > available ? [{ sku, code: "insufficient_stock", requested, available }] : [];
  });
  return lines.length > 0 ? { ok: false, code: "insufficient_stock", lines } : undefined;
}
