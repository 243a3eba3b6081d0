import type { Pool } from "mysql2/promise";
import type { Logger } from "pino";
import type { RunScript } from "./protocol/scripts";
import type { EngineCounters } from "./types";

/** What every part of the engine needs to work on one shard. */
export interface Shard {
  number: number;
  script: RunScript;
  pool: Pool;
  counters: EngineCounters;
  log: Logger;
}

/** How long Redis keeps an order after it closes, and a sale's allowances after it ends. */
export const KEEP_CLOSED_MS = 60 * 60 * 1000;
/** How long a call waits for a rebuild or a store. */
export const WAIT_MS = 5_000;
export const RETRY_PAUSE_MS = 100;
