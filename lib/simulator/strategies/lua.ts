import { defineScript, openCounters, trialKey } from "../trial/counters";
import { onlyLine } from "../trial/tables";
import type { OpenStrategy } from "../types";

const DEDUCT = `
  if tonumber(redis.call("GET", KEYS[1]) or 0) < tonumber(ARGV[1]) then return 0 end
  redis.call("DECRBY", KEYS[1], ARGV[1])
  return 1`;

/** An atomic script, then one MySQL transaction per order. */
export const lua: OpenStrategy = async (stores, setup) => {
  const { tables, basics } = await openCounters(stores, setup);
  const deduct = defineScript(stores.redis, "trial_deduct", { lua: DEDUCT, numberOfKeys: 1 });
  return {
    ...basics,
    async buy(order) {
      const line = onlyLine(order);
      return (await deduct(trialKey(stores, line), line.quantity)) === 1 && tables.record(order);
    },
  };
};
