import type { PoolConnection } from "mysql2/promise";
import { run } from "../../db/driver/plain-mysql";
import { HOME, SIMULATION_SHARD } from "../../stock/installation/shards";
import { fingerprintOf, randomId } from "../../util/ids";
import type { RedisClient } from "../types";
import { shardKeys } from "./keys";

/** Far longer than the worker leaves between its calls of `dropAbandoned`. */
const ABANDONED_MS = 60 * 60 * 1000;

/**
 * Which Redis keys belong to this database. A copy of it has the same installation id, so the prefix also has a hash of
 * where the database lives. Otherwise one copy could commit the other's orders.
 */
export class Keyspace {
  installationId = "";
  /** Until the database has answered, one that nobody else has. */
  prefix = `${randomId()}:`;

  /** True where the database has moved since the last call, as in a failover, or has been replaced. */
  async refresh(connection: PoolConnection): Promise<boolean> {
    const [[row]] = await run<[[Buffer, Buffer, ...unknown[]][]]>(connection, [
      "SELECT id, database_name, DATABASE(), @@hostname, @@port, @@datadir /*!80000 , @@server_uuid */ FROM installation",
    ]);
    if (!row) return false;
    const [id, name, ...address] = row;
    // Two MariaDB servers can give the same address. Home keeps the prefix that it has without further databases.
    if (`${name}` !== HOME) address.push(`${name}`);
    const before = this.prefix;
    this.installationId = `${id}`;
    this.prefix = `${id}:${fingerprintOf(address)}:`;
    return this.prefix !== before;
  }

  /** Frees what any of the installation's databases left behind when it moved. Redis is only a cache, so a mistake costs a rebuild. */
  async dropAbandoned(redis: RedisClient): Promise<void> {
    const registry = `${this.installationId}:prefixes`;
    await redis.hset(registry, this.prefix, Date.now());
    for (const [prefix, seenAtMs] of Object.entries(await redis.hgetall(registry))) {
      if (Date.now() - Number(seenAtMs) < ABANDONED_MS) continue;
      for (let shard = 0; shard <= SIMULATION_SHARD; shard += 1) await redis.unlink(shardKeys(prefix, shard));
      await redis.hdel(registry, prefix);
    }
  }
}
