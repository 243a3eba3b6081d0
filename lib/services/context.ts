import type { Logger } from "pino";
import type { Database, PooledDatabase } from "../db/driver/database";
import type { Placement } from "../db/placement/placement";
import type { Engine } from "../engine/engine";
import type { RedisClient, ShopRef } from "../engine/types";
import type { Simulator } from "../simulator/simulator";
import type { HeavyWork } from "./heavy/heavy-work";
import type { FeedWatch } from "./history/feed-watch";
import type { Spool } from "./imports/spool";
import type { WebhookSender } from "./webhooks/sender";

/** What every use case runs on. Services take it as their first argument, and a checked `Caller` as their second. */
export interface Context {
  /** Accounts, keys, webhooks and the directory of shops. `lib/db/placement/tables.ts` lists what lives where. */
  home: PooledDatabase;
  /** The shop's own rows, wherever its shard is now. */
  dbOf(shop: ShopRef): Database;
  placement: Placement;
  redis: RedisClient;
  engine: Engine;
  simulator: Simulator;
  heavy: HeavyWork;
  spool: Spool;
  feed: FeedWatch;
  webhooks: WebhookSender;
  log: Logger;
  /** The home database's, for work that needs a connection of its own. Secret like any URL with a password. */
  databaseUrl: string;
  /** Whether MySQL is the private store, which never fails over. */
  isMysqlPrivate: boolean;
  /** Where people reach this installation, without a final slash: PUBLIC_URL, or else the server's own address. */
  publicUrl: string;
}
