// The engine's own way into MySQL. Plain mysql2, since Drizzle spends ten times the CPU on a many-row statement.
import type { Connection as CallbackConnection } from "mysql2";
import { escape as escapeValue, type Pool, type PoolConnection } from "mysql2/promise";
import { openPool } from "./connect";

/** Longer than a lock wait, so that it only ever catches a server or a network that has gone silent. */
const QUERY_TIMEOUT_MS = 8_000;

/** Well within `max_allowed_packet`, which is checked at the start. */
const MAX_TRIP_CHARACTERS = 1_000_000;

const SLICE_ROWS = 5_000;
/** Node would otherwise handle megabytes of rows before it looked at another request. */
const [ROWS_AT_ONCE, MS_AT_ONCE] = [250, 4];

const SESSION_SETTINGS = `
  SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED;
  SET SESSION innodb_lock_wait_timeout = 5, net_write_timeout = 3, net_read_timeout = 3
  /*!80000 , range_optimizer_max_mem_size = 0 */`;

export type Connections = Pick<Pool, "getConnection">;

export function openEnginePool(url: string, connectionLimit = 16): Pool {
  const options = {
    multipleStatements: true,
    rowsAsArray: true,
    connectionLimit,
    connectTimeout: 2_000,
    // Capturing a stack for every query costs more than a small query does.
    trace: false,
  };
  return openPool(url, options, SESSION_SETTINGS);
}

/** Among statements: those after it take long to make, so other work goes first. */
export const END_OF_TRIP = "";

/**
 * Sends statements in one round trip, unless they are too long for one packet. Those of a generator are then made a
 * trip at a time, with other work in between. MySQL stops at the first that fails. Gives each one's rows, as arrays.
 */
export async function run<Results extends unknown[] = unknown[]>(
  connection: PoolConnection,
  statements: Iterable<string>,
): Promise<Results> {
  let results: unknown[] = [];
  for (const trip of inTrips(statements)) {
    const [rows] = await connection.query({ sql: trip.join(";"), timeout: QUERY_TIMEOUT_MS });
    results = results.concat(trip.length === 1 ? [rows] : rows);
  }
  return results as Results;
}

function* inTrips(statements: Iterable<string>): Generator<string[]> {
  let [trip, characters] = [[] as string[], 0];
  for (const statement of statements) {
    if (trip.length > 0 && (statement === END_OF_TRIP || characters + statement.length > MAX_TRIP_CHARACTERS)) {
      yield trip;
      [trip, characters] = [[], 0];
    }
    if (statement !== END_OF_TRIP) trip.push(statement);
    characters += statement.length;
  }
  if (trip.length > 0) yield trip;
}

/** A connection whose work failed may be inside a transaction or a reply, so it is never used again. */
export async function withConnection<Value>(
  pool: Connections,
  work: (connection: PoolConnection) => Promise<Value>,
): Promise<Value> {
  const connection = await pool.getConnection();
  try {
    const value = await work(connection);
    connection.release();
    return value;
  } catch (error) {
    connection.destroy();
    const obstacle = obstacleOf(error);
    if (obstacle) lastObstacles.set(pool, { obstacle, error, atMs: performance.now() });
    throw error;
  }
}

/** Awaited between slices of long work, to let other work go first. It rejects to stop the work. */
export type Pause = () => Promise<void>;

const pauses = new WeakMap<PoolConnection, Pause | undefined>();

/** As `withConnection`, but each `eachRow` pauses first, and makes way for requests as it goes. Not for work that holds a lock. */
export function withPacedConnection<Value>(
  pool: Connections,
  pause: Pause | undefined,
  work: (connection: PoolConnection) => Promise<Value>,
): Promise<Value> {
  return withConnection(pool, (connection) => {
    pauses.set(connection, pause);
    return work(connection).finally(() => pauses.delete(connection));
  });
}

/** Ids of several shops, to be matched in one statement. */
export class IdsByShop {
  private readonly byShop = new Map<string, Set<string>>();

  static of(shopId: number, ids: Iterable<string>): IdsByShop {
    const all = new IdsByShop();
    for (const id of ids) all.add(`${shopId}`, id);
    return all;
  }

  add(shop: string, id: string): void {
    const ids = this.byShop.get(shop);
    if (ids) ids.add(id);
    else this.byShop.set(shop, new Set([id]));
  }

