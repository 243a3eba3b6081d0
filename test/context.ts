import { inject } from "vitest";
import { insertShop } from "../lib/db/queries/shops";
import type { ShopKind } from "../lib/db/schema/shops";
import type { Caller } from "../lib/engine/types";
import { openContext } from "../lib/runtime/context";
import { createLog } from "../lib/runtime/log";
import type { Context } from "../lib/services/context";
import { createSplitDatabases, type Databases } from "./databases";
import { createThrowawayDatabase } from "./throwaway-stores";

export type TestContext = Context & { databases: Databases; redisUrl: string; close(): Promise<void> };

/** An empty database on the run's shared MySQL. */
export function freshDatabaseUrl(): Promise<string> {
  return createThrowawayDatabase(inject("databaseUrl"));
}

/** A new installation's three databases, on the run's shared MySQL. */
export function freshDatabases(): Promise<Required<Databases>> {
  return createSplitDatabases(inject("databaseUrl"));
}

/**
 * A real `Context` on fresh databases, with the worker not started. The shared Redis serves other files at
 * the same time, so a test that wipes or stops a store passes the URL of its own. Another context's `databases`
 * gives a second server of the same installation. LOG_LEVEL=debug shows the log.
 */
export async function openTestContext(
  stores: Partial<Databases> & { redisUrl?: string; redisCa?: string } = {},
): Promise<TestContext> {
  const redisUrl = stores.redisUrl ?? inject("redisUrl");
  const { databaseUrl, furtherDatabases } = stores;
  const databases = databaseUrl ? { databaseUrl, furtherDatabases } : await freshDatabases();
  const { context, close } = await openContext({
    ...databases,
    redisUrl,
    redisCa: stores.redisCa,
    publicUrl: "http://127.0.0.1:3000",
    log: createLog(process.env.LOG_LEVEL ?? "silent"),
  });
  return { ...context, databases, redisUrl, close };
}

/** Makes a shop, and gives a caller who acts in it. */
export async function createTestShop(context: Context, name = "Test shop", kind: ShopKind = "real"): Promise<Caller> {
  const { id, shard } = await insertShop(context, name, kind);
  return { shop: { id, shard }, actor: "key:test" };
}
