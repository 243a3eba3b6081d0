import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type RedisNode, untilReplicating } from "../redis-topologies";
import type { Stockade } from "../stockade";
import type { ThrowawayStore } from "../throwaway-stores";
import { select } from "./books";
import { eventually } from "./eventually";
import { type Installation, TOPOLOGIES, type Topology } from "./installation";
import * as moments from "./moments";
import type { MysqlPair } from "./mysql-pair";
import type { Random } from "./random";
import type { Caught, Moment } from "./wiretap";

export interface Scene extends Installation {
  mysql: ThrowawayStore | MysqlPair;
  /** The second MySQL server, which has the database `west`. The first has home and `east`. */
  west?: ThrowawayStore;
  random: Random;
}

/** A fault that has happened. The stores can serve again, so selling should resume. */
interface Struck {
  /** The server that is still dead or paused. */
  without?: number;
  /** Restores what is still missing, once selling has resumed without it. */
  mend?(): Promise<unknown>;
}

export interface Fault {
  name: string;
  on: readonly Topology[];
  /** Undefined where the moment for it never came, or it had no effect. That does not count as a fault. */
  strike(scene: Scene): Promise<Struck | undefined>;
}

/** Does the damage while some write stands half done. */
async function inMidWrite({ wiretap, random }: Scene, damage: () => Promise<unknown>): Promise<Struck | undefined> {
  const caught = await wiretap.catch(random.pick(moments.MID_WRITE));
  if (!caught) return undefined;
  await damage().finally(caught.release);
  return {};
}

/** Tries twice, since Sentinel drops a node's clients whenever it gives the node a role. */
function tell(node: RedisNode, ...command: Parameters<RedisNode["call"]>): Promise<unknown> {
  return node.call(...command).catch(() => node.call(...command));
}

async function info(node: RedisNode, field: string): Promise<number> {
  return Number(new RegExp(`^${field}:(?:count=)?(\\d+)`, "m").exec(String(await tell(node, "INFO")))?.[1] ?? 0);
}

async function isPrimary(node: RedisNode): Promise<boolean> {
  return ((await tell(node, "ROLE")) as string[])[0] === "master";
}

/** One that holds a shard, with the name of one of the shard's keys. */
async function busyPrimary({ redis, random }: Scene): Promise<{ primary: RedisNode; key: string }> {
  for (const primary of random.shuffled(redis.nodes)) {
    if (!(await isPrimary(primary))) continue;
    const keys = (await tell(primary, "KEYS", "*:meta")) as string[];
    if (keys.length > 0) return { primary, key: random.pick(keys.sort()) };
  }
  throw new Error("No Redis holds a shard.");
}

async function wipe(scene: Scene): Promise<Struck | undefined> {
  const { primary } = await busyPrimary(scene);
  return inMidWrite(scene, () => tell(primary, "FLUSHALL"));
}

async function killAndStart(scene: Scene, store: ThrowawayStore): Promise<Struck | undefined> {
  const struck = await inMidWrite(scene, store.kill);
  await store.start();
  return struck;
}

async function killRedis(scene: Scene): Promise<Struck | undefined> {
  const { primary } = await busyPrimary(scene);
  await rm(join(primary.folder, "dump.rdb"), { force: true });
  return killAndStart(scene, primary);
}

async function restoreSnapshot(scene: Scene): Promise<Struck | undefined> {
  const { primary } = await busyPrimary(scene);
  await tell(primary, "SAVE");
  await sleep(scene.random.between(150, 800));
  const struck = await killAndStart(scene, primary);
  return (await eventually(() => info(primary, "rdb_last_load_keys_loaded"), 5_000)) ? struck : undefined;
}

