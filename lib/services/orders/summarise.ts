import type { Database } from "../../db/driver/database";
import { type OrderRow, orderOf } from "../../db/queries/orders/orders";
import { nameSkus } from "../../db/queries/skus";
import { piecesOf } from "../../stock/order-bundles";
import type { OrderLine, OrderStatus } from "../../stock/records/order";
import { type OrderSummary, totalsOf } from "../../stock/views/orders";
import { sumOf } from "../../util/sum-of";

const LINES_SHOWN = 2;

interface Counting {
  /** A line's units in this list. */
  unitsOf: (status: OrderStatus, line: OrderLine) => number;
  /** Those that add to the list's total, if not all of them. */
  countedOf?: (line: OrderLine) => number;
  /** The SKU keys whose lines come first. */
  first?: string[];
  /** The keys that the total is of. Otherwise it is of all the shelves' units, so of a bundle's parts. */
  only?: string[];
}

/** Orders as the rows of a list. */
export async function summarise(
  db: Database,
  shopId: number,
  listed: { row: OrderRow; at: string }[],
  { unitsOf, countedOf, first, only }: Counting,
): Promise<OrderSummary[]> {
  const [asked, counted] = [new Set(first), only && new Set(only)];
  const rankOf = ({ sku, parts, waiting }: OrderLine): number =>
    (asked.has(sku) || parts?.length ? 2 : 0) + (waiting ? 1 : 0);
  function addedBy(line: OrderLine & { units: number }): number {
    const quantity = countedOf?.(line) ?? line.units;
    if (counted?.has(line.sku)) return quantity;
    return sumOf(piecesOf({ ...line, quantity }), (piece) => (counted?.has(piece.sku) === false ? 0 : piece.quantity));
  }

  const summaries = listed.map(({ row, at }) => {
    // Lines go by their keys until the few that are shown have been picked.
    const order = orderOf(
      { ...row, shipments: row.shipments?.map(({ lines: _, ...rest }) => rest) ?? null },
      new Map(),
    );
    const lines = order.lines
      .map((line) => ({ ...line, units: unitsOf(order.status, line) }))
      .filter(({ units }) => units > 0);
    const [units, totals] = [sumOf(lines, addedBy), totalsOf(order.lines)];
    for (const line of lines) line.parts &&= line.parts.filter(({ sku }) => asked.has(sku));
    lines.sort((a, b) => rankOf(b) - rankOf(a));
    return { ...order, at, lines: lines.slice(0, LINES_SHOWN), lineCount: lines.length, units, totals };
  });
  const shown = summaries.flatMap(({ lines }) => lines.flatMap((line) => [line, ...(line.parts ?? [])]));
  const skus = await nameSkus(db, shopId, [...new Set(shown.map(({ sku }) => sku))]);
  for (const line of shown) line.sku = skus.get(line.sku)?.code ?? line.sku;
  return summaries;
}
