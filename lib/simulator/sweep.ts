import { trialLedger, trialOrders, trialStock, trialUnits } from "../db/schema/simulations";
import { SIMULATION_SHARD } from "../stock/installation/shards";
import { trialKey } from "./trial/counters";
import type { SimulatorStores } from "./types";

/** Short transactions leave the disk to real orders in between. */
const DELETED_AT_ONCE = 5_000;

/** Deletes all that any strategy has left in either store. It can be cut short anywhere, and run again. */
export async function sweep(stores: SimulatorStores): Promise<void> {
  const { placement, redis, engine } = stores;
  const db = placement.dbOf(SIMULATION_SHARD);
  // The rows name the keys, so the keys go first.
  const skus = await db.select({ shop: trialStock.shopId, sku: trialStock.skuKey }).from(trialStock);
  await redis.unlink([trialKey(stores, "buffer"), ...skus.map((sku) => trialKey(stores, sku))]);
  for (const table of [trialOrders, trialLedger, trialUnits, trialStock]) {
    for (let more = true; more; ) {
      const [{ affectedRows }] = await db.delete(table).limit(DELETED_AT_ONCE);
      more = affectedRows === DELETED_AT_ONCE;
    }
  }
  await engine.clearSimulations();
}
