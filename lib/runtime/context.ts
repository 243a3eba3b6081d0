import type { Logger } from "pino";
import { migrateDatabase } from "../db/driver/migrate";
import { Placement } from "../db/placement/placement";
import { createEngine } from "../engine/engine";
import type { Context } from "../services/context";
import { HeavyWork } from "../services/heavy/heavy-work";
import { FeedWatch } from "../services/history/feed-watch";
import { Spool } from "../services/imports/spool";
import { recordFirstHome } from "../services/live/liveness";
import { AddressGuard } from "../services/webhooks/address-guard";
import { WebhookSender } from "../services/webhooks/sender";
import { Simulator } from "../simulator/simulator";
import { refuseUnfinished } from "./backup/unfinished";
import { Cleanup } from "./cleanup";
import { checkDatabase, withOwnConnection } from "./database";
import { admit, claimHome, type Databases } from "./further-databases";
import { LUA_FOLDER, MIGRATIONS_FOLDER } from "./paths";
import { connectRedis } from "./redis";

export interface ContextOptions extends Databases {
  isMysqlPrivate?: boolean;
  redisUrl: string;
  redisCa?: string;
  publicUrl: string;
  webhookAllow?: string[];
  log: Logger;
}

export interface OpenContext {
  context: Context;
  /** Finishes what the engine has in flight, and closes every connection. */
  close(): Promise<void>;
}

/** Connects to running stores, checks them and migrates. */
export function openContext(options: ContextOptions): Promise<OpenContext> {
  const { databaseUrl, isMysqlPrivate = false, redisUrl, redisCa, publicUrl, log } = options;
  return Cleanup.guard(async (cleanup) => {
    await checkDatabase(databaseUrl);
    await withOwnConnection(databaseUrl, refuseUnfinished);
    const redis = await connectRedis(redisUrl, redisCa);
    cleanup.add(() => redis.disconnect());
    await migrateDatabase(databaseUrl, MIGRATIONS_FOLDER);
    const placement = new Placement({ homeUrl: databaseUrl, further: options.furtherDatabases ?? {}, admit, log });
    cleanup.add(() => placement.close());
    const home = placement.home.db;
    await claimHome(home);
    await placement.start();
    const engine = await createEngine({ placement, redis, luaFolder: LUA_FOLDER, log });
    cleanup.add(() => engine.close());
    await recordFirstHome({ home, isMysqlPrivate });
    const simulator = new Simulator({ placement, redis, engine }, log);
    cleanup.add(() => simulator.close());
    cleanup.add(() => simulator.close());
    const [heavy, feed] = [new HeavyWork(engine.counters), new FeedWatch(placement)];
    cleanup.add(() => feed.stop());
    const webhooks = new WebhookSender(new AddressGuard(options.webhookAllow));
    cleanup.add(() => webhooks.close());
    return {
      context: {
        home,
        dbOf: ({ shard }) => placement.dbOf(shard),
        placement,
        redis,
        engine,
        simulator,
        heavy,
        spool: new Spool(),
        feed,
        webhooks,
        log,
        databaseUrl,
        isMysqlPrivate,
        publicUrl,
      },
      close: cleanup.run,
    };
  });
}
