import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { redisDaemon } from "../lib/runtime/stores/redis";
import type { Certificates } from "./certificates";
import { freePort } from "./free-port";
import { sayInstalls, startThrowaway, type ThrowawayStore } from "./throwaway-stores";

export interface RedisNode extends ThrowawayStore {
  port: number;
  /** Sends one command over the node's socket, on a connection of its own. */
  call(command: string, ...args: (string | number)[]): Promise<unknown>;
}

export interface RedisSet {
  /** Fit for REDIS_URL and `connectRedis`. */
  url: string;
  /** The data nodes, in any role. */
  nodes: RedisNode[];
  /** Those that are running and say that they are primaries now. */
  primaries(): Promise<RedisNode[]>;
  close(): Promise<void>;
}

export interface NodeOptions {
  password?: string;
  tls?: Certificates;
  env?: Record<string, string>;
}

const SENTINEL_PRIMARY = "stockade";
const FAILURE_TIMEOUT_MS = 1_000;
const SLOT_COUNT = 16_384;

/** One Redis on a loopback port. `lines` go into its configuration file. */
export async function startRedisNode(
  { password, tls, env }: NodeOptions = {},
  lines: string[] = [],
): Promise<RedisNode> {
  const port = await freePort();
  const config = [
    "bind 127.0.0.1",
    "repl-diskless-sync-delay 0",
    ...(password ? [`requirepass "${password}"`, `masterauth "${password}"`] : []),
    ...(tls
      ? [`tls-cert-file "${tls.certFile}"`, `tls-key-file "${tls.keyFile}"`, `tls-ca-cert-file "${tls.caFile}"`]
      : []),
    ...(tls ? ["tls-auth-clients no", "tls-replication yes", "tls-cluster yes"] : []),
    ...lines,
  ];
  const isSentinel = lines.some((line) => line.startsWith("sentinel "));
  const store = await startThrowaway((parent, sockets) => {
    const daemon = redisDaemon(parent, sockets, sayInstalls);
    const file = `${daemon.folder}.conf`;
    return {
      ...daemon,
      async prepare() {
        const launch = await daemon.prepare();
        // Failovers rewrite it.
        if (!existsSync(file)) await writeFile(file, `${config.join("\n")}\n`);
        const listenOn = [tls ? "--tls-port" : "--port", String(port)];
        return {
          ...launch,
          env: { ...launch.env, ...env },
          args: [file, ...launch.args, ...listenOn, ...(isSentinel ? ["--sentinel"] : [])],
        };
      },
    };
  });
  async function call(command: string, ...args: (string | number)[]): Promise<unknown> {
    const options = {
      password,
      protocol: 2,
      enableReadyCheck: false,
      retryStrategy: null,
      commandTimeout: 10_000,
    } as const;
    const redis = new Redis(store.socket, options).on("error", () => {});
    return redis.call(command, ...args).finally(() => redis.disconnect());
  }
  return Object.assign(store, { port, call, url: redisUrl("", [{ port }], { password, tls }) });
}

/** A primary, a replica and three sentinels, ready to fail over. */
export async function startRedisSentinel(options: NodeOptions = {}): Promise<RedisSet & { sentinels: RedisNode[] }> {
  const primary = await startRedisNode(options);
  const replica = await startRedisNode(options, [`replicaof 127.0.0.1 ${primary.port}`]);
  await untilReplicating([replica]);
  const lines = [
    `sentinel monitor ${SENTINEL_PRIMARY} 127.0.0.1 ${primary.port} 2`,
    `sentinel down-after-milliseconds ${SENTINEL_PRIMARY} ${FAILURE_TIMEOUT_MS}`,
    `sentinel failover-timeout ${SENTINEL_PRIMARY} ${3 * FAILURE_TIMEOUT_MS}`,
    ...(options.password ? [`sentinel auth-pass ${SENTINEL_PRIMARY} "${options.password}"`] : []),
  ];
  const sentinels = await Promise.all([1, 2, 3].map(() => startRedisNode(options, lines)));
  for (const sentinel of sentinels) await until(sentinel, ["INFO", "sentinel"], /status=ok.*slaves=1,sentinels=3/);
  const query = options.password ? `?sentinelPassword=${encodeURIComponent(options.password)}` : "";
  const url = `${redisUrl("+sentinel", sentinels, options)}/${SENTINEL_PRIMARY}${query}`;
  return { ...redisSet(url, [primary, replica], sentinels), sentinels };
}

