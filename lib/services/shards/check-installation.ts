import type { StoreHealth } from "../../stock/installation/health";
import { type DatabaseView, SIMULATION_SHARD } from "../../stock/installation/shards";
import type { Context } from "../context";

/** The round trips are Redis's and the home database's. There is a `cause` only if no shop at all can take an order. */
export interface InstallationHealth extends StoreHealth {
  databases: (DatabaseView & StoreHealth)[];
}

export async function checkInstallation({ engine, placement }: Context): Promise<InstallationHealth> {
  const checking = placement.sites.map(async (site) => ({
    name: site.name,
    shards: placement.shardsOf(site),
    ...(await engine.health(site.name)),
  }));
  const databases = await Promise.all(checking);
  const { redisMs, mysqlMs } = databases[0] as StoreHealth;
  const selling = databases.filter(({ shards }) => shards.some((shard) => shard !== SIMULATION_SHARD));
  const cause = selling.every((each) => each.cause) ? (selling[0]?.cause ?? null) : null;
  return { redisMs, mysqlMs, cause, databases };
}
