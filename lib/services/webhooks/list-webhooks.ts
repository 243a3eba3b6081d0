import { eq } from "drizzle-orm";
import { type WebhookRow, webhooks } from "../../db/schema/webhooks";
import type { Result } from "../../stock/results";
import type { WebhookView } from "../../stock/views/webhooks";
import { readEvents } from "../history/read-events";
import { isLive } from "../live/gate";
import { orUnavailable } from "../or-unavailable";
import { defineRead, NO_INPUT } from "../use-case";

/** Oldest first, and without their secrets. */
// An address can be a secret, so even the list needs the full key.
export const listWebhooks = defineRead(
  { input: NO_INPUT, role: "owner", key: "write", ownDeadline: true },
  async (context, caller): Promise<Result<{ items: WebhookView[] }>> => {
    const found = await orUnavailable(context, async () => {
      const rows = await context.home.select().from(webhooks).where(eq(webhooks.shopId, caller.shop.id));
      const heldBack = !(await isLive(context));
      return { ok: true, heldBack, rows: rows.sort((a, b) => a.createdAtMs - b.createdAtMs) };
    });
    if (!found.ok) return found;
    const items: WebhookView[] = [];
    for (const row of found.rows) {
      const next = await readEvents(context, caller, {
        after: `${row.cursor}`,
        limit: 1,
        types: row.types ?? undefined,
      });
      if (!next.ok) return next;
      items.push(viewOf(row, found.heldBack, next.items[0]?.at));
    }
    return { ok: true, items };
  },
);

function viewOf(row: WebhookRow, heldBack: boolean, oldestWaiting: string | undefined): WebhookView {
  const { id, url, types, attempts } = row;
  const pausedBy = row.accessLost ?? (row.isPaused ? "receiver" : null);
  const status = pausedBy ? "paused" : row.failures > 0 ? "failing" : "active";
  return {
    id,
    url,
    types,
    status,
    pausedBy,
    heldBack,
    belongsTo: row.holderActor,
    secretExposed: row.isSecretExposed,
    createdAt: new Date(row.createdAtMs).toISOString(),
    lagSeconds: oldestWaiting ? Math.max(1, Math.round((Date.now() - Date.parse(oldestWaiting)) / 1000)) : 0,
    nextAttemptAt: status === "failing" ? new Date(row.dueAtMs).toISOString() : null,
    attempts,
  };
}
