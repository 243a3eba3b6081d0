import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { totalmem } from "node:os";
import { dirname, join } from "node:path";
import { MEGABYTE } from "../../stock/limits";
import { type Daemon, type Launch, requireRoom } from "./daemon";
import { findPrograms, type Program, run, type Say } from "./programs";
import { compareSeries, OLDEST_DATABASES, type Release } from "./releases";

/** In the data folder: the release that last opened it. */
const MAKER_FILE = "stockade-maker.json";
const DATABASE = "stockade";
const DRAFT_PREFIX = "mysql.unfinished-";
/** The redo log and the system's tables, with some to spare. */
const MEGABYTES_TO_CREATE = 512;
const LEAST_CACHE_MEGABYTES = 512;
/** The indexes of callers' ids, which random ids touch anywhere. A larger cache gains nothing. */
const CACHE_SHARE_OF_DATA = 1 / 8;
/** The server, Redis and whatever else runs on the machine need the rest. */
const CACHE_SHARE_OF_MEMORY = 1 / 4;

const COMMON_OPTIONS = [
  "--skip-networking",
  // An answered order must survive a power cut.
  "--innodb-flush-log-at-trx-commit=1",
  "--sync-binlog=1",
  "--log-bin=binlog",
  "--server-id=1",
  "--binlog-expire-logs-seconds=3600",
  "--max-binlog-size=128M",
  "--binlog-row-image=MINIMAL",
  // A flush in a rush outgrows the default 32 kB, and would go through a temporary file.
  "--binlog-cache-size=256K",
  "--character-set-server=utf8mb4",
  "--performance-schema=OFF",
  "--innodb-log-buffer-size=16M",
  "--innodb-io-capacity=1000",
  "--max-allowed-packet=64M",
  "--max-connections=500",
];

const MYSQL_OPTIONS = [
  "--mysqlx=OFF",
  "--innodb-redo-log-capacity=256M",
  // Dedicated log threads spin, and on a few cores that takes time from the work they wait for.
  "--innodb-log-writer-threads=OFF",
  // Each commit would remember its rows, only so that a replica could apply transactions side by side.
  "--binlog-transaction-dependency-history-size=1",
];
const MARIADB_OPTIONS = [
  "--innodb-log-file-size=256M",
  "--binlog-format=ROW",
  // From 11.4 on, no binary log would expire until a replica had connected. Older releases skip a loose option.
  "--loose-slave-connections-needed-for-purge=0",
];

/** `makers` are those that may create a new folder. */
export function mysqlDaemon(parent: string, sockets: string, say: Say, makers = OLDEST_DATABASES): Daemon {
  const folder = join(parent, "mysql");
  const socket = join(sockets, "mysql.sock");
  return {
    name: "MySQL",
    folder,
    socket,
    url: `mysql://root@localhost/${DATABASE}?socketPath=${encodeURIComponent(socket)}`,
    async prepare(): Promise<Launch> {
      if (!existsSync(folder)) await initialise(folder, makers, say);
      const maker = await readMaker(folder);
      const program = await nearestTo(maker, folder, say);
      // Before the start, since a kill may come in the middle of an upgrade.
      const upgrades = program.series !== maker.series;
      if (upgrades) await recordMaker(folder, program);
      say(`Starting ${program.kind} ${program.series}…`);
      // MySQL would trust the pid in it, which may be another program's by now.
      await rm(`${socket}.lock`, { force: true });
      const args = [
        ...baseOptions(program, folder),
        `--socket=${socket}`,
        "--pid-file=mysqld.pid",
        `--innodb-buffer-pool-size=${cacheMegabytes(await storedBytes(folder))}M`,
        ...COMMON_OPTIONS,
        ...(program.kind === "MySQL" ? MYSQL_OPTIONS : MARIADB_OPTIONS),
      ];
      return { ...program, args, undo: upgrades ? () => recordMaker(folder, maker) : undefined };
    },
  };
}

