import { and, eq, type SQL } from "drizzle-orm";
import { webhooks } from "../../db/schema/webhooks";
import type { Caller } from "../../engine/types";
import { DAY_MS } from "../../stock/limits";
import type { Refusal, Result } from "../../stock/results";
import type { Attempt } from "../../stock/views/webhooks";
import type { OfWebhook, RotateSecret } from "../../stock/webhook-commands";
import { fingerprintOf, randomId } from "../../util/ids";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { IN_GOOD_STANDING, recordAttempts } from "./attempts";
import type { SecretResult } from "./create-webhook";
import { newWebhookSecret } from "./sender";

/** The longest wait for a receiver, and for MySQL on either side of it. */
const TEST_DEADLINE_MS = 25_000;

function named({ shop }: Caller, id: string): SQL | undefined {
  return and(eq(webhooks.shopId, shop.id), eq(webhooks.id, id));
}

function notFound(id: string): Refusal {
  return { ok: false, code: "not_found", what: "webhook", id };
}

export function deleteWebhook(context: Context, caller: Caller, { id }: OfWebhook): Promise<Result> {
  return orUnavailable<object>(context, async () => {
    const [{ affectedRows }] = await context.db.delete(webhooks).where(named(caller, id));
    return affectedRows > 0 ? { ok: true } : notFound(id);
  });
}

/** Tries again at once from where it stopped, with a new day of retries. */
export function resumeWebhook(context: Context, caller: Caller, { id }: OfWebhook): Promise<Result> {
  return orUnavailable<object>(context, async () => {
    const [{ affectedRows }] = await context.db.update(webhooks).set(IN_GOOD_STANDING).where(named(caller, id));
    return affectedRows > 0 ? { ok: true } : notFound(id);
  });
}

/** For a day the old secret signs too, so that the receiver can change over without refusing anything. */
export function rotateSecret(context: Context, caller: Caller, { id, requestId }: RotateSecret): Promise<SecretResult> {
  const fingerprint = fingerprintOf([caller.actor, requestId]);
  return orUnavailable(context, () =>
    context.db.transaction(async (tx): Promise<SecretResult> => {
      const [row] = await tx.select().from(webhooks).where(named(caller, id)).for("update");
      if (!row) return notFound(id);
      if (row.fingerprint === fingerprint) return { ok: true, id, secret: row.secret, replayed: true };
      const secret = newWebhookSecret();
      await tx
        .update(webhooks)
        .set({ secret, fingerprint, oldSecret: row.secret, oldSecretEndsAtMs: Date.now() + DAY_MS })
        .where(eq(webhooks.key, row.key));
      return { ok: true, id, secret, replayed: false };
    }),
  );
}

/** Sends a signed batch of no events. It changes neither the webhook's place nor its retries. */
export function testWebhook(
  context: Context,
  caller: Caller,
  { id }: OfWebhook,
): Promise<Result<{ attempt: Attempt }>> {
  async function test(): Promise<Result<{ attempt: Attempt }>> {
    const [row] = await context.db.select().from(webhooks).where(named(caller, id));
    if (!row) return notFound(id);
    const attempt = await context.webhooks.send(row, `msg_${row.key}_test_${randomId()}`, []);
    await recordAttempts(context.db, row.key, [attempt]);
    return { ok: true, attempt };
  }
  return context.heavy.admit(caller, () => orUnavailable(context, test, TEST_DEADLINE_MS));
}
