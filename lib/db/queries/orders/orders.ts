import { and, between, eq, type SQL, sql } from "drizzle-orm";
import { MAIN } from "../../../stock/records/location";
import {
  describeOrder,
  type Order,
  type ShippedLine,
  type StepPlace,
  type StoredShipment,
  unpackLine,
} from "../../../stock/records/order";
import { inList } from "../../driver/bulk";
import type { Database } from "../../driver/database";
import { findFitting } from "../../driver/fitting";
import { selection } from "../../driver/rows";
import { ledger } from "../../schema/ledger";
import { orders } from "../../schema/orders";

export type OrderRow = typeof orders.$inferSelect;

/** How much of an order's row can grow. */
export const ORDER_BYTES = "LENGTH(orders.`lines`) + LENGTH(orders.steps) + COALESCE(LENGTH(orders.shipments), 0)";

/** With its shipments. */
export async function findOrder(db: Database, shopId: number, id: string): Promise<OrderRow | undefined> {
  const rows = await db
    .select()
    .from(orders)
    .where(and(eq(orders.shopId, shopId), eq(orders.id, id)));
  return (await withShipments(rows, selectOn(db)))[0];
}

/** Those of the orders, from the first, that fill a page. */
export function findOrdersFitting(db: Database, shopId: number, seqs: number[]): Promise<OrderRow[]> {
  // An answer names the fields that a row has by position.
  const bytes = sql.raw(`2 * (${ORDER_BYTES})`);
  const measure = { table: orders, inShop: eq(orders.shopId, shopId), id: orders.seq, bytes };
  return findFitting(db, measure, seqs, ({ seq }: OrderRow) => seq);
}

/** By id, without the unknown ones, and the oldest first. */
export async function findOrderSeqs(
  db: Database,
  shopId: number,
  ids: string[],
  where?: SQL,
): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .select({ id: orders.id, seq: orders.seq })
    .from(orders, { forceIndex: "by_id" })
    .where(and(eq(orders.shopId, shopId), inList(orders.id, ids), where))
    .orderBy(orders.seq);
  return new Map(rows.map(({ id, seq }) => [id, seq]));
}

export function skuKeysOf(row: OrderRow): string[] {
  return [...new Set(row.lines.map(([key]) => key))];
}

export function orderOf(row: OrderRow, skus: Map<string, { code: string }>): Order {
  return describeOrder(row.id, row, (key) => skus.get(key)?.code ?? key);
}

/** The first and last `seq` that a step's rows and header can have. */
export function seqsOfStep(step: StepPlace, { lines }: Pick<OrderRow, "lines">): [first: number, last: number] {
  return typeof step === "number" ? [step, step + lines.length - 1] : step;
}

/** A condition that the orders' own ledger rows and step headers lie within. So may a few of others. */
export function rowsOfSteps(rows: Pick<OrderRow, "shopId" | "steps" | "lines">[]): string {
  const ranges = rows.flatMap(({ shopId, steps, lines }) =>
    steps.map((step) => {
      const [first, last] = seqsOfStep(step, { lines });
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

const SHIPPED = selection(ledger, [
  "shopId",
  "orderId",
  "kind",
  "reference",
  "atMs",
  "skuKey",
  "quantity",
  "location",
  "bundleKey",
]);

function shippedLine(
  row: Pick<ReturnType<typeof SHIPPED.parse>, "skuKey" | "quantity" | "location" | "bundleKey">,
): ShippedLine {
  const { skuKey, quantity, location, bundleKey } = row;
  if (bundleKey) return [skuKey, quantity, location ?? MAIN, bundleKey];
  return location ? [skuKey, quantity, location] : [skuKey, quantity];
}

/** With its lines, which the ledger has where the order has dropped them. */
export async function wholeShipment(
  db: Database,
  order: OrderRow,
  shipment: StoredShipment,
): Promise<Required<Pick<StoredShipment, "lines">> & StoredShipment> {
  if (shipment.lines) return { ...shipment, lines: shipment.lines };
  const spans = new Map(order.steps.map((step) => seqsOfStep(step, order)));
  const own = and(
    eq(ledger.shopId, order.shopId),
    eq(ledger.kind, "ship"),
    eq(ledger.orderId, order.id),
    eq(ledger.reference, shipment.id),
  );
  const select = (where: SQL) =>
    db
      .select({
        seq: ledger.seq,
        skuKey: ledger.skuKey,
        quantity: ledger.quantity,
        location: ledger.location,
        bundleKey: ledger.bundleKey,
      })
      .from(ledger, { forceIndex: "PRIMARY" })
      .where(and(own, where))
      .orderBy(ledger.seq);
  const [first] = await select(inList(ledger.seq, [...spans.keys()]));
  const rows = first ? await select(between(ledger.seq, first.seq, spans.get(first.seq) ?? 0)) : [];
  return {
    ...shipment,
    lines: rows.map(shippedLine),
  };
}

function shipmentOf({ shopId, orderId, reference }: ReturnType<typeof SHIPPED.parse>): string {
  return `${shopId}\n${orderId}\n${reference}`;
}

/** Format 1 kept shipments in the ledger alone. Copying them would have rewritten every order that ever shipped. */
export async function withShipments(rows: OrderRow[], select: Select): Promise<OrderRow[]> {
  const lacking = rows.filter((row) => !row.shipments && row.lines.some((line) => unpackLine(line).shipped > 0));
  if (lacking.length === 0) return rows;
  const found = new Map(lacking.map(({ shopId, id }) => [`${shopId} ${id}`, [] as StoredShipment[]]));
  const moves = await select(
    `SELECT ${SHIPPED.sql} FROM ledger FORCE INDEX (PRIMARY) WHERE ${rowsOfSteps(lacking)} AND kind IN ('ship', 'unship') ORDER BY shop_id, seq`,
  );
  const parsed = moves.map((row) => SHIPPED.parse(row));
  // Only in an order that Repair has brought back.
  const undone = new Set(parsed.filter(({ kind }) => kind === "unship").map(shipmentOf));
  for (const { shopId, orderId, reference, atMs, ...line } of parsed.filter((row) => !undone.has(shipmentOf(row)))) {
    const shipments = found.get(`${shopId} ${orderId}`);
    const id = reference ?? "";
    if (shipments?.at(-1)?.id !== id) shipments?.push({ id, atMs, lines: [] });
    shipments?.at(-1)?.lines?.push(shippedLine(line));
  }
  return rows.map((row) => {
    const shipments = found.get(`${row.shopId} ${row.id}`);
    return shipments?.length ? { ...row, shipments } : row;
  });
}
