import { existsSync, rmSync } from "node:fs";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { createDatabase } from "../lib/runtime/database";
import { TOOL_FOLDER } from "../lib/runtime/paths";
import { type Daemon, daemonPid, startDaemon, stopDaemon } from "../lib/runtime/stores/daemon";
import { mysqlDaemon } from "../lib/runtime/stores/mysql";
import { socketFolder } from "../lib/runtime/stores/presence";
import { findOnPath } from "../lib/runtime/stores/programs";
import { redisDaemon } from "../lib/runtime/stores/redis";
import { OLDEST_DATABASES } from "../lib/runtime/stores/releases";

export const ONLY_MARIADB = OLDEST_DATABASES.filter(({ kind }) => kind === "MariaDB");
/** Only CI fetches MariaDB beside MySQL. Elsewhere its tests run if it is at hand. */
export const MARIADB_AT_HAND =
  findOnPath("mariadbd").length > 0 || existsSync(join(TOOL_FOLDER, "bin", "mariadbd")) || Boolean(process.env.CI);

/** A real server in a temporary folder, with the settings of a private store. */
export interface ThrowawayStore {
  /** Fit for DATABASE_URL or REDIS_URL, and for mysql2's `uri` or `new Redis(url)`. */
  url: string;
  socket: string;
  /** Its data: where Redis's SAVE writes dump.rdb, which the next start reads. */
  folder: string;
  /** Of the latest start: for SIGSTOP and SIGCONT. */
  pid: number;
  /** Starts it again, at the same address and on the same data. */
  start(): Promise<void>;
  stop(): Promise<void>;
  /** kill -9. */
  kill(): Promise<void>;
  /** Kills it and deletes its data. */
  close(): Promise<void>;
}

export function temporaryFolder(): Promise<string> {
  return mkdtemp(join(tmpdir(), "stockade-")).then((folder) => realpath(folder));
}

/** Shows the installs, which take a while, and keeps quiet about the rest. */
export function sayInstalls(message: string): void {
  if (/^(Installing|Unpacking)/.test(message)) console.error(message);
}

export async function startThrowaway(define: (parent: string, sockets: string) => Daemon): Promise<ThrowawayStore> {
  const parent = await temporaryFolder();
  const daemon = define(parent, await socketFolder(parent));
  const store: ThrowawayStore = {
    url: daemon.url,
    socket: daemon.socket,
    folder: daemon.folder,
    pid: 0,
    async start() {
      await startDaemon(daemon);
      store.pid = (await daemonPid(daemon)) ?? 0;
    },
    stop: () => end("SIGTERM"),
    kill: () => end("SIGKILL"),
    async close() {
      await store.kill();
      await rm(parent, { recursive: true, force: true });
      forget();
    },
  };
  async function end(signal: NodeJS.Signals): Promise<void> {
    store.pid = 0;
    await stopDaemon(daemon, signal);
  }
  // For a run that is interrupted, or a test that fails before it can close.
  const forget = onExit(() => {
    try {
      if (store.pid) process.kill(store.pid, "SIGKILL");
    } catch {
      // The test ended it by itself.
    }
    rmSync(parent, { recursive: true, force: true, maxRetries: 5 });
  });
  await store.start();
  return store;
}

export function startThrowawayRedis(): Promise<ThrowawayStore> {
  return startThrowaway((parent, sockets) => redisDaemon(parent, sockets, sayInstalls));
}

/** Takes some seconds, so share one within a file. Its `url` names an empty database. */
export async function startThrowawayMysql(makers = OLDEST_DATABASES): Promise<ThrowawayStore> {
  const store = await startThrowaway((parent, sockets) => mysqlDaemon(parent, sockets, sayInstalls, makers));
  await createDatabase(store.url);
  return store;
}

/** Makes one more empty database on the server at `serverUrl`, and gives its URL. */
export async function createThrowawayDatabase(serverUrl: string): Promise<string> {
  const url = new URL(serverUrl);
  url.pathname = `/test_${crypto.randomUUID().replaceAll("-", "")}`;
  await createDatabase(url.href);
  return url.href;
}
