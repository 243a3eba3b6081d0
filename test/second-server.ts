// What a test needs to put another server, or parts of one, beside a running one.
import { withConnection } from "../lib/db/driver/plain-mysql";
import { Shards } from "../lib/engine/shards";
import type { RunningServer } from "../lib/runtime/server";
import type { Context } from "../lib/services/context";
import type { Wiretap } from "./chaos/wiretap";
import { type Databases, environmentOf } from "./databases";
import type { Environment } from "./stockade";

/** The settings that name the server's databases. */
export function environmentOfServer({ context }: RunningServer): Environment {
  const [home, ...further] = context.placement.named;
  const furtherDatabases = Object.fromEntries(further.map(({ name, url }) => [name, url]));
  return environmentOf({ databaseUrl: home.url, furtherDatabases });
}

/** The same databases, each behind a proxy. */
export async function tapDatabases(wiretap: Wiretap, databases: Databases): Promise<Databases> {
  const furtherDatabases = {};
  for (const [name, url] of Object.entries(databases.furtherDatabases ?? {})) {
    furtherDatabases[name] = await wiretap.proxyMysql(0, url);
  }
  return { databaseUrl: await wiretap.proxyMysql(0, databases.databaseUrl), furtherDatabases };
}

/** A second engine's shards, to drive by hand. They use the context's connections. */
export async function openShards({ redis, placement, engine, log }: Context): Promise<Shards> {
  const shards = new Shards({ redis, placement, counters: { ...engine.counters }, failures: engine.failures, log });
  for (const { pool, keyspace } of placement.named.map((site) => shards.storesOf(site))) {
    await withConnection(pool, (connection) => keyspace.refresh(connection));
  }
  return shards;
}
