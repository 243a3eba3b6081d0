import { inArray } from "drizzle-orm";
import { escapeId } from "mysql2";
import type { Connection } from "mysql2/promise";
import { takeNamedLock } from "../../db/driver/connect";
import { openDatabase, type PooledDatabase } from "../../db/driver/database";
import { createsTable, listTables, MIGRATIONS_TABLE, migrateDatabase, readMigrations } from "../../db/driver/migrate";
import { installation, liveness } from "../../db/schema/installation";
import { shardOwners } from "../../db/schema/shards";
import { setLive } from "../../services/live/liveness";
import { HOME, settingOf } from "../../stock/installation/shards";
import { randomId } from "../../util/ids";
import { createDatabase, KEEP_IDLE, withOwnConnection } from "../database";
import { MIGRATIONS_FOLDER } from "../paths";
import type { BackupSummary, Header } from "./format";
import { type Loaded, loadBackup } from "./load";
import { readHeader } from "./read";
import { UNFINISHED_TABLE } from "./unfinished";

const DRAFT = "stockade_restoring";
const REPLACED = "stockade_replaced";
/** MySQL may need a moment to notice that the last restore's process has died. */
const LOCK_WAIT_SECONDS = 3;
const NO_HOME = { claim: "", database: "", server: "", host: "", files: "" };

export interface RestoreSummary extends BackupSummary, Loaded {
  /** For each further database of the backup, the one that its shards are in now. */
  placed: Record<string, string>;
}

export interface RestoreOptions {
  /** Otherwise it tells the outside nothing until someone says so. */
  isLive?: boolean;
  /** URLs by name. Each gets the shards that the backup has from a database of its name, and home gets the rest. */
  furtherDatabases?: Record<string, string>;
  stop?: AbortSignal;
}

/** Loads a backup into databases that have no tables, or only those of an unfinished restore. A failure leaves none. */
export function restoreIntoEmpty(
  databaseUrl: string,
  file: string,
  options: RestoreOptions = {},
): Promise<RestoreSummary> {
  return withFurther(file, options, (further) => fill(databaseUrl, further, file, options));
}

/** Loads a backup beside the private database, then swaps the two at one stroke. The old one stays, as `REPLACED`. */
export async function restoreBySwap(
  databaseUrl: string,
  file: string,
  { isLive, ...options }: RestoreOptions = {},
): Promise<RestoreSummary> {
  const urlOf = (name: string): string => Object.assign(new URL(databaseUrl), { pathname: name }).href;
  return withOwnConnection(databaseUrl, async (connection) => {
    const recreate = async (name: string): Promise<void> => {
      await connection.query("DROP DATABASE IF EXISTS ??", [name]);
      await createDatabase(urlOf(name));
    };
    const summary = await withFurther(file, options, async (further) => {
      await recreate(DRAFT);
      const filled = await fill(urlOf(DRAFT), further, file, options);
      await recreate(REPLACED);
      const outgoing = (await listTables(connection)).map((table) => escapeId(table));
      const incoming = (await withOwnConnection(urlOf(DRAFT), listTables)).map((table) => escapeId(table));
      const moves = [
        ...outgoing.map((table) => `${table} TO ${REPLACED}.${table}`),
        ...incoming.map((table) => `${DRAFT}.${table} TO ${table}`),
      ];
      await connection.query(`RENAME TABLE ${moves.join(", ")}`);
      return filled;
    });
    await connection.query(`DROP DATABASE ${DRAFT}`);
    if (isLive) await makeLive(databaseUrl, true);
    return summary;
  });
}

