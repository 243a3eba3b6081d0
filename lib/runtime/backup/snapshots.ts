// Databases cannot share an instant. So the two things that span them, checkouts and the making and deleting of shops,
// are held still for the moment that it takes to start a snapshot in each.
import type { Connection, RowDataPacket } from "mysql2/promise";
import { listTables, MIGRATIONS_TABLE, readProgress } from "../../db/driver/migrate";
import { Placement } from "../../db/placement/placement";
import { ALL_SHARDS, HOME } from "../../stock/installation/shards";
import { Cleanup } from "../cleanup";
import { KEEP_IDLE, openOwnConnection, withOwnConnection } from "../database";
import { type Databases, readIdentity, recognise, requireHome } from "../further-databases";
import { createLog } from "../log";
import { refuseUnfinished } from "./unfinished";

const EXACT_VALUES = { dateStrings: true, supportBigNumbers: true, bigNumberStrings: true, jsonStrings: true };
const START = [
  KEEP_IDLE,
  "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
  "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY",
];
/** MySQL takes the lock away from a backup that stalls. */
const HOLD_STILL = [
  "SET SESSION wait_timeout = 2, lock_wait_timeout = 2",
  "LOCK TABLES checkouts READ, shop_directory READ",
];
const MAX_TRIES = 10;

interface Source {
  name: string;
  url: string;
  shards: number[];
}

export interface Snapshot extends Source {
  connection: Connection;
}

/** Home's comes first, and is the oldest: so no webhook's place is ahead of its shop's history. */
export async function withSnapshots<Value>(
  databases: Databases,
  work: (snapshots: Snapshot[], migration: number) => Promise<Value>,
): Promise<Value> {
  const hasOwners = await withOwnConnection(databases.databaseUrl, async (connection) => {
    await refuseUnfinished(connection);
    const tables = await listTables(connection);
    if (tables.includes(MIGRATIONS_TABLE)) return tables.includes("shard_owners");
    throw new Error("the database is empty; check STOCKADE_DATA_DIR and DATABASE_URL.");
  });
  for (let tries = 1; tries <= MAX_TRIES; tries += 1) {
    const sources = hasOwners
      ? await findSources(databases)
      : [{ name: HOME, url: databases.databaseUrl, shards: ALL_SHARDS }];
    const cleanup = new Cleanup();
    try {
      const snapshots: Snapshot[] = [];
      for (const source of sources) {
        const connection = await openOwnConnection(source.url, EXACT_VALUES, source.name);
        cleanup.add(() => connection.destroy());
        snapshots.push({ ...source, connection });
      }
      await startAll(snapshots, databases.databaseUrl);
      // A shard that has moved just now may be in none of them.
      if (hasOwners && (await Promise.all(snapshots.map(hasItsShards))).includes(false)) continue;
      return await work(snapshots, await readMigration(snapshots));
    } finally {
      await cleanup.run();
    }
  }
  throw new Error("shards keep being moved. Try again once the move has ended.");
}

/** It migrates nothing, since a backup is taken before an upgrade. */
async function findSources({ databaseUrl, furtherDatabases = {} }: Databases): Promise<Source[]> {
  const placement = new Placement({
    homeUrl: databaseUrl,
    further: furtherDatabases,
    admit: recognise,
    log: createLog("silent"),
  });
  try {
    requireHome(await readIdentity(placement.home.db));
    await placement.start();
    // Again, which finishes a hand-over that the first look has found half done.
    await placement.refresh();
    return placement.sites
      .filter((site) => site === placement.home || placement.shardsOf(site).length > 0)
      .map((site) => ({ name: site.name, url: site.url, shards: placement.shardsOf(site) }));
  } finally {
    await placement.close();
  }
}

async function startAll(snapshots: Snapshot[], homeUrl: string): Promise<void> {
  const start = async (): Promise<void> => {
    for (const { connection } of snapshots) for (const statement of START) await connection.query(statement);
  };
  if (snapshots.length === 1) return start();
  await withOwnConnection(homeUrl, async (lock) => {
    for (const statement of HOLD_STILL) await lock.query(statement);
    await start();
    // It fails if the lock was lost meanwhile.
    await lock.query("UNLOCK TABLES");
  });
}

async function hasItsShards({ connection, name, shards }: Snapshot): Promise<boolean> {
  const [rows] = await connection.query<RowDataPacket[]>("SELECT shard FROM shard_owners WHERE database_name = ?", [
    name,
  ]);
  return shards.every((shard) => rows.some((row) => row.shard === shard));
}

async function readMigration(snapshots: Snapshot[]): Promise<number> {
  const progresses = await Promise.all(snapshots.map(({ connection }) => readProgress(connection)));
  if (new Set(progresses.map((progress) => `${[...progress]}`)).size > 1) {
    throw new Error("an upgrade has not reached every database. Start the server to finish it.");
  }
  return Math.max(...(progresses[0]?.keys() ?? []));
}
