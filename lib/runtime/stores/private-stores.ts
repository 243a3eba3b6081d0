import { mkdir, realpath } from "node:fs/promises";
import { createDatabase } from "../database";
import { keepBinaryLogsShort } from "./binary-logs";
import { type Daemon, daemonPid, diskFull, startDaemon, stopDaemon } from "./daemon";
import { mysqlDaemon } from "./mysql";
import { announce, countPresent, socketFolder, type Withdraw, withLock } from "./presence";
import type { Say } from "./programs";
import { redisDaemon } from "./redis";

export interface StoreSettings {
  databaseUrl?: string;
  redisUrl?: string;
  dataFolder: string;
}

export interface Stores {
  databaseUrl: string;
  redisUrl: string;
  /** Starts any private store that has died. */
  revive(): Promise<void>;
  /** Runs `work` with every other process kept out of the private stores. Throws if one is in already. */
  alone<T>(work: () => Promise<T>): Promise<T>;
  /** Stops the private stores, unless another process still uses them. */
  release(): Promise<void>;
}

/**
 * Gives the stores that the settings name, and private ones for the rest. Any number of servers and commands share
 * those: the first to come starts them, and the last to leave stops them.
 */
export async function acquireStores(settings: StoreSettings, say: Say): Promise<Stores> {
  const { databaseUrl, redisUrl } = settings;
  if (databaseUrl && redisUrl)
    return { databaseUrl, redisUrl, revive: async () => {}, alone: (work) => work(), release: async () => {} };

  const { folder, sockets } = await openDataFolder(settings.dataFolder);
  const mysql = mysqlDaemon(folder, sockets, say);
  const redis = redisDaemon(folder, sockets, say);
  const needed = [...(databaseUrl ? [] : [mysql]), ...(redisUrl ? [] : [redis])];
  let withdraw: Withdraw | undefined;

  async function stopIfUnused(): Promise<void> {
    await withdraw?.();
    withdraw = undefined;
    if ((await countPresent(sockets, "user")) > 0) return;
    await Promise.all([stopDaemon(mysql), stopDaemon(redis)]);
  }

  await withLock(sockets, async () => {
    withdraw = await announce(sockets, "user");
    try {
      await startEach(needed);
      if (!databaseUrl) await createDatabase(mysql.url);
    } catch (error) {
      await stopIfUnused();
      throw error;
    }
  }).catch((error: unknown) => {
    throw isDiskFull(error) ? diskFull(folder) : error;
  });

  const stopRotating = databaseUrl ? undefined : keepBinaryLogsShort(mysql);
  return {
    databaseUrl: databaseUrl ?? mysql.url,
    redisUrl: redisUrl ?? redis.url,
    async revive(): Promise<void> {
      // A long path's short link lies in /tmp, which gets cleaned.
      await socketFolder(folder);
      const pids = await Promise.all(needed.map(daemonPid));
      if (pids.includes(undefined)) await withLock(sockets, () => startEach(withdraw ? needed : []));
    },
    alone: (work) =>
      withLock(sockets, async () => {
        if ((await countPresent(sockets, "user")) > 1)
          throw new Error(`Stockade is running on ${folder}: stop it first.`);
        return work();
      }),
    release(): Promise<void> {
      stopRotating?.();
      return withLock(sockets, stopIfUnused);
    },
  };
}

async function startEach(daemons: Daemon[]): Promise<void> {
  for (const daemon of daemons) await startDaemon(daemon);
}

async function openDataFolder(path: string): Promise<{ folder: string; sockets: string }> {
  try {
    await mkdir(path, { recursive: true, mode: 0o700 });
    const folder = await realpath(path);
    return { folder, sockets: await socketFolder(folder) };
  } catch (error) {
    if (isDiskFull(error)) throw diskFull(path);
    if (!(error as NodeJS.ErrnoException).code) throw error;
    throw new Error(`Stockade cannot keep its data in ${path} (${(error as Error).message}): check STOCKADE_DATA_DIR.`);
  }
}

function isDiskFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT"].includes((error as NodeJS.ErrnoException).code ?? "");
}