export function cacheMegabytes(dataBytes: number, memoryBytes = usableMemory()): number {
  const [wanted, allowed] = [dataBytes * CACHE_SHARE_OF_DATA, memoryBytes * CACHE_SHARE_OF_MEMORY];
  let megabytes = LEAST_CACHE_MEGABYTES;
  // By doubling, since MySQL rounds other sizes up.
  while (megabytes * MEGABYTE < wanted && 2 * megabytes * MEGABYTE <= allowed) megabytes *= 2;
  return megabytes;
}

/** Outside a container, the limit is 0 or larger than any machine. */
function usableMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

/** Of Stockade's tables, with their indexes. */
export async function storedBytes(folder: string): Promise<number> {
  const tables = join(folder, DATABASE);
  const names = existsSync(tables) ? await readdir(tables) : [];
  const files = await Promise.all(names.map((name) => stat(join(tables, name))));
  return files.reduce((bytes, { size }) => bytes + size, 0);
}

function baseOptions(program: Program, folder: string): string[] {
  const asRoot = process.getuid?.() === 0 ? ["--user=root"] : [];
  return ["--no-defaults", `--basedir=${program.prefix}`, `--datadir=${folder}`, ...asRoot];
}

async function initialise(folder: string, makers: Release[], say: Say): Promise<void> {
  const [program] = await findPrograms(makers, say);
  say(`Creating a database in ${folder} (once)…`);
  // A first start that is killed leaves a draft, but no half-made folder.
  for (const name of await readdir(dirname(folder))) {
    if (name.startsWith(DRAFT_PREFIX)) await rm(join(dirname(folder), name), { recursive: true, maxRetries: 10 });
  }
  await requireRoom(dirname(folder), MEGABYTES_TO_CREATE);
  const draft = await mkdtemp(join(dirname(folder), DRAFT_PREFIX));
  if (program.kind === "MySQL") {
    await run(program.path, [...baseOptions(program, draft), "--initialize-insecure"], { env: program.env });
  } else {
    const input = await mariadbBootstrapSql(program);
    await run(program.path, [...baseOptions(program, draft), "--bootstrap"], { env: program.env, input });
  }
  await recordMaker(draft, program);
  await rename(draft, folder);
}

/** What mariadb-install-db would run. That script needs the client package too, and breaks on a space in a path. */
async function mariadbBootstrapSql({ prefix }: Program): Promise<string> {
  const stems = ["mariadb", "mysql", ""].flatMap((folder) =>
    ["mariadb", "mysql"].map((name) => join(prefix, "share", folder, name)),
  );
  const stem = stems.find((path) => existsSync(`${path}_system_tables.sql`));
  if (!stem) throw new Error(`MariaDB's SQL scripts are missing from ${join(prefix, "share")}: install it again.`);
  const scripts = ["system_tables", "performance_tables", "system_tables_data"];
  const texts = await Promise.all(scripts.map((script) => readFile(`${stem}_${script}.sql`, "utf8")));
  return ["CREATE DATABASE IF NOT EXISTS mysql;", "USE mysql;", "SET @auth_root_socket=NULL;", ...texts].join("\n");
}

async function readMaker(folder: string): Promise<Release> {
  const makerFile = join(folder, MAKER_FILE);
  if (!existsSync(makerFile)) throw new Error(`${folder} is not Stockade's: set STOCKADE_DATA_DIR to another folder.`);
  return JSON.parse(await readFile(makerFile, "utf8"));
}

/** MySQL and MariaDB damage each other's files, and an upgrade cannot be undone, so take the nearest release. */
async function nearestTo(maker: Release, folder: string, say: Say): Promise<Program> {
  const programs = await findPrograms([maker], say).catch((error: Error) => {
    throw new Error(`${maker.kind} ${maker.series} made the data in ${folder}, so ${error.message}`);
  });
  const [nearest] = programs.sort((a, b) => compareSeries(a.series, b.series));
  return nearest;
}

/** Renamed into place, or a full disk would leave the folder with an empty record. */
async function recordMaker(folder: string, { kind, series }: Release): Promise<void> {
  const makerFile = join(folder, MAKER_FILE);
  await writeFile(`${makerFile}.new`, JSON.stringify({ kind, series }), { flush: true });
  await rename(`${makerFile}.new`, makerFile);
}
