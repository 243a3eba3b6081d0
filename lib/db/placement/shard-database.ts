import { drizzle } from "drizzle-orm/mysql2";
import type { Pool, QueryOptions } from "mysql2/promise";
import type { Database } from "../driver/database";
import { withConnection } from "../driver/plain-mysql";
import { requireOwner } from "./owners";
import type { Site } from "./site";

type OnOwner = <Value>(work: (site: Site) => Promise<Value>) => Promise<Value>;

const READS = /^[\s(]*(select|with)\b/i;

/** Sends each statement to the shard's owner of the moment, and each write under the lock that a hand-over needs. */
export function openShardDatabase(shard: number, read: OnOwner, write: OnOwner): Database {
  function query(options: QueryOptions, values?: unknown[]): Promise<unknown> {
    if (READS.test(options.sql)) return read(({ db }) => db.$client.query(options, values));
    return write(({ db, name }) =>
      withConnection(db.$client, async (connection) => {
        await connection.beginTransaction();
        await requireOwner(drizzle(connection), name, shard);
        const result = await connection.query(options, values);
        await connection.commit();
        return result;
      }),
    );
  }
  const database: Database = drizzle({ client: { query } as unknown as Pool });
  database.transaction = (work, config) =>
    write(({ db, name }) => db.transaction((tx) => requireOwner(tx, name, shard).then(() => work(tx)), config));
  return database;
}
