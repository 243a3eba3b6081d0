import type { Logger } from "pino";
import type { Connections } from "../db/driver/plain-mysql";
import type { Placement } from "../db/placement/placement";
import type { Site } from "../db/placement/site";
import type { JointFlushes } from "./commit/joint-flushes";
import type { LookUps } from "./decide/look-ups";
import type { Scheduler } from "./decide/scheduler";
import type { Failures } from "./failures";
import type { Keyspace } from "./protocol/keyspace";
import type { RunScript } from "./protocol/scripts";
import type { EngineCounters, RedisClient } from "./types";

/** What all shards share. */
export interface Shared {
  redis: RedisClient;
  placement: Placement;
  counters: EngineCounters;
  failures: Failures;
  log: Logger;
}

/** What the shards of one database share. Nothing of it waits for another database. */
export interface Stores extends Shared {
  site: Site;
  pool: Connections;
  keyspace: Keyspace;
  lookUps: LookUps;
  joint: JointFlushes;
  scheduler: Scheduler;
}

/** What every part of the engine needs to work on one shard, in one database. After a move there is another. */
export interface Shard extends Stores {
  number: number;
  script: RunScript;
}

/** How long a call waits for a rebuild or a store. */
export const WAIT_MS = 5_000;
export const RETRY_PAUSE_MS = 100;
