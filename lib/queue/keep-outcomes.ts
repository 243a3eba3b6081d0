// What becomes of stored outcomes apart from deciding: the old ones go, and those of 0.2.0 come in.
import { deleteOutcomesBefore, insertOutcomes, outcomeRow, rowsThatFit } from "../db/queries/queue-outcomes";
import type { Context } from "../services/context";
import { DAY_MS } from "../stock/limits";
import { type Refusal, type Result, UNAVAILABLE } from "../stock/results";

const KEPT_MS = 30 * DAY_MS;
const FORGET_EVERY_MS = 10 * 60 * 1000;
const ENTRIES_AT_ONCE = 100;

/** Not at the start: after a stop of any length, what the broker delivers again must find its outcome. */
export function forgetOldOutcomes({ home, log }: Context, ended: AbortSignal): void {
  async function forget(): Promise<void> {
    let hasMore = true;
    while (hasMore && !ended.aborted) hasMore = await deleteOutcomesBefore(home.$client, Date.now() - KEPT_MS);
  }
  if (ended.aborted) return;
  const timer = setInterval(() => {
    forget().catch((error: unknown) => log.warn({ cause: String(error) }, "Old outcomes of messages were not deleted"));
  }, FORGET_EVERY_MS);
  ended.addEventListener("abort", () => clearInterval(timer));
}

/** 0.2.0 kept its latest refusals in a Redis list. */
export async function adoptRefusals({ home, redis, engine, log }: Context): Promise<Result> {
  const key = `${engine.keyPrefix}queue-refusals`;
  try {
    for (let start = 0; ; start += ENTRIES_AT_ONCE) {
      const entries = await redis.lrange(key, start, start + ENTRIES_AT_ONCE - 1);
      if (entries.length === 0) break;
      const rows = entries.map((entry) => outcomeRow(...(JSON.parse(entry) as [string, Refusal])));
      while (rows.length > 0) await insertOutcomes(home.$client, rows.splice(0, rowsThatFit(rows)));
    }
    await redis.unlink(key);
    return { ok: true };
  } catch (error) {
    log.debug({ cause: String(error) }, "Redis was not searched for an older version's refusals");
    return UNAVAILABLE;
  }
}
