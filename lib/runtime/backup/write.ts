import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { getTableName } from "drizzle-orm";
import { type Connection as CallbackConnection, escapeId } from "mysql2";
import type { Connection, RowDataPacket } from "mysql2/promise";
import { listTables, MIGRATIONS_TABLE, readProgress } from "../../db/driver/migrate";
import { installation, liveness } from "../../db/schema/installation";
import { withOwnConnection } from "../database";
import { type BackupSummary, encodeCell, FORMAT, type Header, type TableStart } from "./format";
import { refuseUnfinished } from "./unfinished";

// A restored copy gets an installation id of its own, and so never meets the Redis keys of the original. Nor is it live.
const LEFT_OUT = [MIGRATIONS_TABLE, getTableName(installation), getTableName(liveness)];
const EXACT_VALUES = { dateStrings: true, supportBigNumbers: true, bigNumberStrings: true, jsonStrings: true };
const CHUNK_CHARACTERS = 64 * 1024;

/** Writes the database as it is at one instant, while trade goes on. The file appears only once it is whole. */
export async function writeBackup(databaseUrl: string, file: string, stop?: AbortSignal): Promise<BackupSummary> {
  if (existsSync(file)) throw new Error(`${file} is there already: choose another name.`);
  const summary = { takenAt: new Date().toISOString(), rows: 0 };
  const draft = `${file}.${process.pid}.partial`;
  try {
    await withOwnConnection(
      databaseUrl,
      (connection) =>
        pipeline(dump(connection, summary), createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }), {
          signal: stop,
        }),
      EXACT_VALUES,
    );
    await rename(draft, file);
    return summary;
  } catch (error) {
    await rm(draft, { force: true });
    throw new Error(`No backup was written to ${file}: ${(error as Error).message}`);
  }
}

async function* dump(connection: Connection, summary: BackupSummary): AsyncGenerator<string> {
  await connection.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
  await connection.query("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
  await refuseUnfinished(connection);
  const tables = await listTables(connection);
  if (!tables.includes(MIGRATIONS_TABLE))
    throw new Error("the database is empty; check STOCKADE_DATA_DIR and DATABASE_URL.");
  const migration = Math.max(...(await readProgress(connection)).keys());
  yield line({ format: FORMAT, migration, takenAt: summary.takenAt } satisfies Header);

  for (const table of tables.filter((name) => !LEFT_OUT.includes(name))) {
    const select = `SELECT * FROM ${escapeId(table)}`;
    const [, fields] = await connection.query<RowDataPacket[]>(`${select} LIMIT 0`);
    let chunk = line({ table, columns: fields.map((field) => field.name) } satisfies TableStart);
    for await (const row of streamRows(connection, select)) {
      summary.rows++;
      chunk += line(row.map(encodeCell));
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = "";
    }
    yield chunk;
  }
}

async function* streamRows(connection: Connection, sql: string): AsyncGenerator<unknown[]> {
  // Only the connection beneath mysql2's promises can stream, and it does not tell the stream when it is lost.
  const inner = (connection as unknown as { connection: CallbackConnection }).connection;
  const rows = inner.query({ sql, rowsAsArray: true }).stream();
  const fail = (error: Error): unknown => rows.destroy(error);
  inner.on("error", fail);
  yield* rows;
  inner.off("error", fail);
}

function line(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}
