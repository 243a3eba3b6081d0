import { sql } from "drizzle-orm";
import { drizzle, type MySql2Database } from "drizzle-orm/mysql2";
import type { Pool } from "mysql2/promise";
import { openPool, socketOf } from "./connect";

export type Database = MySql2Database & { $client: Pick<Pool, "query"> };
export type PooledDatabase = MySql2Database & { $client: Pool };

/** The pool for everything but the engine, which keeps its own so that a slow page cannot hold up an order. */
export function openDatabase(url: string, maxSilenceMs = 30_000): PooledDatabase {
  const pool = openPool(url, {
    timezone: "Z",
    connectionLimit: 10,
    queueLimit: 2_000,
    connectTimeout: 3_000,
  });
  pool.pool.on("connection", (connection) => {
    // A host that vanishes closes nothing, and TCP would keep the whole pool waiting for a quarter of an hour.
    const socket = socketOf(connection);
    socket.setTimeout(maxSilenceMs, () => socket.destroy());
  });
  return drizzle(pool);
}

/** For a statement of hundreds of parts, which mysql2's `format` builds far faster than Drizzle does. */
export async function selectRaw<Row>(db: MySql2Database, statement: string): Promise<Row[]> {
  const [rows] = await db.execute(sql.raw(statement));
  return rows as unknown as Row[];
}
