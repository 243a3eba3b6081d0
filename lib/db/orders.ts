import { and, eq } from "drizzle-orm";
import { describeOrder, type Order, type StoredShipment, unpackLine } from "../stock/order";
import type { Database } from "./database";
import { selection } from "./rows";
import { ledger } from "./schema/ledger";
import { orders } from "./schema/orders";

export type OrderRow = typeof orders.$inferSelect;

/** With its shipments. */
export async function findOrder(db: Database, shopId: number, id: string): Promise<OrderRow | undefined> {
  const rows = await db
    .select()
    .from(orders)
    .where(and(eq(orders.shopId, shopId), eq(orders.id, id)));
  return (await withShipments(rows, selectOn(db)))[0];
}

export function skuKeysOf(row: OrderRow): string[] {
  return [...new Set(row.lines.map(([key]) => key))];
}

export function orderOf(row: OrderRow, skus: Map<string, { code: string }>): Order {
  return describeOrder(row.id, row, (key) => skus.get(key)?.code ?? key);
}

/** A condition that the orders' own ledger rows and headlines lie within. So may a few of others. */
export function rowsOfSteps(rows: Pick<OrderRow, "shopId" | "steps" | "lines">[]): string {
  const ranges = rows.flatMap(({ shopId, steps, lines }) =>
    steps.map((step) => {
      const [first, last] = typeof step === "number" ? [step, step + lines.length - 1] : step;
      return `(shop_id = ${shopId} AND seq BETWEEN ${Number(first)} AND ${Number(last)})`;
    }),
  );
  return ranges.length > 0 ? `(${ranges.join(" OR ")})` : "FALSE";
}

/** Gives a statement's rows as arrays. */
type Select = (sql: string) => Promise<unknown[][]>;

export function selectOn(db: Database): Select {
  return async (sql) => (await db.$client.query({ sql, rowsAsArray: true }))[0] as unknown[][];
}

const SHIPPED = selection(ledger, ["shopId", "orderId", "reference", "atMs", "skuKey", "quantity", "location"]);

/** Format 1 kept shipments in the ledger alone. Copying them would have rewritten every order that ever shipped. */
export async function withShipments(rows: OrderRow[], select: Select): Promise<OrderRow[]> {
  const lacking = rows.filter((row) => !row.shipments && row.lines.some((line) => unpackLine(line).shipped > 0));
  if (lacking.length === 0) return rows;
  const found = new Map(lacking.map(({ shopId, id }) => [`${shopId} ${id}`, [] as StoredShipment[]]));
  const moves = await select(
    `SELECT ${SHIPPED.sql} FROM ledger FORCE INDEX (PRIMARY) WHERE ${rowsOfSteps(lacking)} AND kind = 'ship' ORDER BY shop_id, seq`,
  );
  for (const { shopId, orderId, reference, atMs, skuKey, quantity, location } of moves.map((row) =>
    SHIPPED.parse(row),
  )) {
    const shipments = found.get(`${shopId} ${orderId}`);
    const id = reference ?? "";
    if (shipments?.at(-1)?.id !== id) shipments?.push({ id, atMs, lines: [] });
    shipments?.at(-1)?.lines.push(location ? [skuKey, quantity, location] : [skuKey, quantity]);
  }
  return rows.map((row) => {
    const shipments = found.get(`${row.shopId} ${row.id}`);
    return shipments?.length ? { ...row, shipments } : row;
  });
}
