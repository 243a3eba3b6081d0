import { eq } from "drizzle-orm";
import { read, run, withConnection } from "../db/driver/plain-mysql";
import { shopDirectory } from "../db/schema/shops";
import { SIMULATION_SHARD } from "../stock/installation/shards";
import { COMMIT, lockCheckpoint, saveCheckpoint } from "./commit/checkpoint";
import { shardKeys } from "./protocol/keys";
import type { Shards } from "./shards";

/** Records go before their history, so that a rebuild between two slices finds none to put back. */
const SHOP_TABLES = [
  "orders",
  "operations",
  "sale_buyers",
  "sales",
  "skus",
  "sku_places",
  "products",
  "ledger",
  "headlines",
];
/** Short transactions leave the disk to real orders in between. */
const DELETED_AT_ONCE = 5_000;

export async function dropSimulationKeys(shards: Shards): Promise<void> {
  const { redis, keyspace } = shards.get(SIMULATION_SHARD).shard;
  await redis.unlink(shardKeys(keyspace.prefix, SIMULATION_SHARD));
}

export async function clearSimulations(shards: Shards): Promise<void> {
  await withConnection(shards.get(SIMULATION_SHARD).shard.pool, async (connection) => {
    const [shops] = await run<[[number][]]>(connection, [`SELECT id FROM shops WHERE shard = ${SIMULATION_SHARD}`]);
    if (shops.length === 0) return;

    // An empty token tells the worker that the shard is unused, so it neither flushes nor reloads it.
    const checkpoint = await read(connection, lockCheckpoint(SIMULATION_SHARD));
    const unused = { ...checkpoint, token: "", recentTokens: "", rebuiltAtMs: 0 };
    await dropSimulationKeys(shards);
    await run(connection, [...saveCheckpoint(unused), ...COMMIT]);

    for (const [shopId] of shops) {
      for (const table of SHOP_TABLES) {
        const statement = `DELETE FROM ${table} WHERE shop_id = ${shopId} LIMIT ${DELETED_AT_ONCE}`;
        for (let more = true; more; ) {
          const [{ affectedRows }] = await run<[{ affectedRows: number }]>(connection, [statement]);
          more = affectedRows === DELETED_AT_ONCE;
        }
      }
      await run(connection, [`DELETE FROM shops WHERE id = ${shopId}`]);
    }
    await run(connection, [`DELETE FROM skipped_seqs WHERE shard = ${SIMULATION_SHARD}`]);
    shards.idFilters.forget(SIMULATION_SHARD);
    // A straggling call may have loaded the shard again meanwhile.
    await dropSimulationKeys(shards);
  });
  await shards.shared.placement.home.db.delete(shopDirectory).where(eq(shopDirectory.kind, "simulation"));
}
