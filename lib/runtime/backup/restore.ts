import { escapeId } from "mysql2";
import type { Connection } from "mysql2/promise";
import { takeNamedLock } from "../../db/driver/connect";
import { type Database, openDatabase } from "../../db/driver/database";
import { createsTable, listTables, MIGRATIONS_TABLE, migrateDatabase, readMigrations } from "../../db/driver/migrate";
import { installation, liveness } from "../../db/schema/installation";
import { setLive } from "../../services/live/liveness";
import { randomId } from "../../util/ids";
import { createDatabase, withOwnConnection } from "../database";
import { MIGRATIONS_FOLDER } from "../paths";
import type { BackupSummary } from "./format";
import { type Loaded, loadBackup } from "./load";
import { readHeader } from "./read";
import { UNFINISHED_TABLE } from "./unfinished";

const DRAFT = "stockade_restoring";
const REPLACED = "stockade_replaced";
/** MySQL may need a moment to notice that the last restore's process has died. */
const LOCK_WAIT_SECONDS = 3;
/** A restore of some hours leaves the connection that holds its lock idle. */
const KEEP_IDLE = "SET wait_timeout = 2000000";
const NO_HOME = { claim: "", database: "", server: "", host: "", files: "" };

export type RestoreSummary = BackupSummary & Loaded;

export interface RestoreOptions {
  /** Otherwise it tells the outside nothing until someone says so. */
  isLive?: boolean;
  stop?: AbortSignal;
}

/** Loads a backup into a database that has no tables, or only those of an unfinished restore. A failure leaves none. */
export async function restoreIntoEmpty(
  databaseUrl: string,
  file: string,
  { isLive, stop }: RestoreOptions = {},
): Promise<RestoreSummary> {
  const { takenAt } = await readHeader(file);
  return withOwnConnection(databaseUrl, async (connection) => {
    await connection.query(KEEP_IDLE);
    if (!(await takeNamedLock(connection, "restore", LOCK_WAIT_SECONDS))) {
      throw new Error("Another restore into this database is under way.");
    }
    await dropUnfinished(connection);
    if ((await listTables(connection)).length > 0) {
      throw new Error("Restore needs DATABASE_URL to name an empty database.");
    }
    // Group replication wants a primary key in every table.
    await connection.query(`CREATE TABLE ${UNFINISHED_TABLE} (id int PRIMARY KEY)`);
    try {
      const loaded = await loadBackup(databaseUrl, file, stop);
      await migrateDatabase(databaseUrl, MIGRATIONS_FOLDER);
      await markRestored(databaseUrl, takenAt);
      if (isLive) await makeLive(databaseUrl, false);
      await connection.query(`DROP TABLE ${UNFINISHED_TABLE}`);
      return { takenAt, ...loaded };
    } catch (error) {
      // If MySQL is away the mark stays, and the next restore clears up.
      await dropUnfinished(connection).catch(() => {});
      const { message, cause } = error as Error;
      throw new Error(`Nothing was restored from ${file}: ${cause instanceof Error ? cause.message : message}`);
    }
  });
}

/** Loads a backup beside the private database, then swaps the two at one stroke. The old one stays, as `REPLACED`. */
export async function restoreBySwap(
  databaseUrl: string,
  file: string,
  { isLive, stop }: RestoreOptions = {},
): Promise<RestoreSummary> {
  const urlOf = (name: string): string => Object.assign(new URL(databaseUrl), { pathname: name }).href;
  return withOwnConnection(databaseUrl, async (connection) => {
    const recreate = async (name: string): Promise<void> => {
      await connection.query("DROP DATABASE IF EXISTS ??", [name]);
      await createDatabase(urlOf(name));
    };
    await recreate(DRAFT);
    const summary = await restoreIntoEmpty(urlOf(DRAFT), file, { stop });
    await recreate(REPLACED);
    const outgoing = (await listTables(connection)).map((table) => escapeId(table));
    const incoming = (await withOwnConnection(urlOf(DRAFT), listTables)).map((table) => escapeId(table));
    const moves = [
      ...outgoing.map((table) => `${table} TO ${REPLACED}.${table}`),
      ...incoming.map((table) => `${DRAFT}.${table} TO ${table}`),
    ];
    await connection.query(`RENAME TABLE ${moves.join(", ")}`);
    await connection.query(`DROP DATABASE ${DRAFT}`);
    if (isLive) await makeLive(databaseUrl, true);
    return summary;
  });
}

export async function hasTables(databaseUrl: string): Promise<boolean> {
  return (await withOwnConnection(databaseUrl, listTables)).length > 0;
}

/** Leaves alone any table that someone else has made since. */
async function dropUnfinished(connection: Connection): Promise<void> {
  const tables = await listTables(connection);
  if (!tables.includes(UNFINISHED_TABLE)) return;
  const migrations = readMigrations(MIGRATIONS_FOLDER);
  const own = tables.filter((table) => createsTable(migrations, table));
  await connection.query("SET foreign_key_checks = 0");
  for (const table of [...own, MIGRATIONS_TABLE, UNFINISHED_TABLE]) {
    await connection.query("DROP TABLE IF EXISTS ??", [table]);
  }
}

function markRestored(databaseUrl: string, takenAt: string): Promise<void> {
  return withDatabase(databaseUrl, async (db) => {
    await db.insert(installation).values({ singleton: 1, id: randomId() });
    const takenAtMs = Date.parse(takenAt);
    await db.insert(liveness).values({ singleton: 1, isLive: false, origin: "restored", takenAtMs, ...NO_HOME });
  });
}

function makeLive(databaseUrl: string, isMysqlPrivate: boolean): Promise<void> {
  return withDatabase(databaseUrl, (db) => setLive({ db, isMysqlPrivate }, { isLive: true }));
}

function withDatabase(databaseUrl: string, work: (db: Database) => Promise<void>): Promise<void> {
  const db = openDatabase(databaseUrl);
  return work(db).finally(() => db.$client.end());
}