async function fillMemory(scene: Scene): Promise<Struck | undefined> {
  const { primary } = await busyPrimary(scene);
  const refusedBefore = await info(primary, "errorstat_OOM");
  // Below what it holds already, so it is full at once.
  await tell(primary, "CONFIG", "SET", "maxmemory", Math.round(0.9 * (await info(primary, "used_memory"))));
  const isFull = await eventually(async () => (await info(primary, "errorstat_OOM")) > refusedBefore, 3_000);
  await sleep(scene.random.between(200, 800));
  await tell(primary, "CONFIG", "SET", "maxmemory", 0);
  return isFull ? {} : undefined;
}

/** A paused primary comes back with its old data, and at first still believes that it is the primary. */
function failOver(signal: "SIGKILL" | "SIGSTOP"): Fault["strike"] {
  return async (scene) => {
    const { redis, random } = scene;
    const { primary } = await busyPrimary(scene);
    const [, , [follower]] = (await tell(primary, "ROLE")) as [string, number, string[][]];
    const replica = redis.nodes.find(({ port }) => port === Number(follower?.[1]));
    if (!replica) return undefined;

    // With a password that the primary does not know, the replica cannot connect again.
    await tell(replica, "CONFIG", "SET", "masterauth", "wrong");
    await tell(replica, "CLIENT", "KILL", "TYPE", "master");
    await sleep(random.between(150, 600));
    const isBehind = (await info(replica, "slave_repl_offset")) < (await info(primary, "master_repl_offset"));
    const struck = await inMidWrite(scene, async () =>
      signal === "SIGKILL" ? primary.kill() : process.kill(primary.pid, signal),
    );
    await tell(replica, "CONFIG", "SET", "masterauth", "");
    if (!struck) return untilReplicating([replica]).then(() => undefined);

    if (!(await eventually(() => isPrimary(replica)))) throw new Error("Redis did not fail over.");
    const mend = async (): Promise<void> => {
      if (signal === "SIGKILL") await primary.start();
      else process.kill(primary.pid, "SIGCONT");
      // Sentinel would take ten seconds or more to do this. A cluster does it at once, and refuses the command.
      await sleep(300);
      await primary.call("REPLICAOF", "127.0.0.1", replica.port).catch(() => {});
      await untilReplicating([primary]);
    };
    return isBehind ? { mend } : mend().then(() => undefined);
  };
}

