import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { getTableName } from "drizzle-orm";
import { type Connection as CallbackConnection, escapeId } from "mysql2";
import type { Connection, RowDataPacket } from "mysql2/promise";
import { listTables, MIGRATIONS_TABLE } from "../../db/driver/migrate";
import { SHARD_TABLES } from "../../db/placement/tables";
import { installation, liveness } from "../../db/schema/installation";
import { checkpoints, moveChanges, shardOwners } from "../../db/schema/shards";
import { ALL_SHARDS, HOME } from "../../stock/installation/shards";
import type { Databases } from "../further-databases";
import { type BackupSummary, encodeCell, FORMAT, type Header, type TableStart } from "./format";
import { type Snapshot, withSnapshots } from "./snapshots";

// A restored copy gets an installation id of its own, and so never meets the Redis keys of the original. Nor is it live.
// And the restore says where its shards are.
const LEFT_OUT = [MIGRATIONS_TABLE, ...[installation, liveness, shardOwners, moveChanges].map(getTableName)];
const OF_SHARDS: string[] = [checkpoints, ...SHARD_TABLES.map(({ table }) => table)].map(getTableName);
const CHUNK_CHARACTERS = 64 * 1024;

/** Writes every database as it is now, while trade goes on. The file appears only once it is whole. */
export async function writeBackup(databases: Databases, file: string, stop?: AbortSignal): Promise<BackupSummary> {
  if (existsSync(file)) throw new Error(`${file} is there already: choose another name.`);
  const summary = { takenAt: new Date().toISOString(), rows: 0 };
  const draft = `${file}.${process.pid}.partial`;
  try {
    await withSnapshots(databases, (snapshots, migration) =>
      pipeline(
        dump(snapshots, migration, summary),
        createGzip(),
        createWriteStream(draft, { mode: 0o600, flush: true }),
        { signal: stop },
      ),
    );
    await rename(draft, file);
    return summary;
  } catch (error) {
    await rm(draft, { force: true });
    throw new Error(`No backup was written to ${file}: ${(error as Error).message}`);
  }
}

async function* dump(snapshots: Snapshot[], migration: number, summary: BackupSummary): AsyncGenerator<string> {
  const further = snapshots.slice(1).map(({ name, shards }) => [name, shards]);
  const shards = further.length > 0 ? Object.fromEntries(further) : undefined;
  yield line({ format: FORMAT, migration, takenAt: summary.takenAt, shards } satisfies Header);
  for (const snapshot of snapshots) yield* dumpTables(snapshot, summary);
}

/** Leaves out what a move has brought here, or left behind, of another database's shards. */
function ownRows(table: string, columns: string[], shards: number[]): string {
  if (!OF_SHARDS.includes(table) || shards.length === ALL_SHARDS.length) return "TRUE";
  const isOwn = `shard IN (${shards.join() || "NULL"})`;
  return columns.includes("shard") ? isOwn : `shop_id IN (SELECT id FROM shops WHERE ${isOwn})`;
}

async function* dumpTables({ connection, name, shards }: Snapshot, summary: BackupSummary): AsyncGenerator<string> {
  const database = name === HOME ? undefined : name;
  const tables = await listTables(connection);
  for (const table of tables.filter((each) => (database ? OF_SHARDS.includes(each) : !LEFT_OUT.includes(each)))) {
    const select = `SELECT * FROM ${escapeId(table)}`;
    const [, fields] = await connection.query<RowDataPacket[]>(`${select} LIMIT 0`);
    const columns = fields.map((field) => field.name);
    let chunk = line({ table, columns, database } satisfies TableStart);
    for await (const row of streamRows(connection, `${select} WHERE ${ownRows(table, columns, shards)}`)) {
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
