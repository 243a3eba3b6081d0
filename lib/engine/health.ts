import type { Cluster, Redis } from "ioredis";
import type { Logger } from "pino";
import {
  type Connections,
  type Obstacle,
  obstacleOf,
  recentObstacle,
  run,
  withConnection,
} from "../db/driver/plain-mysql";
import { SiteFault } from "../db/placement/site";
import { HEALTH_CAUSES, type HealthCause, type StoreHealth } from "../stock/installation/health";
import { SIMULATION_SHARD } from "../stock/installation/shards";
import { within } from "../util/within";
import { FORMAT } from "./protocol/keys";
import type { Stores } from "./shard";
import type { RedisClient } from "./types";

interface Fault {
  cause: HealthCause;
  /** The store's own words, which are for the log alone. */
  error?: unknown;
}

/** What one engine's checks keep between them. */
interface CheckState {
  logged: HealthCause | null;
  write?: Promise<Fault | undefined>;
}

const HEALTH_WAIT_MS = 2_000;
/** Anyone may ask for /healthz, and each write costs MySQL an fsync. */
const WRITE_GAP_MS = 1_000;

const MYSQL_WRITE = "INSERT INTO health_checks VALUES (1, 1) ON DUPLICATE KEY UPDATE checks = checks + 1";

// Each kind of command that an order needs. SET leads, since a full Redis refuses only a script's first write.
const REDIS_WRITES = `
  local key = KEYS[1]
  redis.call("SET", key, redis.call("TIME")[1])
  for _, commands in ipairs({
    { { "HSET", key, "a", "" }, { "HGET", key, "a" }, { "RENAME", key, key } },
    { { "XADD", key, "*", "a", "" }, { "XLEN", key } },
  }) do
    redis.call("UNLINK", key)
    for _, command in ipairs(commands) do redis.call(unpack(command)) end
  end
  return redis.call("UNLINK", key)`;

const REDIS_REFUSALS: [RegExp, HealthCause][] = [
  [/\bOOM\b/, "redis_full"],
  [/\b(READONLY|NOREPLICAS|MISCONF)\b/, "redis_read_only"],
  [/NOPERM|ACL failure|user executing the script|unknown (redis )?command/i, "redis_forbidden"],
];

const states = new WeakMap<Connections, CheckState>();

/** An evicted key only costs a rebuild, but a Redis that keeps evicting would leave no time for anything else. */
export async function refuseEviction(redis: RedisClient, log: Logger): Promise<void> {
  for (const primary of redis.isCluster ? (redis as Cluster).nodes("master") : [redis as Redis]) {
    // Some hosted services withhold INFO.
    const info = await primary.info("memory").catch((error: unknown) => {
      log.warn({ error }, "Redis does not say whether it evicts keys");
      return "";
    });
    // The volatile-… policies evict only keys that expire, which stock never does.
    const policy = /^maxmemory_policy:(allkeys-\S+)/m.exec(info)?.[1];
    if (policy) {
      throw new Error(`Redis may evict stock (maxmemory-policy is ${policy}): set it to noeviction or volatile-lru.`);
    }
  }
}

/** Tries on Redis and on one database what an order needs of it. Logs the cause whenever it changes. */
export async function checkHealth(stores: Stores): Promise<StoreHealth> {
  const { pool, log, site, placement } = stores;
  const state = states.get(pool) ?? { logged: null };
  states.set(pool, state);
  // A balancer that had to wait for a silent database would give up on the server.
  const given = site.fault ?? (placement.isGivenUp(site) ? new SiteFault(site.name, "mysql_away") : undefined);
  const known = given && { cause: given.reason, error: given };
  const hasShards = placement.shardsOf(site).length > 0;
  const [redis, mysql, write] = await Promise.all([
    timed(writeToRedis(stores), "redis_away"),
    timed(known ? Promise.resolve(known) : readMysql(pool, hasShards), "mysql_away"),
    timed(known ? Promise.resolve(known) : writeToMysql(pool, state), "mysql_stalled"),
  ]);
  // The check's one row takes no new room, so a full disk may show only in what real writes have met.
  const met = recentObstacle(pool);
  const fault = mysql.fault ?? (met && mysqlFault(met.obstacle, met.error)) ?? write.fault ?? redis.fault;

  const cause = fault?.cause ?? null;
  if (cause !== state.logged) {
    state.logged = cause;
    const where = placement.sites.length > 1 ? ` in database ${site.name}` : "";
    if (cause) log.error({ cause, err: fault?.error }, `No order can be taken${where}: ${HEALTH_CAUSES[cause]}`);
    else log.info(`Orders can be taken again${where}`);
  }
  return { redisMs: redis.ms, mysqlMs: mysql.ms, cause };
}

async function timed(
  check: Promise<Fault | undefined>,
  ifSilent: HealthCause,
): Promise<{ ms: number | null; fault?: Fault }> {
  const startedMs = performance.now();
  const answered = check.then((fault) => ({ ms: fault ? null : performance.now() - startedMs, fault }));
  return (await within(HEALTH_WAIT_MS, answered)) ?? { ms: null, fault: { cause: ifSilent } };
}

async function writeToRedis({ redis, keyspace }: Stores): Promise<Fault | undefined> {
  // On a Cluster, any node that holds a shop may be the one that fails. Their shards come before the simulator's.
  const shards = redis.isCluster ? SIMULATION_SHARD : 1;
  const keys = Array.from({ length: shards }, (_, shard) => `${keyspace.prefix}{${shard}}:health`);
  try {
    await Promise.all(keys.map((key) => redis.eval(REDIS_WRITES, 1, key)));
  } catch (error) {
    return { cause: REDIS_REFUSALS.find(([words]) => words.test(`${error}`))?.[1] ?? "redis_away", error };
  }
}

async function readMysql(pool: Connections, hasShards: boolean): Promise<Fault | undefined> {
  try {
    const [[row]] = await withConnection(pool, (connection) =>
      run<[[number | null][]]>(connection, [hasShards ? "SELECT MAX(format) FROM checkpoints" : "SELECT 0"]),
    );
    if ((row?.[0] ?? 0) > FORMAT) return { cause: "newer_format" };
  } catch (error) {
    return mysqlFault(obstacleOf(error) ?? "away", error);
  }
}

/** One at a time, so that a MySQL which commits nothing does not fill the pool with checks. */
function writeToMysql(pool: Connections, state: CheckState): Promise<Fault | undefined> {
  const forget = (): void => {
    state.write = undefined;
  };
  state.write ??= withConnection(pool, (connection) => run(connection, [MYSQL_WRITE])).then(
    () => void setTimeout(forget, WRITE_GAP_MS).unref(),
    (error: unknown) => {
      forget();
      return mysqlFault(obstacleOf(error) ?? "stalled", error);
    },
  );
  return state.write;
}

function mysqlFault(what: Obstacle | "away" | "stalled", error: unknown): Fault {
  return { cause: `mysql_${what}`, error };
}
