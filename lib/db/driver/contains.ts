import { type SQL, sql } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";

/** A search in which `%` and `_` are ordinary characters. */
export function contains(column: AnyMySqlColumn | SQL, text: string): SQL {
  return sql`${column} LIKE ${`%${text.replace(/[%_!]/g, "!$&")}%`} ESCAPE '!'`;
}
