import { eq } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { type WebhookRow, webhooks } from "../../db/schema/webhooks";
import { DAY_MS } from "../../stock/limits";
import { type Attempt, RETRY_DAYS } from "../../stock/views/webhooks";

const ATTEMPTS_KEPT = 10;
const MAX_BACKOFF_MS = DAY_MS / 24;
/** Up to this share is added to a wait, so that webhooks which failed together do not come back together. */
const JITTER = 0.25;
const GONE = 410;

type Standing = Pick<WebhookRow, "failures" | "waitedMs" | "dueAtMs" | "isPaused">;
export const IN_GOOD_STANDING: Standing = { failures: 0, waitedMs: 0, dueAtMs: 0, isPaused: false };

/** Its days are the sum of its waits, so a server that was switched off does not use them up. */
export function afterFailure(
  before: Standing,
  { status, retryAfterSeconds = 0 }: Pick<Attempt, "status" | "retryAfterSeconds">,
  nowMs: number,
): Standing {
  const leastMs = Math.max(Math.min(1000 * 2 ** before.failures, MAX_BACKOFF_MS), 1000 * retryAfterSeconds);
  const delayMs = Math.round(leastMs * (1 + JITTER * Math.random()));
  const isPaused = before.waitedMs >= RETRY_DAYS * DAY_MS || status === GONE;
  return { failures: before.failures + 1, waitedMs: before.waitedMs + delayMs, dueAtMs: nowMs + delayMs, isPaused };
}

/** Keeps the attempts, which come oldest first, with what `change` makes of the webhook as it is by now. */
export function recordAttempts(
  home: Database,
  key: string,
  attempts: Attempt[],
  change: (row: WebhookRow) => Partial<WebhookRow> = () => ({}),
): Promise<void> {
  return home.transaction(async (tx) => {
    const [row] = await tx.select().from(webhooks).where(eq(webhooks.key, key)).for("update");
    if (!row) return;
    const kept = [...attempts.toReversed(), ...row.attempts].slice(0, ATTEMPTS_KEPT);
    await tx
      .update(webhooks)
      .set({ ...change(row), attempts: kept })
      .where(eq(webhooks.key, key));
  });
}
