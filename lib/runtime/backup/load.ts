import type { Connection } from "mysql2/promise";
import { listTables, MIGRATIONS_TABLE, migrateDatabase } from "../../db/driver/migrate";
import { HOME } from "../../stock/installation/shards";
import { KEEP_IDLE, openOwnConnection } from "../database";
import { MIGRATIONS_FOLDER } from "../paths";
import { type Cell, decodeCell, type Header, type TableStart } from "./format";
import { readHeader, readLines } from "./read";

/** Earlier releases know no other mark of an unfinished restore than a migration that they have not heard of. */
const UNKNOWN_MIGRATION = 0;

export interface Loaded {
  rows: number;
  /** Tables that shared the database and are not Stockade's. */
  skippedTables: string[];
}

/**
 * Makes the tables and rows that the release which wrote the backup had. `urls` are by name, and the rows of a database
 * that is not among them go to home.
 */
export async function loadBackup(urls: Record<string, string>, file: string, stop?: AbortSignal): Promise<Loaded> {
  const { migration } = await readHeader(file);
  const connections = new Map<string, Connection>();
  try {
    for (const [name, url] of Object.entries(urls)) {
      await migrateDatabase(url, MIGRATIONS_FOLDER, migration);
      const connection = await openOwnConnection(url, {}, name);
      connections.set(name, connection);
      await connection.query(KEEP_IDLE);
      await connection.query("SET foreign_key_checks = 0, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'");
      await connection.query(`INSERT INTO ${MIGRATIONS_TABLE} VALUES (?, 0)`, [UNKNOWN_MIGRATION]);
    }
    const loaded = await loadRows(
      (name = HOME) => (connections.get(name) ?? connections.get(HOME)) as Connection,
      file,
      stop,
    );
    for (const connection of connections.values()) {
      await connection.query(`DELETE FROM ${MIGRATIONS_TABLE} WHERE id = ?`, [UNKNOWN_MIGRATION]);
      await connection.end();
    }
    return loaded;
  } finally {
    for (const connection of connections.values()) connection.destroy();
  }
}

/** Each batch commits by itself, since group replication refuses a large transaction. */
async function loadRows(
  connectionTo: (name?: string) => Connection,
  file: string,
  stop?: AbortSignal,
): Promise<Loaded> {
  const known = await listTables(connectionTo());
  const summary = { rows: 0, skippedTables: [] as string[] };
  let into: TableStart | undefined;
  let rows: unknown[][] = [];
  async function insert(): Promise<void> {
    if (into && rows.length > 0 && known.includes(into.table)) {
      await connectionTo(into.database).query("INSERT INTO ?? (??) VALUES ?", [into.table, into.columns, rows]);
      summary.rows += rows.length;
    }
    rows = [];
  }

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
  return summary;
}
