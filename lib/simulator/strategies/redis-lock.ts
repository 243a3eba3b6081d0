import { Mutex } from "redis-semaphore";
import { openCounters, trialKey } from "../trial/counters";
import { onlyLine } from "../trial/tables";
import type { OpenStrategy } from "../types";

/** The library renews the lock from a timer, where an error that it threw would end the process. */
class WatchedLock extends Mutex {
  protected override _refresh(): Promise<boolean> {
    return super._refresh().catch(() => false);
  }
}

/** A distributed lock, renewed by a watchdog, around the check and the deduction. MySQL is written outside it. */
export const redisLock: OpenStrategy = async (stores, setup) => {
  const { redis } = stores;
  const { tables, basics } = await openCounters(stores, setup);
  const lastInLine = new Map<string, Promise<boolean>>();

  async function deductUnderLock(key: string, quantity: number): Promise<boolean> {
    const lock = new WatchedLock(redis, key, { lockTimeout: 5_000, onLockLost: () => {} });
    await lock.acquire();
    try {
      if (Number(await redis.get(key)) < quantity) return false;
      await redis.decrby(key, quantity);
      return true;
    } finally {
      await lock.release();
    }
  }

  return {
    ...basics,
    async buy(order) {
      const line = onlyLine(order);
      const key = trialKey(stores, line);
      if (Number(await redis.get(key)) < line.quantity) return false;
      // A process's buyers queue here, so that only the first of them polls Redis for the lock.
      const turn = Promise.resolve(lastInLine.get(key)).then(() => deductUnderLock(key, line.quantity));
      lastInLine.set(key, turn);
      return (await turn) && tables.record(order);
    },
  };
};
