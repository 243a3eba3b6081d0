import type { Logger } from "pino";
import type { Database } from "../db/driver/database";
import type { Engine } from "../engine/engine";
import type { RedisClient } from "../engine/types";
import type { Simulator } from "../simulator/simulator";
import type { HeavyWork } from "./heavy/heavy-work";
import type { FeedWatch } from "./history/feed-watch";
import type { Spool } from "./imports/spool";
import type { WebhookSender } from "./webhooks/sender";

/** What every use case runs on. Services take it as their first argument, and a checked `Caller` as their second. */
export interface Context {
  db: Database;
  redis: RedisClient;
  engine: Engine;
  simulator: Simulator;
  heavy: HeavyWork;
  spool: Spool;
  feed: FeedWatch;
  webhooks: WebhookSender;
  log: Logger;
  /** Secret like any URL with a password. For work that needs a pool of its own, as the simulator's does. */
  databaseUrl: string;
  /** Whether MySQL is the private store, which never fails over. */
  isMysqlPrivate: boolean;
  /** Where people reach this installation, without a final slash: PUBLIC_URL, or else the server's own address. */
  publicUrl: string;
}
