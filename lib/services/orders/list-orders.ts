import { countOpenOrders, searchOrders } from "../../db/order-search";
import { type OrderRow, orderOf, skuKeysOf } from "../../db/orders";
import { nameSkus } from "../../db/skus";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import { skuKey } from "../../stock/sku";
import type { OrderList, OrderSummary, OrdersQuery } from "../../stock/views/orders";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { pageOf, SCREEN_ROWS } from "../page";

const LINES_SHOWN = 2;

export function listOrders(context: Context, { shop }: Caller, query: OrdersQuery): Promise<Result<OrderList>> {
  const { db } = context;
  const { q, sku, product, sale } = query;
  return orUnavailable<OrderList>(context, async () => {
    const [rows, counts] = await Promise.all([
      searchOrders(db, shop.id, query, SCREEN_ROWS + 1),
      q || sku || product || sale ? undefined : countOpenOrders(db, shop.id),
    ]);
    const page = pageOf(rows, SCREEN_ROWS, (last) => String(last.seq));
    const shortened = page.items.map((row) => shorten(row, skuKey(sku ?? q ?? "")));
    const skus = await nameSkus(db, shop.id, shortened.flatMap(skuKeysOf));
    const items = shortened.map((row) => ({
      ...orderOf(row, skus),
      placedAt: new Date(row.createdAtMs).toISOString(),
      lineCount: row.lineCount,
      units: row.units,
    }));
    return { ok: true, items, nextCursor: page.nextCursor, counts };
  });
}

function shorten(row: OrderRow, firstKey: string): OrderRow & Pick<OrderSummary, "lineCount" | "units"> {
  const total = (place: 1 | 2 | 3 | 4): number => row.lines.reduce((sum, line) => sum + line[place], 0);
  return {
    ...row,
    lines: row.lines.toSorted(([a], [b]) => Number(b === firstKey) - Number(a === firstKey)).slice(0, LINES_SHOWN),
    lineCount: row.lines.length,
    units: { quantity: total(1), shipped: total(2), returned: total(3), cancelled: total(4) },
  };
}