/** Three primaries and, unless told otherwise, a replica of each: `nodes[i + 3]` starts as that of `nodes[i]`. */
export async function startRedisCluster(options: NodeOptions & { replicas?: boolean } = {}): Promise<RedisSet> {
  const members = await Promise.all(
    Array.from({ length: options.replicas === false ? 3 : 6 }, async () => {
      const busPort = await freePort();
      const node = await startRedisNode(options, [
        "cluster-enabled yes",
        `cluster-port ${busPort}`,
        `cluster-node-timeout ${FAILURE_TIMEOUT_MS}`,
        // A replica may take over however far behind it is.
        "cluster-replica-validity-factor 0",
        "cluster-allow-replica-migration no",
      ]);
      return { node, busPort };
    }),
  );
  const nodes = members.map(({ node }) => node);
  const [primaries, replicas] = [nodes.slice(0, 3), nodes.slice(3)];
  for (const [index, node] of nodes.entries()) {
    const firstSlot = (third: number) => Math.floor((SLOT_COUNT * third) / 3);
    await node.call("CLUSTER", "SET-CONFIG-EPOCH", index + 1);
    if (index < 3) await node.call("CLUSTER", "ADDSLOTSRANGE", firstSlot(index), firstSlot(index + 1) - 1);
    for (const other of members.slice(0, index)) {
      await node.call("CLUSTER", "MEET", "127.0.0.1", other.node.port, other.busPort);
    }
  }
  for (const node of nodes) await until(node, ["CLUSTER", "INFO"], /cluster_state:ok.*cluster_slots_ok:16384/s);
  for (const [index, replica] of replicas.entries()) {
    await replica.call("CLUSTER", "REPLICATE", String(await primaries[index].call("CLUSTER", "MYID")));
  }
  await untilReplicating(replicas);
  for (const node of nodes) await until(node, ["CLUSTER", "NODES"], new RegExp(`(slave .*){${replicas.length}}`, "s"));
  return redisSet(redisUrl("+cluster", primaries, options), nodes);
}

/** Waits until each of these replicas is in step with its primary. */
export async function untilReplicating(replicas: RedisNode[]): Promise<void> {
  for (const replica of replicas) await until(replica, ["INFO", "replication"], /master_link_status:up/);
}

async function until(node: RedisNode, [command, ...args]: string[], wanted: RegExp): Promise<void> {
  const deadline = Date.now() + 60_000;
  for (;;) {
    const reply = String(await node.call(command, ...args).catch((error) => error));
    if (wanted.test(reply)) return;
    if (Date.now() > deadline) throw new Error(`Redis on port ${node.port} never showed ${wanted}:\n${reply}`);
    await sleep(50);
  }
}

function redisUrl(topology: string, nodes: { port: number }[], { password, tls }: NodeOptions): string {
  const credentials = password ? `:${encodeURIComponent(password)}@` : "";
  return `redis${tls ? "s" : ""}${topology}://${credentials}${nodes.map(({ port }) => `127.0.0.1:${port}`).join(",")}`;
}

function redisSet(url: string, nodes: RedisNode[], others: RedisNode[] = []): RedisSet {
  return {
    url,
    nodes,
    async primaries() {
      const roles = await Promise.all(nodes.map((node) => node.call("ROLE").catch(() => [])));
      return nodes.filter((_, index) => (roles[index] as unknown[])[0] === "master");
    },
    async close() {
      await Promise.all([...nodes, ...others].map((node) => node.close()));
    },
  };
}