async function moveSlot(scene: Scene): Promise<Struck> {
  const { primary: source, key } = await busyPrimary(scene);
  const others = (await scene.redis.primaries()).filter((node) => node !== source);
  const target = scene.random.pick(others);
  const slot = (await tell(source, "CLUSTER", "KEYSLOT", key)) as number;
  const [sourceId, targetId] = (await Promise.all([source, target].map((node) => tell(node, "CLUSTER", "MYID")))) as [
    string,
    string,
  ];
  await tell(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", sourceId);
  await tell(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", targetId);
  // A key at a time, so that requests meet a shard that is split over two nodes.
  for (;;) {
    const [next] = (await tell(source, "CLUSTER", "GETKEYSINSLOT", slot, 1)) as string[];
    if (!next) break;
    await tell(source, "MIGRATE", "127.0.0.1", target.port, next, 0, 5_000, "REPLACE");
    await sleep(40);
  }
  for (const node of new Set([target, source, ...others]))
    await tell(node, "CLUSTER", "SETSLOT", slot, "NODE", targetId);
  return {};
}

/** As a long rush would, it fills one generation of records after another. */
async function forgetOrders(scene: Scene): Promise<Struck | undefined> {
  const { primary, key } = await busyPrimary(scene);
  const read = async (field: string): Promise<number> => Number(await tell(primary, "HGET", key, field));
  const position = await read("position");
  const fill = (): Promise<unknown> => tell(primary, "HSET", key, "recent_bytes", 2 ** 30);
  const struck = await inMidWrite(scene, fill);
  const hasForgotten = async (): Promise<boolean> => fill().then(async () => (await read("forgotten")) > position);
  return (await eventually(hasForgotten, 5_000)) ? struck : undefined;
}

async function makeReadOnly({ databases: { databaseUrl }, random, logs }: Scene): Promise<Struck | undefined> {
  const refusals = (): number => logs().split("read-only").length;
  const before = refusals();
  await select(databaseUrl, "SET GLOBAL read_only = ON");
  const wasRefused = await eventually(async () => refusals() > before, 3_000);
  await sleep(random.between(200, 800));
  await select(databaseUrl, "SET GLOBAL read_only = OFF");
  return wasRefused ? {} : undefined;
}

/** Less than the long holds last. Selling must go on while the clock is wrong, and after it is right again. */
async function jumpClock(scene: Scene): Promise<Struck | undefined> {
  const { primary } = await busyPrimary(scene);
  const seconds = scene.random.pick([600, -600]);
  const struck = await inMidWrite(scene, () => scene.setRedisClock(seconds));
  const [redisSeconds] = (await tell(primary, "TIME")) as string[];
  const hasJumped = Math.abs(Number(redisSeconds) - Date.now() / 1000 - seconds) < 60;
  await sleep(scene.random.between(200, 800));
  await scene.setRedisClock(0);
  return hasJumped ? struck : undefined;
}

async function failOverMysql(scene: Scene): Promise<Struck | undefined> {
  const pair = scene.mysql as MysqlPair;
  if (!(await inMidWrite(scene, pair.kill))) return undefined;
  await pair.promote();
  return { mend: pair.replicate };
}

type Ambush = (scene: Scene) => Promise<Caught | undefined>;

const at =
  (...choices: Moment[]): Ambush =>
  ({ wiretap, random }) =>
    wiretap.catch(random.pick(choices));

const inRebuild: Ambush = async (scene) => {
  const { primary } = await busyPrimary(scene);
  const [caught] = await Promise.all([at(...moments.MID_REBUILD)(scene), tell(primary, "FLUSHALL")]);
  return caught;
};

function cut(ambush: Ambush): Fault["strike"] {
  return async (scene) => {
    const caught = await ambush(scene);
    caught?.cut();
    return caught && {};
  };
}

function killServer(ambush: Ambush): Fault["strike"] {
  return async (scene) => {
    const caught = await ambush(scene);
    if (!caught) return undefined;
    await scene.servers[caught.server]?.stop("SIGKILL");
    caught.cut();
    return { without: caught.server, mend: () => scene.restart(caught.server) };
  };
}

/** Some pauses are short. Others outlast the server's locks and deadlines, and it wakes to a world that has moved on. */
function pauseServer(ambush: Ambush): Fault["strike"] {
  return async (scene) => {
    const caught = await ambush(scene);
    if (!caught) return undefined;
    const { pid } = scene.servers[caught.server] as Stockade;
    process.kill(pid, "SIGSTOP");
    caught.release();
    const woken = sleep(scene.random.pick([700, 1_800, 3_600, 5_500])).then(() => process.kill(pid, "SIGCONT"));
    return { without: caught.server, mend: () => woken };
  };
}

/** Long enough for the command to start, and to come to any moment of a move. */
const MOVE_WAIT_MS = 30_000;
/** Longer than a shard waits between rebuilds, and shorter than a database may be silent. */
const OLD_MAP_MS = 2_000;

function inMidMove(
  name: string,
  damage: (scene: Scene, caught: Caught) => Promise<Struck | undefined>,
  choices = moments.MID_MOVE,
): Fault {
  async function strike(scene: Scene): Promise<Struck | undefined> {
    const caught = await scene.wiretap.catch(scene.random.pick(choices), MOVE_WAIT_MS);
    return caught && damage(scene, caught);
  }
  return { name: `${name} in mid-move`, on: ["two-mysql"], strike };
}

function killEnd(end: "source" | "target"): Parameters<typeof inMidMove>[1] {
  return async ({ mover, mysql, west }, caught) => {
    const store = ((mover.target === "west") === (end === "target") ? west : mysql) as ThrowawayStore;
    await store.kill().finally(caught.release);
    await store.start();
    return {};
  };
}

const MOVE_FAULTS = [
  inMidMove("Mover killed", async ({ mover }, caught) => ({ mend: await mover.kill().finally(caught.cut) })),
  // Past its locks, so that it wakes to a source that has traded on.
  inMidMove("Mover stalled", async ({ random }, caught) => {
    const woken = sleep(random.pick([700, 3_600, 5_500])).then(caught.release);
    return { mend: () => woken };
  }),
  inMidMove("Server killed", async ({ servers, random, restart }, caught) => {
    const server = random.pick([...servers.keys()]);
    await servers[server]?.stop("SIGKILL").finally(caught.release);
    return { without: server, mend: () => restart(server) };
  }),
  // It wakes with a map that is out of date.
  inMidMove("Server paused", async ({ servers, random }, caught) => {
    const server = random.pick([...servers.keys()]);
    const { pid } = servers[server] as Stockade;
    process.kill(pid, "SIGSTOP");
    caught.release();
    const woken = sleep(5_500).then(() => process.kill(pid, "SIGCONT"));
    return { without: server, mend: () => woken };
  }),
  // The servers go on sending the shard's orders to the database that has given it up.
  inMidMove(
    "Maps kept old",
    async ({ wiretap }, caught) =>
      (await wiretap.holdAll(moments.OWNERS_ASKED, OLD_MAP_MS).finally(caught.release)) > 0 ? {} : undefined,
    [moments.GIVEN_UP],
  ),
  inMidMove("Source killed", killEnd("source")),
  inMidMove("Target killed", killEnd("target")),
];

const anywhere = (name: string, strike: Fault["strike"]): Fault => ({
  name,
  on: ["standalone", "sentinel", "cluster", "two-mysql"],
  strike,
});

export const FAULTS: Fault[] = [
  { name: "Redis wiped", on: TOPOLOGIES, strike: wipe },
  { name: "Redis killed", on: ["standalone"], strike: killRedis },
  { name: "Redis restored from an old snapshot", on: ["standalone"], strike: restoreSnapshot },
  anywhere("Redis full", fillMemory),
  { name: "Redis forgets orders", on: TOPOLOGIES, strike: forgetOrders },
  { name: "Sentinel failover, primary killed", on: ["sentinel"], strike: failOver("SIGKILL") },
  { name: "Sentinel failover, primary paused", on: ["sentinel"], strike: failOver("SIGSTOP") },
  { name: "Cluster failover, primary killed", on: ["cluster"], strike: failOver("SIGKILL") },
  { name: "Cluster failover, primary paused", on: ["cluster"], strike: failOver("SIGSTOP") },
  { name: "Cluster slot moved", on: ["cluster"], strike: moveSlot },
  anywhere("MySQL killed", (scene) =>
    killAndStart(scene, scene.random.pick([scene.mysql, scene.west ?? scene.mysql]) as ThrowawayStore),
  ),
  anywhere("MySQL read-only", makeReadOnly),
  { name: "MySQL failover", on: ["semi-sync"], strike: failOverMysql },
  { name: "Clock jumps", on: ["clock"], strike: jumpClock },
  anywhere("Redis reply lost", cut(at(moments.SCRIPT_RAN, moments.SCRIPT_RAN, moments.LOG_READ))),
  anywhere("MySQL reply lost", cut(at(moments.LOOK_UP_SENT, moments.OUTCOME_SENT))),
  anywhere("COMMIT's reply lost", cut(at(moments.COMMIT_SENT))),
  anywhere("Server killed in mid-flush", killServer(at(...moments.MID_FLUSH))),
  anywhere("Server killed in mid-rebuild", killServer(inRebuild)),
  anywhere("Server killed in mid-checkout", killServer(at(...moments.MID_CHECKOUT))),
  anywhere("Server paused in mid-flush", pauseServer(at(...moments.MID_FLUSH))),
  anywhere("Server paused in mid-rebuild", pauseServer(inRebuild)),
  anywhere("Server paused in mid-checkout", pauseServer(at(...moments.MID_CHECKOUT))),
  ...MOVE_FAULTS,
];
