import { inject } from "vitest";
import { insertShop } from "../lib/db/queries/shops";
import type { ShopKind } from "../lib/db/schema/shops";
import type { Caller } from "../lib/engine/types";
import { openContext } from "../lib/runtime/context";
import { createLog } from "../lib/runtime/log";
import type { Context } from "../lib/services/context";
import { createThrowawayDatabase } from "./throwaway-stores";

export type TestContext = Context & { redisUrl: string; close(): Promise<void> };

/** An empty database on the run's shared MySQL. */
export function freshDatabaseUrl(): Promise<string> {
  return createThrowawayDatabase(inject("databaseUrl"));
}

/**
 * A real `Context` on a fresh, migrated database, with the worker not started. The shared Redis serves other files at
 * the same time, so a test that wipes or stops a store passes the URL of its own. Another context's `databaseUrl`
 * gives a second server of the same installation. LOG_LEVEL=debug shows the log.
 */
export async function openTestContext(
  stores: { databaseUrl?: string; redisUrl?: string; redisCa?: string } = {},
): Promise<TestContext> {
  const redisUrl = stores.redisUrl ?? inject("redisUrl");
  const { context, close } = await openContext({
    databaseUrl: stores.databaseUrl ?? (await freshDatabaseUrl()),
    redisUrl,
    redisCa: stores.redisCa,
    publicUrl: "http://127.0.0.1:3000",
    log: createLog(process.env.LOG_LEVEL ?? "silent"),
  });
  return { ...context, redisUrl, close };
}

/** Makes a shop, and gives a caller who acts in it. */
export async function createTestShop({ db }: Context, name = "Test shop", kind: ShopKind = "real"): Promise<Caller> {
  const { id, shard } = await insertShop(db, name, kind);
  return { shop: { id, shard }, actor: "key:test" };
}
