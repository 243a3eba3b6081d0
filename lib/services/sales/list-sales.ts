import { and, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/database";
import { skus } from "../../db/schema/catalogue";
import { sales } from "../../db/schema/sales";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import { describeSale } from "../../stock/sale";
import { type SaleList, type SaleView, salePhase } from "../../stock/views/sales";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { pageOf, SCREEN_ROWS } from "../page";

export function listSales(
  context: Context,
  { shop }: Caller,
  { cursor }: { cursor: number },
): Promise<Result<SaleList>> {
  return orUnavailable<SaleList>(context, async () => {
    const views = await readSaleViews(context.db, shop.id, { skip: cursor });
    return { ok: true, ...pageOf(views, SCREEN_ROWS, () => String(cursor + SCREEN_ROWS)) };
  });
}

/** Running and coming sales by their start, then past ones from the latest back. */
export async function readSaleViews(
  db: Database,
  shopId: number,
  { where, skip = 0 }: { where?: SQL; skip?: number },
): Promise<SaleView[]> {
  const nowMs = Date.now();
  const over = sql`${sales.endsAtMs} <= ${nowMs}`;
  const found = await db
    .select()
    .from(sales)
    .where(and(eq(sales.shopId, shopId), where))
    .orderBy(over, sql`IF(${over}, 0, ${sales.startsAtMs})`, desc(sales.endsAtMs), sales.id)
    .limit(SCREEN_ROWS + 1)
    .offset(skip);
  const keys = new Set(found.flatMap(({ record }) => record.items.map(({ sku }) => sku)));
  const stock = await db
    .select({ key: skus.key, code: skus.code, available: skus.available, archived: skus.archived })
    .from(skus)
    .where(and(eq(skus.shopId, shopId), inArray(skus.key, [...keys])));
  const byKey = new Map(stock.map((sku) => [sku.key, sku]));
  return found.map(({ id, record, refused }) => {
    const sale = describeSale(id, record, (key) => byKey.get(key)?.code ?? key);
    const own = record.items.flatMap(({ sku }) => byKey.get(sku) ?? []);
    const available = own.reduce((units, sku) => units + sku.available, 0);
    const archived = own.every((sku) => sku.archived);
    return { ...sale, phase: salePhase(sale, { available, archived }, nowMs), refused, available };
  });
}
