import { and, eq, gt, isNull, lte, or, type SQL } from "drizzle-orm";
import { SHOP_REF_FIELDS } from "../../db/queries/shops";
import { shopDirectory } from "../../db/schema/shops";
import { type WebhookRow, webhooks } from "../../db/schema/webhooks";
import { DAY_MS, WEBHOOK_BATCH_EVENTS } from "../../stock/limits";
import type { ShopEvent } from "../../stock/records/events";
import type { Attempt } from "../../stock/views/webhooks";
import { inChunks } from "../../util/in-chunks";
import type { Context } from "../context";
import { followFeed, type Outlet, type Subscriber } from "../history/follower";
import type { EventPage } from "../history/read-events";
import { afterFailure, IN_GOOD_STANDING, recordAttempts } from "./attempts";

/** After this a slow receiver's place is stored, and its secret read again. */
const SAVE_EVERY_MS = 1_000;

/** Resolves once `stop` has ended it. */
export function deliverWebhooks(context: Context, stop: AbortSignal): Promise<void> {
  const { home } = context;
  const outlet: Outlet<Subscriber> = {
    name: "webhooks",
    // A slow receiver must hold up no other.
    pagesAtOnce: Number.POSITIVE_INFINITY,
    list: () =>
      home
        .select({ name: webhooks.key, shop: SHOP_REF_FIELDS })
        .from(webhooks)
        .innerJoin(shopDirectory, eq(shopDirectory.id, webhooks.shopId))
        .where(isDue()),
    async findPlace({ name }) {
      const [webhook] = await home
        .select()
        .from(webhooks)
        .where(and(eq(webhooks.key, name), isDue()));
      if (!webhook) return undefined;
      const { cursor, types } = webhook;
      return { cursor, types: types ?? undefined, deliver: (page, ended) => deliver(context, webhook, page, ended) };
    },
  };
  return followFeed(context, outlet, stop);
}

/** A time more than a day ahead was set by a wrong clock. */
function isDue(): SQL | undefined {
  const { isPaused, accessLost, dueAtMs } = webhooks;
  return and(eq(isPaused, false), isNull(accessLost), or(lte(dueAtMs, Date.now()), gt(dueAtMs, Date.now() + DAY_MS)));
}

async function deliver(context: Context, webhook: WebhookRow, page: EventPage, stop: AbortSignal): Promise<boolean> {
  // Again now that the page is read, so that its holder gets nothing that happened after they lost access.
  if (!(await context.home.$count(webhooks, and(eq(webhooks.key, webhook.key), isDue())))) return false;
  const saveAtMs = performance.now() + SAVE_EVERY_MS;
  const retried = page.items.filter((event) => Number(event.cursor) <= webhook.batchEnd);
  const fresh = page.items.slice(retried.length);
  const batches = [retried, fresh].flatMap((events) => [...inChunks(events, WEBHOOK_BATCH_EVENTS)]);
  const attempts: Attempt[] = [];
  let { cursor, batchEnd } = webhook;
  let confirmed = 0;
  for (const batch of batches) {
    batchEnd = Number((batch.at(-1) as ShopEvent).cursor);
    const attempt = await context.webhooks.send(
      webhook,
      `msg_${webhook.key}_${batch[0]?.cursor}_${batchEnd}`,
      batch,
      stop,
    );
    const isDelivered = attempt.outcome === "delivered";
    // An attempt that this server broke off is not the receiver's failure.
    if (isDelivered || !stop.aborted) attempts.push(attempt);
    if (!isDelivered) break;
    [cursor, confirmed] = [batchEnd, confirmed + 1];
    if (performance.now() > saveAtMs) break;
  }
  const isWhole = confirmed === batches.length;
  const failed = attempts[confirmed];

  await recordAttempts(context.home, webhook.key, attempts, (row) => {
    const place = { cursor: Math.max(row.cursor, isWhole ? Number(page.nextCursor) : cursor), batchEnd };
    if (!failed) return confirmed > 0 ? { ...place, ...IN_GOOD_STANDING } : place;
    const standing = afterFailure(confirmed > 0 ? IN_GOOD_STANDING : row, failed, Date.now());
    if (standing.isPaused) context.log.warn({ shop: row.shopId, webhook: row.id }, "A webhook has been paused");
    return { ...place, ...standing };
  });
  return isWhole;
}
