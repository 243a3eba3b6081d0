import { defineScript, openCounters, trialKey } from "../trial/counters";
import { onlyLine, stockUpdate, whereSku } from "../trial/tables";
import type { OpenStrategy, SkuRef, TrialOrder } from "../types";

const FULL_ENTRIES = 500;
const OLD_MS = 500;

/** Replies with the buffer's length, or 0 for a refusal. */
const MOVE = `
  if tonumber(redis.call("GET", KEYS[1]) or 0) + tonumber(ARGV[1]) < 0 then return 0 end
  redis.call("INCRBY", KEYS[1], ARGV[1])
  return redis.call("RPUSH", KEYS[2], ARGV[2])`;

type BufferedChange = [order: TrialOrder, change: number];

/** An atomic script answers at once, and leaves the order in a Redis list. That goes to MySQL when full or old. */
export const luaBuffered: OpenStrategy = async (stores, setup) => {
  const { tables, basics } = await openCounters(stores, setup);
  const script = defineScript(stores.redis, "trial_move", { lua: MOVE, numberOfKeys: 2 });
  const buffer = trialKey(stores, "buffer");
  let selling = true;
  let wake = (): void => {};

  async function move(order: TrialOrder, sign: 1 | -1): Promise<boolean> {
    const line = onlyLine(order);
    const entry: BufferedChange = [order, sign * line.quantity];
    const length = await script(trialKey(stores, line), buffer, entry[1], JSON.stringify(entry));
    if (length >= FULL_ENTRIES) wake();
    return length > 0;
  }

  /** Gives the number of entries written. */
  async function writeBatch(): Promise<number> {
    const entries = ((await stores.redis.lpop(buffer, FULL_ENTRIES)) ?? []).map(
      (text): BufferedChange => JSON.parse(text),
    );
    const totals = new Map<string, [SkuRef, number]>();
    for (const [order, change] of entries) {
      const line = onlyLine(order);
      const key = whereSku(line);
      totals.set(key, [line, change + (totals.get(key)?.[1] ?? 0)]);
    }
    if (entries.length === 0) return 0;
    await tables.commit([
      ...tables.rows.placed(entries.filter(([, change]) => change < 0).map(([order]) => order)),
      ...tables.rows.stepped(
        entries.filter(([, change]) => change > 0).map(([order]) => order),
        "cancel",
      ),
      ...[...totals.values()].map(([sku, total]) => stockUpdate(sku, total)),
    ]);
    return entries.length;
  }

  async function writeBehind(): Promise<void> {
    for (let last = false; !last; ) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, OLD_MS);
      });
      last = !selling;
      while ((await writeBatch()) === FULL_ENTRIES);
    }
  }

  const writing = writeBehind();
  // Its failure is for `drain` to report.
  const ended = writing.catch(() => {});
  return {
    ...basics,
    buy: (order) => move(order, -1),
    cancel: async (order) => void (await move(order, 1)),
    drain() {
      selling = false;
      return writing;
    },
    async close() {
      selling = false;
      wake();
      await ended;
      await basics.close?.();
    },
  };
};
