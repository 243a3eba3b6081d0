import type { Connection } from "mysql2/promise";
import { listTables, MIGRATIONS_TABLE, migrateDatabase } from "../../db/driver/migrate";
import { withOwnConnection } from "../database";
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

/** Makes the tables and rows that the release which wrote the backup had. */
export async function loadBackup(databaseUrl: string, file: string, stop?: AbortSignal): Promise<Loaded> {
  await migrateDatabase(databaseUrl, MIGRATIONS_FOLDER, (await readHeader(file)).migration);
  return withOwnConnection(databaseUrl, async (connection) => {
    await connection.query("SET foreign_key_checks = 0, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'");
    await connection.query(`INSERT INTO ${MIGRATIONS_TABLE} VALUES (?, 0)`, [UNKNOWN_MIGRATION]);
    const loaded = await loadRows(connection, file, stop);
    await connection.query(`DELETE FROM ${MIGRATIONS_TABLE} WHERE id = ?`, [UNKNOWN_MIGRATION]);
    return loaded;
  });
}

/** Each batch commits by itself, since group replication refuses a large transaction. */
async function loadRows(connection: Connection, file: string, stop?: AbortSignal): Promise<Loaded> {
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
