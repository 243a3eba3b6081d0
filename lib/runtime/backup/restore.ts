import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { escapeId } from "mysql2";
import type { Connection } from "mysql2/promise";
import { listTables, migrateDatabase, readMigrations } from "../../db/migrate";
import { createDatabase, withConnection } from "../database";
import { MIGRATIONS_FOLDER } from "../paths";
import { type BackupSummary, type Cell, decodeCell, FORMAT, type Header, type TableStart } from "./format";

const DRAFT = "stockade_restoring";
const REPLACED = "stockade_replaced";

export interface RestoreSummary extends BackupSummary {
  /** Tables that shared the database and are not Stockade's. */
  skippedTables: string[];
}

/** Loads a backup into a database that has no tables. If that fails, it is left with none. */
export async function restoreIntoEmpty(databaseUrl: string, file: string, stop?: AbortSignal): Promise<RestoreSummary> {
  const { migration, takenAt } = await readHeader(file);
  if (await hasTables(databaseUrl)) throw new Error("Restore needs DATABASE_URL to name an empty database.");
  return withConnection(databaseUrl, async (connection) => {
    await connection.query("SET foreign_key_checks = 0, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'");
    try {
      // Later migrations run at the next start, as they would have on the original.
      await migrateDatabase(databaseUrl, MIGRATIONS_FOLDER, migration);
      return { takenAt, ...(await loadRows(connection, file, stop)) };
    } catch (error) {
      await connection.rollback();
      for (const table of await listTables(connection)) await connection.query("DROP TABLE ??", [table]);
      throw new Error(`Nothing was restored from ${file}: ${(error as Error).message}`);
    }
  });
}

/** Loads a backup beside the private database, then swaps the two at one stroke. The old one stays, as `REPLACED`. */
export async function restoreBySwap(databaseUrl: string, file: string, stop?: AbortSignal): Promise<RestoreSummary> {
  const urlOf = (name: string): string => Object.assign(new URL(databaseUrl), { pathname: name }).href;
  return withConnection(databaseUrl, async (connection) => {
    const recreate = async (name: string): Promise<void> => {
      await connection.query("DROP DATABASE IF EXISTS ??", [name]);
      await createDatabase(urlOf(name));
    };
    await recreate(DRAFT);
    const summary = await restoreIntoEmpty(urlOf(DRAFT), file, stop);
    await recreate(REPLACED);
    const outgoing = (await listTables(connection)).map((table) => escapeId(table));
    const incoming = (await withConnection(urlOf(DRAFT), listTables)).map((table) => escapeId(table));
    const moves = [
      ...outgoing.map((table) => `${table} TO ${REPLACED}.${table}`),
      ...incoming.map((table) => `${DRAFT}.${table} TO ${table}`),
    ];
    await connection.query(`RENAME TABLE ${moves.join(", ")}`);
    await connection.query(`DROP DATABASE ${DRAFT}`);
    return summary;
  });
}

export async function hasTables(databaseUrl: string): Promise<boolean> {
  return (await withConnection(databaseUrl, listTables)).length > 0;
}

export async function readHeader(file: string): Promise<Header> {
  let header: Header | undefined;
  try {
    for await ([header] of readLines<Header>(file)) if (header) break;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall)
      throw new Error(`${file} cannot be read (${(error as Error).message}).`);
  }
  if (header?.format !== FORMAT) throw new Error(`${file} is not a Stockade backup, or it is damaged.`);
  if (!readMigrations(MIGRATIONS_FOLDER).some(({ id }) => id === header.migration)) {
    throw new Error(`${file} was written by a newer Stockade, so this one cannot restore it.`);
  }
  return header;
}

/** In one transaction, so that not even a kill can leave part of a backup looking like the whole. */
async function loadRows(
  connection: Connection,
  file: string,
  stop?: AbortSignal,
): Promise<Omit<RestoreSummary, "takenAt">> {
  const known = await listTables(connection);
  const summary = { rows: 0, skippedTables: [] as string[] };
  let into: TableStart | undefined;
  let rows: unknown[][] = [];
  async function insert(): Promise<void> {
    if (into && rows.length > 0 && known.includes(into.table)) {
      await connection.query("INSERT INTO ?? (??) VALUES ?", [into.table, into.columns, rows]);
      summary.rows += rows.length;
    }
    rows = [];
  }

  await connection.beginTransaction();
  for await (const lines of readLines<Header | TableStart | Cell[]>(file)) {
    stop?.throwIfAborted();
    for (const line of lines) {
      if (Array.isArray(line)) rows.push(line.map(decodeCell));
      else if ("table" in line) {
        await insert();
        into = line;
        if (!known.includes(line.table)) summary.skippedTables.push(line.table);
      }
    }
    await insert();
  }
  await connection.commit();
  return summary;
}

/** Gives the lines in batches, each about the size of a good INSERT. */
async function* readLines<Line>(file: string): AsyncGenerator<Line[]> {
  // An error in either stream ends the loop below.
  const text = pipeline(createReadStream(file), createGunzip({ chunkSize: 256 * 1024 }), () => {}).setEncoding("utf8");
  let rest = "";
  for await (const chunk of text) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}
