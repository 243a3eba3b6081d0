import { openCounters, trialKey } from "../trial/counters";
import { onlyLine } from "../trial/tables";
import type { OpenStrategy } from "../types";

/** GET, a pause, then a DECR that sells only if it leaves 0 or more. A loser's deduction stays in Redis. */
export const redisDecr: OpenStrategy = async (stores, setup) => {
  const { tables, basics } = await openCounters(stores, setup);
  return {
    ...basics,
    async buy(order) {
      const line = onlyLine(order);
      const key = trialKey(stores, line);
      if (Number(await stores.redis.get(key)) < line.quantity) return false;
      await setup.pause?.();
      return (await stores.redis.decrby(key, line.quantity)) >= 0 && tables.record(order);
    },
  };
};
