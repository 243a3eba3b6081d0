import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/database";
import { skus } from "../../db/schema/catalogue";
import { sales } from "../../db/schema/sales";
import { skuOf } from "../../db/skus";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import { type SaleList, type SaleView, salePhase } from "../../stock/views/sales";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { pageOf, SCREEN_ROWS } from "../page";
import { saleOf } from "./read-sale";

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
    .select({ row: sales, code: skus.code, available: skus.available, archived: skus.archived })
    .from(sales)
    .innerJoin(skus, skuOf(sales))
    .where(and(eq(sales.shopId, shopId), where))
    .orderBy(over, sql`IF(${over}, 0, ${sales.startsAtMs})`, desc(sales.endsAtMs), sales.id)
    .limit(SCREEN_ROWS + 1)
    .offset(skip);
  return found.map(({ row, code, available, archived }) => {
    const sale = saleOf(row, code);
    return { ...sale, phase: salePhase(sale, { available, archived }, nowMs), refused: row.refused, available };
  });
}
