import { rmSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { onExit } from "signal-exit";
import { Cleanup } from "../../lib/runtime/cleanup";
import { openContext } from "../../lib/runtime/context";
import { createLog } from "../../lib/runtime/log";
import { createPlatformKey } from "../../lib/services/keys/create-key";
import { createShopWithKey } from "../../lib/services/shops/create-shop-with-key";
import type { Result } from "../../lib/stock/results";
import { createSplitDatabases, type Databases, environmentOf } from "../databases";
import { freePort } from "../free-port";
import {
  type RedisNode,
  type RedisSet,
  startRedisCluster,
  startRedisNode,
  startRedisSentinel,
} from "../redis-topologies";
import { type Stockade, startStockade } from "../stockade";
import { temporaryFolder } from "../throwaway-stores";
import { select } from "./books";
import { Mover } from "./mover";
import { type Bug, copyPackage } from "./package-copy";
import { MOVER, Wiretap } from "./wiretap";

/**
 * The last three have a standalone Redis: one whose clock can be set, one beside a MySQL with a replica, and one beside
 * two MySQL servers between which shards keep moving.
 */
export const TOPOLOGIES = ["standalone", "sentinel", "cluster", "clock", "semi-sync", "two-mysql"] as const;
export type Topology = (typeof TOPOLOGIES)[number];

/** The first four shards fall on all three nodes of a cluster. */
const SHOPS = 4;
export const METRICS_TOKEN = "for-the-fault-suite";

interface Shop {
  shopId: string;
  apiKey: string;
}

/** Real servers on real stores, with a wiretap between them. */
export interface Installation {
  /** Straight to MySQL, past the wiretap. */
  databases: Required<Databases>;
  /** It does nothing until it is told to. */
  mover: Mover;
  redis: RedisSet;
  wiretap: Wiretap;
  /** Each keeps its address when it is started again. */
  servers: Stockade[];
  shops: Shop[];
  platformKey: string;
  /** So many seconds from the true time. */
  setRedisClock(seconds: number): Promise<void>;
  restart(server: number): Promise<void>;
  /** All that the servers have logged, the dead ones included. */
  logs(): string;
  close(): Promise<void>;
}

export interface InstallationOptions {
  mysqlUrl: string;
  /** Of the server for the database `west`, if that has one of its own. */
  westUrl?: string;
  topology: Topology;
  serverCount?: number;
  bug?: Bug;
}

export function install({
  mysqlUrl,
  westUrl,
  topology,
  serverCount = 2,
  bug,
}: InstallationOptions): Promise<Installation> {
  return Cleanup.guard(async (cleanup) => {
    const folder = await temporaryFolder();
    const removeFolder = (): void => rmSync(folder, { recursive: true });
    cleanup.add(removeFolder);
    // For a run that is interrupted.
    cleanup.add(onExit(removeFolder));
    const bin = await copyPackage(folder, bug);
    const clockFile = join(folder, "clock");
    const setRedisClock = async (seconds: number): Promise<void> => {
      await writeFile(`${clockFile}.new`, `${seconds < 0 ? "" : "+"}${seconds}`);
      await rename(`${clockFile}.new`, clockFile);
    };
    await setRedisClock(0);
    const redis = await startRedis(topology, clockFile);
    cleanup.add(redis.close);
    const databases = await createSplitDatabases(mysqlUrl, westUrl);
    const keys = await createKeys(databases, redis.url);
    const settings = Object.entries(environmentOf(databases));
    for (const [, url] of settings) {
      // Root may write to a read-only server.
      await select(url, "CREATE USER IF NOT EXISTS app@localhost");
      await select(url, `GRANT ALL ON ${new URL(url).pathname.slice(1)}.* TO app@localhost`);
    }
    const wiretap = new Wiretap();
    cleanup.add(() => wiretap.close());

    const started: Stockade[] = [];
    // No other signal ends a paused server.
    const killServers = (): Promise<unknown> => Promise.all(started.map((server) => server.stop("SIGKILL")));
    cleanup.add(killServers);
    cleanup.add(onExit(() => void killServers()));
    const start = async (env: Stockade["env"]): Promise<Stockade> => {
      const server = await startStockade(env, ["--api-only"], bin);
      started.push(server);
      return server;
    };
    const redisPorts = [...redis.nodes, ...(redis.sentinels ?? [])].map(({ port }) => port);
    const tapStores = async (server: number): Promise<Stockade["env"]> => {
      const env: Stockade["env"] = { REDIS_URL: await wiretap.proxyRedis(server, redis.url, redisPorts) };
      for (const [setting, url] of settings)
        env[setting] = await wiretap.proxyMysql(server, url.replace("root@", "app@"));
      return env;
    };
    const servers = await Promise.all(
      Array.from({ length: serverCount }, async (_, server) =>
        start({ PORT: String(await freePort()), ...(await tapStores(server)), METRICS_TOKEN }),
      ),
    );
    const mover = new Mover(await tapStores(MOVER), bin, SHOPS);
    cleanup.add(() => mover.kill());
    cleanup.add(onExit(() => void mover.kill()));
    return {
      ...keys,
      databases,
      mover,
      redis,
      wiretap,
      servers,
      setRedisClock,
      async restart(server) {
        servers[server] = await start((servers[server] as Stockade).env);
      },
      logs: () => started.map((server) => server.output()).join("") + mover.output,
      close: cleanup.run,
    };
  });
}

async function startRedis(topology: Topology, clockFile: string): Promise<RedisSet & { sentinels?: RedisNode[] }> {
  if (topology === "sentinel") return startRedisSentinel();
  if (topology === "cluster") return startRedisCluster();
  const node = await startRedisNode({ env: topology === "clock" ? await fakeTimeEnvironment(clockFile) : {} });
  return { url: node.url, nodes: [node], primaries: async () => [node], close: node.close };
}

async function fakeTimeEnvironment(clockFile: string): Promise<Record<string, string>> {
  const found = await execa("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"]).catch(() => {
    throw new Error("Jumps of the clock need faketime: install it, or leave `clock` out of --topology.");
  });
  const settings = { FAKETIME_TIMESTAMP_FILE: clockFile, FAKETIME_NO_CACHE: "1", FAKETIME_DONT_FAKE_MONOTONIC: "1" };
  return { LD_PRELOAD: found.stdout, ...settings };
}

/** As `stockade shop create` and `stockade key create` do, without a process for each. */
async function createKeys(
  databases: Databases,
  redisUrl: string,
): Promise<Pick<Installation, "shops" | "platformKey">> {
  const { context, close } = await openContext({ ...databases, redisUrl, publicUrl: "", log: createLog("silent") });
  const made = <Value>(result: Result<Value>): Value => {
    if (!result.ok) throw new Error(`A key could not be made: ${result.code}.`);
    return result;
  };
  try {
    const shops: Shop[] = [];
    while (shops.length < SHOPS) shops.push(made(await createShopWithKey(context, { name: `Shop ${shops.length}` })));
    return { shops, platformKey: made(await createPlatformKey(context, { name: "Marketplace" })).apiKey };
  } finally {
    await close();
  }
}
