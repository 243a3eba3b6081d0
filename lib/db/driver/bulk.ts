// For reading a whole shop. Drizzle handles each parameter and each field by itself, at several times mysql2's cost.
import { DrizzleQueryError, type Query, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/mysql2";
import type { Database, PooledDatabase } from "./database";

/** `values` must not be empty. */
export function inList(column: SQLWrapper, values: (string | number)[]): SQL {
  return sql`${column} IN (${sql.param(values)})`;
}

/** Each row as an array of the driver's own values: a Buffer for exact text, and 0 or 1 for a boolean. */
export async function plainRows<Row extends unknown[]>(db: Database, query: { toSQL(): Query }): Promise<Row[]> {
  const { sql: text, params } = query.toSQL();
  try {
    const [rows] = await db.$client.query({ sql: text, rowsAsArray: true }, params);
    return rows as unknown as Row[];
  } catch (error) {
    throw new DrizzleQueryError(text, [], error as Error);
  }
}

/** Every read of `snapshot` sees the same instant. Drizzle's own transaction would not serve `plainRows`. */
export async function onSnapshot<Value>(
  db: PooledDatabase,
  read: (snapshot: Database) => Promise<Value>,
): Promise<Value> {
  const connection = await db.$client.getConnection().catch((error: Error) => {
    throw new DrizzleQueryError("", [], error);
  });
  try {
    const snapshot = drizzle(connection) as unknown as Database;
    await snapshot.execute(sql`START TRANSACTION READ ONLY`);
    const value = await read(snapshot);
    await snapshot.execute(sql`COMMIT`);
    connection.release();
    return value;
  } catch (error) {
    connection.destroy();
    throw error;
  }
}
