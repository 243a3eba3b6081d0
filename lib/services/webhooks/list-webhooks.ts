import { eq } from "drizzle-orm";
import { type WebhookRow, webhooks } from "../../db/schema/webhooks";
import type { Caller } from "../../engine/types";
import type { Result } from "../../stock/results";
import type { WebhookView } from "../../stock/views/webhooks";
import type { Context } from "../context";
import { readEvents } from "../history/read-events";
import { orUnavailable } from "../or-unavailable";

/** Oldest first, and without their secrets. */
export async function listWebhooks(context: Context, caller: Caller): Promise<Result<{ items: WebhookView[] }>> {
  const found = await orUnavailable(context, async () => {
    const rows = await context.db.select().from(webhooks).where(eq(webhooks.shopId, caller.shop.id));
    return { ok: true, rows: rows.sort((a, b) => a.createdAtMs - b.createdAtMs) };
  });
  if (!found.ok) return found;
  const items: WebhookView[] = [];
  for (const row of found.rows) {
    const next = await readEvents(context, caller, { after: `${row.cursor}`, limit: 1, types: row.types ?? undefined });
    if (!next.ok) return next;
    items.push(viewOf(row, next.items[0]?.at));
  }
  return { ok: true, items };
}

function viewOf(row: WebhookRow, oldestWaiting: string | undefined): WebhookView {
  const { id, url, types, attempts } = row;
  const status = row.isPaused ? "paused" : row.failures > 0 ? "failing" : "active";
  return {
    id,
    url,
    types,
    status,
    createdAt: new Date(row.createdAtMs).toISOString(),
    lagSeconds: oldestWaiting ? Math.max(1, Math.round((Date.now() - Date.parse(oldestWaiting)) / 1000)) : 0,
    nextAttemptAt: status === "failing" ? new Date(row.dueAtMs).toISOString() : null,
    attempts,
  };
}
