import type { Database } from "../../db/driver/database";
import { type OrderRow, orderOf } from "../../db/queries/orders/orders";
import { nameSkus } from "../../db/queries/skus";
import type { OrderLine, OrderStatus } from "../../stock/records/order";
import { type OrderSummary, totalsOf } from "../../stock/views/orders";

const LINES_SHOWN = 2;

interface Counting {
  /** A line's units in this list. */
  unitsOf: (status: OrderStatus, line: OrderLine) => number;
  /** The SKU keys whose lines come first. */
  first?: string[];
  /** Whether the other lines count for nothing. */
  only?: boolean;
}

/** Orders as the rows of a list. */
export async function summarise(
  db: Database,
  shopId: number,
  listed: { row: OrderRow; at: string }[],
  { unitsOf, first, only }: Counting,
): Promise<OrderSummary[]> {
  const asked = new Set(first);
  const summaries = listed.map(({ row, at }) => {
    // Lines go by their keys until the few that are shown have been picked.
    const order = orderOf(
      { ...row, shipments: row.shipments?.map(({ lines: _, ...rest }) => rest) ?? null },
      new Map(),
    );
    const lines = order.lines
      .map((line) => ({ ...line, units: unitsOf(order.status, line) }))
      .filter(({ units }) => units > 0)
      .sort((a, b) => Number(asked.has(b.sku)) - Number(asked.has(a.sku)));
    const units = lines.reduce((sum, line) => (only && !asked.has(line.sku) ? sum : sum + line.units), 0);
    const totals = totalsOf(order.lines);
    return { ...order, at, lines: lines.slice(0, LINES_SHOWN), lineCount: lines.length, units, totals };
  });
  const shown = summaries.flatMap(({ lines }) => lines);
  const skus = await nameSkus(
    db,
    shopId,
    shown.map(({ sku }) => sku),
  );
  for (const line of shown) line.sku = skus.get(line.sku)?.code ?? line.sku;
  return summaries;
}
