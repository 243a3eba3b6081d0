// Every connection to MySQL starts here, so that none depends on how the server is set up.
import { hash } from "node:crypto";
import type { Socket } from "node:net";
import {
  type Connection,
  type ConnectionOptions,
  createConnection,
  createPool,
  type Pool,
  type PoolOptions,
  type QueryError,
  type RowDataPacket,
} from "mysql2/promise";

// Without TLS, MySQL 8's first sign-in after each of its starts encrypts the password with a key that it sends.
const SIGN_IN = { allowPublicKeyRetrieval: true };

const SESSION_SETTINGS = [
  "SET NAMES utf8mb4 COLLATE utf8mb4_unicode_ci",
  "autocommit = 1",
  // Or a COMMIT would open the next transaction, or hang up.
  "completion_type = 'NO_CHAIN'",
  // Under NO_BACKSLASH_ESCAPES, a quote that mysql2 has escaped would end its string.
  "sql_mode = 'STRICT_ALL_TABLES'",
  // A lower one cuts results short without a word.
  "sql_select_limit = 18446744073709551615",
  "sql_big_selects = 1",
  "sql_safe_updates = 0",
  "sql_auto_is_null = 0",
  "foreign_key_checks = 1",
  "unique_checks = 1",
  "time_zone = '+00:00'",
].join(", ");
const ISOLATION = "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ";
/**
 * MariaDB 11.6.2 and later would fail a transaction that locks a row which has changed since its snapshot, where ours
 * count on getting the row as it is now. Sent alone, and to every server: no one version number says which have it.
 */
const LOCK_LATEST_ROWS = "SET SESSION innodb_snapshot_isolation = OFF";

function isHarmless(statement: string, { code }: QueryError): boolean {
  return statement === LOCK_LATEST_ROWS && code === "ER_UNKNOWN_SYSTEM_VARIABLE";
}

export async function connect(url: string, options: ConnectionOptions): Promise<Connection> {
  const connection = await createConnection({ uri: url, ...SIGN_IN, ...options });
  // A broken connection is reported by the next query.
  connection.on("error", () => {});
  try {
    for (const statement of [SESSION_SETTINGS, LOCK_LATEST_ROWS, ISOLATION]) {
      await connection.query(statement).catch((error: QueryError) => {
        if (!isHarmless(statement, error)) throw error;
      });
    }
    return connection;
  } catch (error) {
    connection.destroy();
    throw error;
  }
}

/** `settings` choose the isolation level, and whatever else this pool's connections need. */
export function openPool(url: string, options: PoolOptions, settings = ISOLATION): Pool {
  const pool = createPool({ uri: url, supportBigNumbers: true, ...SIGN_IN, ...options });
  pool.pool.on("connection", (connection) => {
    for (const statement of [SESSION_SETTINGS, LOCK_LATEST_ROWS, settings]) {
      connection.query(statement, (error) => {
        // Through the socket, so that the query which waits behind these fails with the reason.
        if (error && !isHarmless(statement, error)) socketOf(connection).destroy(error);
      });
    }
  });
  return pool;
}

/** The start of a sentence, without the URL's password. */
export function cannotUse(url: string, { message, code }: NodeJS.ErrnoException): string {
  const { host, searchParams } = new URL(url);
  return `MySQL at ${searchParams.get("socketPath") ?? host} cannot be used (${message || code})`;
}

export function socketOf(connection: object): Socket {
  return (connection as { stream: Socket }).stream;
}

/** Takes a lock that is this database's own and lasts as long as the connection. False if the wait runs out. */
export async function takeNamedLock(connection: Connection, purpose: string, waitSeconds: number): Promise<boolean> {
  const name = lockName(purpose, connection.config.database ?? "");
  const [[lock]] = await connection.query<RowDataPacket[]>("SELECT GET_LOCK(?, ?) AS taken", [name, waitSeconds]);
  return lock?.taken === 1;
}

/** Hashed to fit in 64 characters, and here because MySQL 9.6 has no SHA1(). */
export function lockName(purpose: string, database: string): string {
  return `stockade.${purpose}.${hash("sha1", database)}`;
}
