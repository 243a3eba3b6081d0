import { openCounters, trialKey } from "../trial/counters";
import { onlyLine } from "../trial/tables";
import type { OpenStrategy } from "../types";

/** GET, a pause, then a DECR whose result nobody looks at. */
export const redisCheckThenDecr: OpenStrategy = async (stores, setup) => {
  const { tables, basics } = await openCounters(stores, setup);
  return {
    ...basics,
    async buy(order) {
      const line = onlyLine(order);
      const key = trialKey(stores, line);
      if (Number(await stores.redis.get(key)) < line.quantity) return false;
      await setup.pause?.();
      await stores.redis.decrby(key, line.quantity);
      return tables.record(order);
    },
  };
};
