// The SQL that a move needs of a table, made from its schema, so that a new column moves by itself.
import { getTableConfig, type MySqlColumn, type MySqlTable } from "drizzle-orm/mysql-core";
import { escapeId, escape as escapeValue } from "mysql2/promise";
import { BULKY_TABLES, SHARD_TABLES, type ShardTable } from "../../db/placement/tables";

/** As the driver gives it. */
export type Cell = string | number | Buffer | null;

export interface Shape extends Omit<ShardTable, "table"> {
  name: string;
  columns: string[];
  key: string[];
  /** The index that has `notedBy`. */
  notedIndex: string;
  /**
   * Of one row. CRC32 is the one quick hash that every release of MySQL and MariaDB has. It is linear, so the same edit
   * of two rows would often leave their sum as it was. Taking it again, of the first one's digits, ends that.
   */
  checksum: string;
  bytes: string;
  isBulky: boolean;
}

export const SHAPES = SHARD_TABLES.map(shapeOf);

function shapeOf({ table, ...traits }: ShardTable): Shape {
  const { name, columns, primaryKeys, uniqueConstraints } = getTableConfig(table);
  const namesOf = (some: MySqlColumn[]): string[] => some.map((column) => escapeId(column.name));
  const texts = namesOf(columns.filter((column) => /binary|char|text|blob/.test(column.getSQLType())));
  const parts = namesOf(columns).map((column) => `IFNULL(${texts.includes(column) ? `CRC32(${column})` : column}, '')`);
  const noted = uniqueConstraints.find((each) => `${each.columns.map(({ name }) => name)}` === `${traits.notedBy}`);
  return {
    ...traits,
    name,
    columns: namesOf(columns),
    key: namesOf(primaryKeys[0]?.columns ?? columns.filter(({ primary }) => primary)),
    notedIndex: noted?.name ?? "PRIMARY",
    checksum: `CRC32(CRC32(CONCAT_WS(',', ${parts})))`,
    bytes: ["0", ...texts.map((column) => `IFNULL(LENGTH(${column}), 0)`)].join(" + "),
    isBulky: (BULKY_TABLES as MySqlTable[]).includes(table),
  };
}

/** A condition for the rows of a shard that has these shops. */
export function ofShard({ columns }: Shape, shard: number, shopIds: Iterable<number>): string {
  return columns.includes("`shard`") ? `shard = ${shard}` : `shop_id IN (${[...shopIds].join() || "NULL"})`;
}

/** Spelt out, since MySQL uses no index to compare one list with another. */
export function beyondKey([column, ...later]: string[], [value, ...rest]: Cell[], sign: ">" | "<="): string {
  const literal = escapeValue(value);
  if (later.length === 0) return `${column} ${sign} ${literal}`;
  return `(${column} ${sign[0]} ${literal} OR ${column} = ${literal} AND ${beyondKey(later, rest, sign)})`;
}

export function amongRows(columns: string[], rows: Cell[][]): string {
  const equals = (row: Cell[]): string =>
    columns.map((column, index) => `${column} = ${escapeValue(row[index])}`).join(" AND ");
  return `(${rows.map(equals).join(" OR ")})`;
}
