// What an order must say to be listed, as conditions on its own row.
import { and, or, type SQL, sql } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import { contains } from "../../driver/contains";
import { orders } from "../../schema/orders";

/** Each word is part of its id, buyer, channel, note or one of its tracking numbers. */
export function mentionsAll(text: string): SQL | undefined {
  const columns = [orders.id, orders.buyer, orders.channel, orders.note];
  return and(...text.split(/\s+/).map((word) => or(...columns.map((each) => mentions(each, word)), isTracked(word))));
}

/** Ids are stored as bytes, which have no letter case to ignore. */
function mentions(column: AnyMySqlColumn | SQL, text: string): SQL {
  return contains(sql`CONVERT(${column} USING utf8mb4) COLLATE utf8mb4_general_ci`, text);
}

const SHIPMENTS = sql`JSON_TABLE(${orders.shipments}, '$[*]' COLUMNS (
  tracking VARCHAR(255) CHARACTER SET utf8mb4 PATH '$.tracking'
))`;

/** Only shipments whose JSON has the word somewhere are parsed. */
function isTracked(word: string): SQL {
  const parcels = sql`SELECT COUNT(*) FROM ${SHIPMENTS} AS shipment WHERE ${mentions(sql`shipment.tracking`, word)}`;
  return sql`IF(${mentions(orders.shipments, JSON.stringify(word).slice(1, -1))}, (${parcels}), 0) > 0`;
}

/** Searches the bytes of the lines' JSON, since parsing every order takes many times as long. */
function linesHave(json: string): SQL {
  return sql`INSTR(CAST(${orders.lines} AS BINARY), CAST(${json} AS BINARY)) > 0`;
}

export function hasLine(key: string): SQL {
  return linesHave(`[${JSON.stringify(key)},`);
}

/** Whether or not the order named the sale. */
export function countsInSale(saleId: string): SQL {
  const id = JSON.stringify(saleId);
  return sql`(${linesHave(`,${id}]`)} OR ${linesHave(`,${id},{`)})`;
}

/** Some line waits for units. Only an open order's can. */
export const WAITS = sql`IF(${linesHave('{"waiting":')}, ${orders.lines} REGEXP '"waiting":[1-9]', FALSE)`;

/** Each `PackedLine` of an order, as a row. */
const LINES = sql`JSON_TABLE(${orders.lines}, '$[*]' COLUMNS (
  sku_key VARCHAR(1536) CHARACTER SET utf8mb4 PATH '$[0]',
  quantity BIGINT PATH '$[1]',
  shipped BIGINT PATH '$[2]',
  cancelled BIGINT PATH '$[4]',
  waiting BIGINT PATH '$[6].waiting'
))`;

/** With more, parsing an order takes less time than searching its bytes for each. */
export const MAX_KEYS_SEARCHED = 12;

function someUnits(units: SQL, keys: string[]): SQL {
  return sql`(SELECT SUM(${units}) FROM ${LINES} AS line WHERE CAST(line.sku_key AS BINARY) IN ${keys}) > 0`;
}

export function hasAnyLine(keys: string[]): SQL {
  if (keys.length > MAX_KEYS_SEARCHED) return someUnits(sql`line.quantity`, keys);
  return or(...keys.map(hasLine)) ?? sql`FALSE`;
}

/** An order can be open for its other lines alone. Of a few SKUs, only one that names any is parsed. */
export function owes(keys: string[], waitingToo = false): SQL {
  if (keys.length === 0) return sql`FALSE`;
  const unshipped = sql`line.quantity - line.shipped - line.cancelled`;
  const isOwed = someUnits(waitingToo ? unshipped : sql`${unshipped} - COALESCE(line.waiting, 0)`, keys);
  return keys.length > MAX_KEYS_SEARCHED ? isOwed : sql`IF(${hasAnyLine(keys)}, ${isOwed}, FALSE)`;
}
