import { and, eq, type SQL } from "drizzle-orm";
import { webhooks } from "../../db/schema/webhooks";
import type { Caller } from "../../engine/types";
import { OfWebhook, RotateSecret } from "../../stock/commands/webhooks";
import { DAY_MS } from "../../stock/limits";
import type { Refusal, Result } from "../../stock/results";
import type { Attempt } from "../../stock/views/webhooks";
import { fingerprintOf, randomId } from "../../util/ids";
import { isLive } from "../live/gate";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { IN_GOOD_STANDING, recordAttempts } from "./attempts";
import type { SecretResult } from "./create-webhook";
import { changeWebhooksAs, holderOf, type Manager } from "./holders";
import { newWebhookSecret } from "./sender";

/** The longest wait for a receiver, and for MySQL on either side of it. */
const TEST_DEADLINE_MS = 25_000;

function named({ shop }: Caller, id: string): SQL | undefined {
  return and(eq(webhooks.shopId, shop.id), eq(webhooks.id, id));
}

function notFound(id: string): Refusal {
  return { ok: false, code: "not_found", what: "webhook", id };
}

export const deleteWebhook = defineWrite(
  { input: OfWebhook, role: "owner", key: "write" },
  (context, caller, { id }): Promise<Result> =>
    orUnavailable<object>(context, async () => {
      const [{ affectedRows }] = await context.home.delete(webhooks).where(named(caller, id));
      return affectedRows > 0 ? { ok: true } : notFound(id);
    }),
);

/**
 * Tries again at once from where it stopped, with all its retries ahead. Whoever resumes one whose holder has lost
 * access takes it over. Any other stays its holder's, or a "Try now" would save it from their removal.
 */
export const resumeWebhook = defineWrite(
  { input: OfWebhook, role: "owner", key: "write" },
  (context, caller: Manager, { id }): Promise<Result> =>
    orUnavailable<object>(context, () =>
      changeWebhooksAs(context, caller, async (tx): Promise<Result> => {
        const [row] = await tx.select().from(webhooks).where(named(caller, id)).for("update");
        if (!row) return notFound(id);
        const takenOver = row.accessLost && { accessLost: null, holder: holderOf(caller), holderActor: caller.actor };
        await tx
          .update(webhooks)
          .set({ ...IN_GOOD_STANDING, ...takenOver })
          .where(eq(webhooks.key, row.key));
        return { ok: true };
      }),
    ),
);

/** For a day the old secret signs too, so that the receiver can change over without refusing anything. */
export const rotateSecret = defineWrite(
  { input: RotateSecret, role: "owner", key: "write" },
  (context, caller: Manager, { id, requestId }): Promise<SecretResult> => {
    const fingerprint = fingerprintOf([caller.actor, requestId]);
    return orUnavailable(context, () =>
      changeWebhooksAs(context, caller, async (tx): Promise<SecretResult> => {
        const [row] = await tx.select().from(webhooks).where(named(caller, id)).for("update");
        if (!row) return notFound(id);
        if (row.fingerprint === fingerprint) return { ok: true, id, secret: row.secret, replayed: true };
        const secret = newWebhookSecret();
        const shown = { secretHolder: holderOf(caller), isSecretExposed: false };
        await tx
          .update(webhooks)
          .set({ secret, fingerprint, oldSecret: row.secret, oldSecretEndsAtMs: Date.now() + DAY_MS, ...shown })
          .where(eq(webhooks.key, row.key));
        return { ok: true, id, secret, replayed: false };
      }),
    );
  },
);

/** Sends a signed batch of no events. It changes neither the webhook's place nor its retries. */
export const testWebhook = defineWrite(
  { input: OfWebhook, role: "owner", key: "write" },
  (context, caller, { id }): Promise<Result<{ attempt: Attempt }>> => {
    async function test(): Promise<Result<{ attempt: Attempt }>> {
      const [row] = await context.home.select().from(webhooks).where(named(caller, id));
      if (!row) return notFound(id);
      if (!(await isLive(context))) return { ok: false, code: "not_live" };
      const attempt = await context.webhooks.send(row, `msg_${row.key}_test_${randomId()}`, []);
      await recordAttempts(context.home, row.key, [attempt]);
      return { ok: true, attempt };
    }
    return context.heavy.admit(caller, () => orUnavailable(context, test, TEST_DEADLINE_MS));
  },
);
