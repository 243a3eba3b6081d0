import { eq } from "drizzle-orm";
import type { Database } from "../../db/database";
import { type WebhookRow, webhooks } from "../../db/schema/webhooks";
import { DAY_MS } from "../../stock/limits";
import type { Attempt } from "../../stock/views/webhooks";

const ATTEMPTS_KEPT = 10;
const MAX_DELAY_MS = DAY_MS / 24;
const GONE = 410;

type Standing = Pick<WebhookRow, "failures" | "dueAtMs" | "isPaused">;
export const IN_GOOD_STANDING: Standing = { failures: 0, dueAtMs: 0, isPaused: false };

function delayAfter(failures: number): number {
  return Math.min(1000 * 2 ** (failures - 1), MAX_DELAY_MS);
}

/** The day is the sum of its waits, so a server that was switched off does not use it up. */
export function afterFailure(earlierFailures: number, status: number | null, nowMs: number): Standing {
  const failures = earlierFailures + 1;
  let waitedMs = 0;
  for (let count = 1; count < failures; count += 1) waitedMs += delayAfter(count);
  return { failures, dueAtMs: nowMs + delayAfter(failures), isPaused: waitedMs >= DAY_MS || status === GONE };
}

/** Keeps the attempts, which come oldest first, with what `change` makes of the webhook as it is by now. */
export function recordAttempts(
  db: Database,
  key: string,
  attempts: Attempt[],
  change: (row: WebhookRow) => Partial<WebhookRow> = () => ({}),
): Promise<void> {
  return db.transaction(async (tx) => {
    const [row] = await tx.select().from(webhooks).where(eq(webhooks.key, key)).for("update");
    if (!row) return;
    const kept = [...attempts.toReversed(), ...row.attempts].slice(0, ATTEMPTS_KEPT);
    await tx
      .update(webhooks)
      .set({ ...change(row), attempts: kept })
      .where(eq(webhooks.key, key));
  });
}
