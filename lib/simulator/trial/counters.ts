import type { RedisClient } from "../../engine/types";
import type { Setup, SimulatorStores, SkuRef, Strategy } from "../types";
import { onlyLine, TrialTables } from "./tables";

/** One hash tag, so that a script may use several of them on Redis Cluster. */
export function trialKey({ engine }: SimulatorStores, name: SkuRef | "buffer"): string {
  return `${engine.keyPrefix}{trial}:${name === "buffer" ? name : `${name.shop}:${name.sku}`}`;
}

export function defineScript(
  redis: RedisClient,
  name: string,
  script: { lua: string; numberOfKeys: number },
): (...args: (string | number)[]) => Promise<number> {
  redis.defineCommand(name, script);
  const commands = redis as unknown as Record<string, (...args: unknown[]) => Promise<number>>;
  return (commands[name] as (typeof commands)[string]).bind(redis);
}

export interface Counters {
  tables: TrialTables;
  /** All of a strategy but `buy`. */
  basics: Omit<Strategy, "buy">;
}

/** For the rivals that keep a counter per SKU in Redis, in front of the trial tables. */
export async function openCounters(stores: SimulatorStores, setup: Setup): Promise<Counters> {
  const { redis } = stores;
  const tables = await TrialTables.open(stores, setup);
  const { basics } = tables;
  try {
    await Promise.all(setup.skus.map((sku) => redis.set(trialKey(stores, sku), sku.stock)));
  } catch (error) {
    await basics.close?.();
    throw error;
  }

  return {
    tables,
    basics: {
      ...basics,
      async cancel(order) {
        const line = onlyLine(order);
        await basics.cancel(order);
        await redis.incrby(trialKey(stores, line), line.quantity);
      },
      async wipe() {
        await redis.unlink([trialKey(stores, "buffer"), ...setup.skus.map((sku) => trialKey(stores, sku))]);
        for (const sku of setup.skus) await redis.set(trialKey(stores, sku), await tables.available(sku));
      },
      async readStock(sku) {
        const mysql = await tables.available(sku);
        return { redis: Number(await redis.get(trialKey(stores, sku))), mysql };
      },
    },
  };
}
