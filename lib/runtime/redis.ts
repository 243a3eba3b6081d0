import { once } from "node:events";
import type { ConnectionOptions } from "node:tls";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import { REDIS_CLIENT_OPTIONS } from "../engine/protocol/redis-options";
import type { RedisClient } from "../engine/types";
import { compareSeries, OLDEST_REDIS } from "./stores/releases";
import { hostOf, isDecodable } from "./urls";

const READY_WAIT_MS = 10_000;
const URL_SHAPE =
  /^redis(?<tls>s)?(?:\+(?<topology>sentinel|cluster))?:\/\/(?:(?<user>[^:@/]*)(?::(?<password>.*))?@)?(?<hosts>[^@/?#]+)(?<path>[^?#]*)(?:\?(?<query>.*))?$/i;

interface RedisTarget {
  topology: "standalone" | "sentinel" | "cluster";
  nodes: { host: string; port: number }[];
  options: Pick<
    RedisOptions,
    "path" | "username" | "password" | "db" | "name" | "sentinelUsername" | "sentinelPassword"
  >;
  tls?: ConnectionOptions;
}

/** Takes a socket's path, or redis[s][+sentinel|+cluster]://[user:password@]host:port[,host:port…][/primary][/db]. */
export function parseRedisUrl(url: string, ca?: string): RedisTarget {
  if (url.startsWith("/")) return { topology: "standalone", nodes: [], options: { path: url } };
  const parts = isDecodable(url) ? URL_SHAPE.exec(url)?.groups : undefined;
  if (!parts) refuse("must look like redis://user:password@host:6379, with any % in the password written %25");

  const topology = (parts.topology?.toLowerCase() ?? "standalone") as RedisTarget["topology"];
  const nodes = (parts.hosts ?? "").split(",").map((address) => {
    if (!URL.canParse(`redis://${address}`) || !address) refuse("must give each server as host:port");
    const node = new URL(`redis://${address}`);
    return { host: hostOf(node), port: Number(node.port || (topology === "sentinel" ? 26_379 : 6379)) };
  });
  if (topology === "standalone" && nodes.length > 1) {
    refuse("names several servers, so it must start with redis+sentinel:// or redis+cluster://");
  }

  const segments = (parts.path ?? "").split("/").filter(Boolean).map(decodeURIComponent);
  const name = topology === "sentinel" ? segments.shift() : undefined;
  if (topology === "sentinel" && !name) refuse("must name the primary, as in redis+sentinel://host:26379/mymaster");
  const db = segments.join("/") || "0";
  if (!(topology === "cluster" ? /^0$/ : /^\d+$/).test(db))
    refuse("may end only in a database number (0 on a Cluster)");

  const { sentinelUsername, sentinelPassword, ...unknown } = Object.fromEntries(new URLSearchParams(parts.query));
  if (Object.keys(unknown).length > 0) refuse("takes only the options sentinelUsername and sentinelPassword");
  if (ca && !parts.tls) refuse("must start with rediss when REDIS_CA_FILE is set");

  const [username, password] = [parts.user, parts.password].map((text) => decodeURIComponent(text ?? "") || undefined);
  const options = { username, password, db: Number(db), name, sentinelUsername, sentinelPassword };
  return { topology, nodes, options, tls: parts.tls ? { ca } : undefined };
}

/** Resolves once Redis is ready. From then on the client reconnects by itself. */
export async function connectRedis(url: string, ca?: string): Promise<RedisClient> {
  const target = parseRedisUrl(url, ca);
  const redis = createClient(target);
  // Every failed reconnection is an event. Callers see the failure in their commands.
  redis.on("error", () => {});
  let nodeError: Error | undefined;
  redis.once("node error", (error: Error) => {
    nodeError = error;
  });
  try {
    await once(redis, "ready", { signal: AbortSignal.timeout(READY_WAIT_MS) });
    await redis.ping().catch(unlessLoading);
    await checkVersion(redis);
    return redis;
  } catch (error) {
    redis.disconnect();
    const { name, message, code } = (nodeError ?? error) as NodeJS.ErrnoException;
    const cause =
      name === "AbortError" ? "it was not ready within 10 s" : message.replace(/^All sentinels.*Last error: /, "");
    const address = target.options.path ?? target.nodes.map(({ host, port }) => `${host}:${port}`).join(", ");
    throw new Error(`Redis at ${address} cannot be used (${cause || code}): check REDIS_URL.`);
  }
}

/** The engine waits for a Redis that is still reading its file. */
function unlessLoading(error: Error): void {
  if (!error.message.startsWith("LOADING")) throw error;
}

async function checkVersion(redis: RedisClient): Promise<void> {
  // Some providers take INFO away.
  const version = /redis_version:(\S+)/.exec(await redis.info("server").catch(() => ""))?.[1];
  if (version && compareSeries(version, OLDEST_REDIS.series) < 0) {
    throw new Error(`it is version ${version}, and Stockade needs ${OLDEST_REDIS.series} or later`);
  }
}

function createClient({ topology, nodes, options, tls }: RedisTarget): RedisClient {
  const { retryStrategy, enableOfflineQueue, ...nodeOptions } = REDIS_CLIENT_OPTIONS;
  // The check asks for INFO, and never ends where that is renamed away. Sentinel itself needs INFO, so it stays there.
  const withoutInfo = { enableReadyCheck: false };
  switch (topology) {
    case "standalone": {
      const [node] = nodes;
      return new Redis({ ...REDIS_CLIENT_OPTIONS, ...withoutInfo, ...options, ...node, tls });
    }
    case "sentinel":
      return new Redis({
        ...REDIS_CLIENT_OPTIONS,
        ...options,
        sentinels: nodes,
        sentinelRetryStrategy: retryStrategy,
        sentinelCommandTimeout: REDIS_CLIENT_OPTIONS.commandTimeout,
        // Leaves the old primary as soon as the sentinels choose another.
        failoverDetector: true,
        enableTLSForSentinelMode: Boolean(tls),
        sentinelTLS: tls,
        tls,
      });
    case "cluster":
      return new Cluster(nodes, {
        redisOptions: { ...nodeOptions, ...withoutInfo, ...options, tls },
        enableOfflineQueue,
        clusterRetryStrategy: retryStrategy,
        // These two would send a command again. Without them, only the timer learns of a failover.
        retryDelayOnFailover: 0,
        retryDelayOnClusterDown: 0,
        slotsRefreshInterval: 500,
        // A certificate is checked against the host's name, so the name must not be swapped for its address.
        dnsLookup: (host, answer) => answer(null, host),
      });
  }
}

function refuse(why: string): never {
  throw new Error(`REDIS_URL ${why}.`);
}
