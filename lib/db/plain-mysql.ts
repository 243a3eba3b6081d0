// The engine's own way into MySQL. Plain mysql2, since Drizzle spends ten times the CPU on a many-row statement.
import { createPool, escape as escapeValue, type Pool, type PoolConnection } from "mysql2/promise";

/** Longer than a lock wait, so that it only ever catches a server or a network that has gone silent. */
const QUERY_TIMEOUT_MS = 8_000;

/** Well within `max_allowed_packet`, which is checked at the start. */
const MAX_TRIP_CHARACTERS = 1_000_000;

const SESSION_SETTINGS = `
  SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED;
  SET SESSION sql_mode = 'STRICT_ALL_TABLES', innodb_lock_wait_timeout = 5, net_write_timeout = 3, net_read_timeout = 3
  /*!80000 , range_optimizer_max_mem_size = 0 */`;

export function openEnginePool(url: string, connectionLimit = 16): Pool {
  const pool = createPool({
    uri: url,
    supportBigNumbers: true,
    multipleStatements: true,
    rowsAsArray: true,
    connectionLimit,
    connectTimeout: 2_000,
    // Capturing a stack for every query costs more than a small query does.
    trace: false,
  });
  pool.pool.on("connection", (connection) => {
    connection.query(SESSION_SETTINGS, (error) => error && connection.destroy());
  });
  return pool;
}

/**
 * Sends statements in one round trip, unless they are too long for one packet. MySQL stops at the first that fails.
 * Gives each one's rows, as arrays.
 */
export async function run<Results extends unknown[] = unknown[]>(
  connection: PoolConnection,
  statements: string[],
): Promise<Results> {
  if (statements.length === 0) return [] as unknown[] as Results;
  let characters = 0;
  const cut = statements.findIndex(({ length }, index) => {
    characters += length;
    return index > 0 && characters > MAX_TRIP_CHARACTERS;
  });
  if (cut !== -1) {
    const first = await run(connection, statements.slice(0, cut));
    return first.concat(await run(connection, statements.slice(cut))) as Results;
  }
  const [results] = await connection.query({ sql: statements.join(";"), timeout: QUERY_TIMEOUT_MS });
  return (statements.length === 1 ? [results] : results) as Results;
}

/** A connection whose work failed may be inside a transaction or a reply, so it is never used again. */
export async function withConnection<Value>(
  pool: Pool,
  work: (connection: PoolConnection) => Promise<Value>,
): Promise<Value> {
  const connection = await pool.getConnection();
  try {
    const value = await work(connection);
    connection.release();
    return value;
  } catch (error) {
    connection.destroy();
    throw error;
  }
}

/** Ids of several shops, to be matched in one statement. */
export class IdsByShop {
  private readonly byShop = new Map<string, Set<string>>();

  add(shop: string, id: string): void {
    const ids = this.byShop.get(shop);
    if (ids) ids.add(id);
    else this.byShop.set(shop, new Set([id]));
  }

  get isEmpty(): boolean {
    return this.byShop.size === 0;
  }

  /** A condition on `shop_id` and the given column. */
  match(column: string): string {
    return [...this.byShop]
      .map(([shop, ids]) => `(shop_id = ${Number(shop)} AND ${column} IN (${escapeValue([...ids])}))`)
      .join(" OR ");
  }
}

/** Statements and the reading of their results, kept apart from the sending so that two can share a round trip. */
export interface Read<Value> {
  statements: string[];
  parse(results: unknown[]): Value;
}

export async function read<Value>(connection: PoolConnection, { statements, parse }: Read<Value>): Promise<Value> {
  return parse(await run(connection, statements));
}

export function both<First, Second>(first: Read<First>, second: Read<Second>): Read<[First, Second]> {
  return {
    statements: [...first.statements, ...second.statements],
    parse: (results) => [first.parse(results), second.parse(results.slice(first.statements.length))],
  };
}

/** Sends only the selects that have any ids to match. The others give no rows. */
export function selectByIds<Results extends unknown[][]>(
  selects: { [Index in keyof Results]: [ids: IdsByShop, column: string, sql: (condition: string) => string] },
): Read<Results> {
  const needed = selects.filter(([ids]) => !ids.isEmpty);
  return {
    statements: needed.map(([ids, column, sql]) => sql(ids.match(column))),
    parse: (results) => selects.map((select) => results[needed.indexOf(select)] ?? []) as Results,
  };
}

const CHECK_VIOLATED = 3819;
const BAD_VALUE = 1366;

/** MySQL objects to the data itself, so sending it again cannot help. */
export function isRejection(error: unknown): boolean {
  const { sqlState, errno } = error as { sqlState?: string; errno?: number };
  return /^(01|22|23|45)/.test(sqlState ?? "") || errno === CHECK_VIOLATED || errno === BAD_VALUE;
}
