import { drizzle, type MySql2Database } from "drizzle-orm/mysql2";
import { createPool, type Pool } from "mysql2/promise";

export type Database = MySql2Database & { $client: Pool };

/** The pool for everything but the engine, which keeps its own so that a slow page cannot hold up an order. */
export function openDatabase(url: string): Database {
  const pool = createPool({
    uri: url,
    supportBigNumbers: true,
    timezone: "Z",
    connectionLimit: 10,
    queueLimit: 2_000,
    connectTimeout: 3_000,
  });
  return drizzle(pool);
}
