import { and, count, desc, eq, inArray, lt, ne, or, type SQL, sql } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import type { OrderStatus } from "../stock/order";
import { skuKey } from "../stock/sku";
import { isOpen, type OrdersQuery, type StatusFilter } from "../stock/views/orders";
import { contains } from "./contains";
import type { Database } from "./database";
import type { OrderRow } from "./orders";
import { skus } from "./schema/catalogue";
import { orders } from "./schema/orders";
import { findSku } from "./skus";

/** Up to here, fetching a status's orders through its index beats walking all orders in the hope of meeting them. */
const FEW_ORDERS = 5_000;

/** Newest first, except that an order whose whole id was searched for leads the first page. */
export async function searchOrders(
  db: Database,
  shopId: number,
  { q, status, sku, product, sale, cursor }: OrdersQuery,
  limit: number,
): Promise<OrderRow[]> {
  const ofStatus = and(eq(orders.shopId, shopId), status && inArray(orders.status, statusesOf(status)));
  const ofProduct = product ? owes(await keysOfProduct(db, shopId, product)) : undefined;
  // MySQL tests conditions in the order written, so the dearest comes last.
  const matching = (text: SQL | undefined): SQL | undefined =>
    and(
      ofStatus,
      sale ? eq(orders.saleId, sale) : undefined,
      text,
      sku ? (isOpen(status) ? owes([skuKey(sku)]) : hasLine(skuKey(sku))) : undefined,
      ofProduct,
    );
  const named =
    q && !cursor
      ? await db
          .select()
          .from(orders)
          .where(matching(eq(orders.id, q)))
      : [];
  const wanted = limit - named.length;
  const index = status && (await areFew(db, ofStatus)) ? "by_status" : "PRIMARY";
  // Each may pass over every order, so they run side by side, and read no column that they do not need.
  const found = await Promise.all(
    (q ? await waysToMatch(db, shopId, q) : [undefined]).map((text) =>
      db
        .select({ seq: orders.seq })
        .from(orders, { forceIndex: index })
        .where(
          and(matching(text), cursor ? lt(orders.seq, Number(cursor)) : undefined, q ? ne(orders.id, q) : undefined),
        )
        .orderBy(desc(orders.seq))
        .limit(wanted),
    ),
  );
  const seqs = found.flat().map(({ seq }) => seq);
  const others = await db
    .select()
    .from(orders)
    .where(and(eq(orders.shopId, shopId), inArray(orders.seq, seqs)))
    .orderBy(desc(orders.seq))
    .limit(wanted);
  return [...named, ...others];
}

export async function countOpenOrders(db: Database, shopId: number): Promise<{ held: number; paid: number }> {
  const countOf = async (status: OrderStatus): Promise<number> => {
    const [row] = await db
      .select({ orders: count() })
      .from(orders, { forceIndex: "by_status" })
      .where(and(eq(orders.shopId, shopId), eq(orders.status, status)));
    return row?.orders ?? 0;
  };
  const [held, paid] = await Promise.all([countOf("held"), countOf("paid")]);
  return { held, paid };
}

/** Those of a product's SKUs that have units pending. */
export async function keysOfProduct(db: Database, shopId: number, productId: string): Promise<string[]> {
  const pending = await db
    .select({ key: skus.key })
    .from(skus)
    .where(and(eq(skus.shopId, shopId), eq(skus.productId, productId), lt(skus.available, skus.actual)));
  return pending.map(({ key }) => key);
}

function statusesOf(status: StatusFilter): OrderStatus[] {
  return status === "open" ? ["held", "paid"] : [status];
}

async function areFew(db: Database, condition: SQL | undefined): Promise<boolean> {
  const beyond = await db
    .select({ seq: orders.seq })
    .from(orders, { forceIndex: "by_status" })
    .where(condition)
    .limit(1)
    .offset(FEW_ORDERS);
  return beyond.length === 0;
}

async function waysToMatch(db: Database, shopId: number, text: string): Promise<(SQL | undefined)[]> {
  const byName = and(...text.split(/\s+/).map((word) => or(mentions(orders.id, word), mentions(orders.buyer, word))));
  return (await findSku(db, shopId, text)) ? [byName, hasLine(skuKey(text))] : [byName];
}

/** Ids are stored as bytes, which have no letter case to ignore. */
function mentions(column: AnyMySqlColumn, text: string): SQL {
  return contains(sql`CONVERT(${column} USING utf8mb4) COLLATE utf8mb4_general_ci`, text);
}

/** Searches the bytes of the lines' JSON, since parsing every order takes many times as long. */
function hasLine(key: string): SQL {
  return sql`INSTR(CAST(${orders.lines} AS BINARY), CAST(${`[${JSON.stringify(key)},`} AS BINARY)) > 0`;
}

/** Each `PackedLine` of an order, as a row. */
const LINES = sql`JSON_TABLE(${orders.lines}, '$[*]' COLUMNS (
  sku_key VARCHAR(1536) CHARACTER SET utf8mb4 PATH '$[0]',
  quantity BIGINT PATH '$[1]',
  shipped BIGINT PATH '$[2]',
  cancelled BIGINT PATH '$[4]'
))`;

/** An order can be open for its other lines alone. Only one that names any of the SKUs is parsed. */
function owes(keys: string[]): SQL {
  if (keys.length === 0) return sql`FALSE`;
  const unshipped = sql`SELECT SUM(line.quantity - line.shipped - line.cancelled) FROM ${LINES} AS line
    WHERE CAST(line.sku_key AS BINARY) IN ${keys}`;
  return sql`IF(${or(...keys.map(hasLine))}, (${unshipped}), 0) > 0`;
}