  *[Symbol.iterator](): Iterator<[shop: string, id: string]> {
    for (const [shop, ids] of this.byShop) for (const id of ids) yield [shop, id];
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
  /** What only those results can name. It takes another round trip, unless it has no statements. */
  next?(): Read<unknown>;
}

export async function read<Value>(
  connection: PoolConnection,
  { statements, parse, next }: Read<Value>,
): Promise<Value> {
  const value = parse(await run(connection, statements));
  if (next) await read(connection, next());
  return value;
}

export function both<First, Second>(first: Read<First>, second: Read<Second>): Read<[First, Second]> {
  return {
    statements: [...first.statements, ...second.statements],
    parse: (results) => [first.parse(results), second.parse(results.slice(first.statements.length))],
    next:
      first.next && second.next
        ? () => all([first, second].flatMap((each) => each.next?.() ?? []))
        : (first.next ?? second.next),
  };
}

/** Fails at once where a row that it would lock is locked already. */
export function withoutWaiting<Value>({ statements, ...rest }: Read<Value>): Read<Value> {
  return { statements: statements.map((sql) => (sql.endsWith(" FOR UPDATE") ? `${sql} NOWAIT` : sql)), ...rest };
}

export function all(reads: Read<unknown>[]): Read<unknown> {
  return reads.reduce(both, NOTHING_TO_READ);
}

export const NOTHING_TO_READ: Read<void> = { statements: [], parse: () => {} };

export function readRows(select: string): Read<unknown[][]> {
  return { statements: [select], parse: ([rows]) => rows as unknown[][] };
}

/** Calls `visit` with each row that the ids match. Sends nothing where there are none. */
export function readByIds(
  ids: IdsByShop,
  column: string,
  select: (condition: string) => string,
  visit: (row: unknown[]) => void,
): Read<void> {
  if (ids.isEmpty) return NOTHING_TO_READ;
  return { statements: [select(ids.match(column))], parse: ([rows]) => (rows as unknown[][]).forEach(visit) };
}

/** Calls `visit` with each row as it arrives, so that memory does not depend on how many there are, or how long. */
export async function eachRow(connection: PoolConnection, sql: string, visit: (row: unknown[]) => void): Promise<void> {
  const pause = pauses.get(connection);
  await pause?.();
  // Only the connection beneath mysql2's promises hands over single rows, and it does not tell a query when it is lost.
  const inner = connection.connection as unknown as CallbackConnection;
  return new Promise<void>((resolve, reject) => {
    inner.once("error", reject);
    const query = inner.query({ sql, timeout: QUERY_TIMEOUT_MS });
    query.on("error", reject).on("end", () => {
      inner.off("error", reject);
      resolve();
    });
    let [count, sinceMs] = [0, performance.now()];
    query.on("result", (row) => {
      if (pause && (++count % ROWS_AT_ONCE === 0 || performance.now() - sinceMs > MS_AT_ONCE)) {
        inner.pause();
        setImmediate(() => {
          sinceMs = performance.now();
          inner.resume();
        });
      }
      try {
        visit(row as unknown as unknown[]);
      } catch (error) {
        reject(error);
      }
    });
  });
}

/** The same for a shop's rows in order of `seq`, which is selected first. It goes in slices, so that none runs long. */
export async function eachRowBySeq(
  connection: PoolConnection,
  { table, shopId, columns }: { table: string; shopId: number; columns: string },
  visit: (row: unknown[]) => void,
): Promise<void> {
  for (let afterSeq = 0, count = SLICE_ROWS; count === SLICE_ROWS; ) {
    count = 0;
    const select = `SELECT seq, ${columns} FROM ${table} FORCE INDEX (PRIMARY)
      WHERE shop_id = ${shopId} AND seq > ${afterSeq} ORDER BY seq LIMIT ${SLICE_ROWS}`;
    await eachRow(connection, select, (row) => {
      afterSeq = row[0] as number;
      count += 1;
      visit(row);
    });
  }
}

/**
 * Fails unless the condition holds, which stops the statements after it. With it a whole transaction takes one round trip, so
 * that no row stays locked while a reply travels.
 */
export function refuseUnless(condition: string): string {
  return `SELECT (SELECT 1 UNION ALL SELECT 1 FROM DUAL WHERE NOT (${condition}))`;
}

export function wasRefusedUnless(error: unknown): boolean {
  return (error as { errno?: number }).errno === SUBQUERY_HAS_MANY_ROWS;
}

const SUBQUERY_HAS_MANY_ROWS = 1242;
const CHECK_VIOLATED = 3819;
const BAD_VALUE = 1366;

/** MySQL objects to the data itself, so sending it again cannot help. */
export function isRejection(error: unknown): boolean {
  const { sqlState, errno } = error as { sqlState?: string; errno?: number };
  return /^(01|22|23|45)/.test(sqlState ?? "") || errno === CHECK_VIOLATED || errno === BAD_VALUE;
}

/** What keeps a MySQL that answers from taking writes, until someone sees to it. */
export type Obstacle = "read_only" | "full" | "forbidden";

const OBSTACLES: Record<Obstacle, number[]> = {
  // By `read_only`, by `transaction_read_only`, by `innodb_read_only`.
  read_only: [1290, 1792, 1036, 1836, 1874],
  // The disk, a table.
  full: [1021, 1114],
  // To the database, to sign in, to a table, to a column.
  forbidden: [1044, 1045, 1142, 1143],
};
/** Longer than the pause before a failed flush is tried again. */
const OBSTACLE_KEPT_MS = 3_000;

const lastObstacles = new WeakMap<Connections, { obstacle: Obstacle; error: unknown; atMs: number }>();

export function obstacleOf(error: unknown): Obstacle | undefined {
  const { errno = 0, message = "" } = (error ?? {}) as { errno?: number; message?: string };
  // A failed write to any file has a general number, and the system's own words in its text.
  if (errno > 0 && !isRejection(error) && message.includes("No space left on device")) return "full";
  return (Object.keys(OBSTACLES) as Obstacle[]).find((obstacle) => OBSTACLES[obstacle].includes(errno));
}

/** What work on this pool has just run into. */
export function recentObstacle(pool: Connections): { obstacle: Obstacle; error: unknown } | undefined {
  const last = lastObstacles.get(pool);
  return last && performance.now() - last.atMs < OBSTACLE_KEPT_MS ? last : undefined;
}