/** They stay marked until home is in place. A server takes off a mark that a kill has left after that. */
async function withFurther(
  file: string,
  { furtherDatabases = {} }: RestoreOptions,
  restoreHome: (further: Record<string, string>) => Promise<RestoreSummary>,
): Promise<RestoreSummary> {
  const { shards = {} } = await readHeader(file);
  const further = Object.entries(furtherDatabases).filter(([name]) => Object.hasOwn(shards, name));
  const mark = ([next, ...rest]: typeof further): Promise<RestoreSummary> =>
    next ? whileMarked(...next, () => mark(rest)) : restoreHome(Object.fromEntries(further));
  return mark(further);
}

async function fill(
  homeUrl: string,
  further: Record<string, string>,
  file: string,
  { isLive, stop }: RestoreOptions,
): Promise<RestoreSummary> {
  const header = await readHeader(file);
  const urls = { [HOME]: homeUrl, ...further };
  return whileMarked(HOME, homeUrl, async () => {
    try {
      const loaded = await loadBackup(urls, file, stop);
      for (const url of Object.values(urls)) await migrateDatabase(url, MIGRATIONS_FOLDER);
      await markRestored(urls, header);
      if (isLive) await makeLive(homeUrl, false);
      const placed = Object.keys(header.shards ?? {}).map((name) => [name, Object.hasOwn(further, name) ? name : HOME]);
      return { takenAt: header.takenAt, ...loaded, placed: Object.fromEntries(placed) };
    } catch (error) {
      const { message, cause } = error as Error;
      throw new Error(`Nothing was restored from ${file}: ${cause instanceof Error ? cause.message : message}`);
    }
  });
}

/** Has an empty database to itself during `work`, and empties it again if that fails. */
function whileMarked<Value>(name: string, url: string, work: () => Promise<Value>): Promise<Value> {
  async function mark(connection: Connection): Promise<Value> {
    await connection.query(KEEP_IDLE);
    if (!(await takeNamedLock(connection, "restore", LOCK_WAIT_SECONDS))) {
      throw new Error("Another restore into this database is under way, or two settings name it.");
    }
    await dropUnfinished(connection);
    if ((await listTables(connection)).length > 0) {
      const otherwise =
        name === HOME
          ? ""
          : " Create a new one for it, which leaves the present one as it is. Or unset it, to restore its shards into home.";
      throw new Error(`Restore needs ${settingOf(name)} to name an empty database.${otherwise}`);
    }
    // Group replication wants a primary key in every table.
    await connection.query(`CREATE TABLE ${UNFINISHED_TABLE} (id int PRIMARY KEY)`);
    const value = await work().catch(async (error: unknown) => {
      // If MySQL is away the mark stays, and the next restore clears up.
      await dropUnfinished(connection).catch(() => {});
      throw error;
    });
    await connection.query(`DROP TABLE IF EXISTS ${UNFINISHED_TABLE}`);
    return value;
  }
  return withOwnConnection(url, mark, {}, name);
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

async function markRestored(urls: Record<string, string>, { takenAt, shards = {} }: Header): Promise<void> {
  const id = randomId();
  const further = Object.entries(shards).filter(([name]) => Object.hasOwn(urls, name));
  for (const [database, url] of Object.entries(urls)) {
    await withDatabase(url, async (db) => {
      await db.insert(installation).values({ singleton: 1, id, database });
      for (const [owner, owned] of further) {
        await db.update(shardOwners).set({ database: owner, epoch: 1 }).where(inArray(shardOwners.shard, owned));
      }
      if (database !== HOME) return;
      const takenAtMs = Date.parse(takenAt);
      await db.insert(liveness).values({ singleton: 1, isLive: false, origin: "restored", takenAtMs, ...NO_HOME });
    });
  }
}

function makeLive(databaseUrl: string, isMysqlPrivate: boolean): Promise<void> {
  return withDatabase(databaseUrl, (home) => setLive({ home, isMysqlPrivate }, { isLive: true }));
}

function withDatabase(databaseUrl: string, work: (db: PooledDatabase) => Promise<void>): Promise<void> {
  const db = openDatabase(databaseUrl);
  return work(db).finally(() => db.$client.end());
}
