import { drizzle, type MySql2Database } from "drizzle-orm/mysql2";
import { connect, takeNamedLock } from "../db/driver/connect";

/** MySQL drops a holder that has been silent for this long, as one on a machine that lost power is. */
const SILENCE_SECONDS = 30;

export interface Lock {
  /** The connection that holds the lock. What succeeds on it was therefore done under the lock. */
  db: MySql2Database;
  release(): void;
}

/** The installation's one simulation. A MySQL lock lasts as long as its connection, so it dies with its process. */
export async function takeLock(databaseUrl: string, waitSeconds: number): Promise<Lock | undefined> {
  const connection = await connect(databaseUrl, { supportBigNumbers: true, connectTimeout: 3_000 });
  try {
    await connection.query(`SET SESSION wait_timeout = ${SILENCE_SECONDS}`);
    if (await takeNamedLock(connection, "simulate", waitSeconds)) {
      return { db: drizzle(connection), release: () => connection.destroy() };
    }
  } catch (error) {
    connection.destroy();
    throw error;
  }
  connection.destroy();
  return undefined;
}
