import type { Pool } from "mysql2/promise";
import type { Logger } from "pino";
import type { Failures } from "./failures";
import type { Keyspace } from "./protocol/keyspace";
import type { RunScript } from "./protocol/scripts";
import type { EngineCounters, RedisClient } from "./types";

/** What all shards share. */
export interface Stores {
  redis: RedisClient;
  keyspace: Keyspace;
  pool: Pool;
  counters: EngineCounters;
  failures: Failures;
  log: Logger;
}

/** What every part of the engine needs to work on one shard. */
export interface Shard extends Stores {
  number: number;
  script: RunScript;
}

/** How long a call waits for a rebuild or a store. */
export const WAIT_MS = 5_000;
export const RETRY_PAUSE_MS = 100;
