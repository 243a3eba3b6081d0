import { LARGE_BYTES } from "../../stock/limits";
import type { Result } from "../../stock/results";
import { roughBytes } from "../../util/rough-bytes";
import type { Context } from "../context";
import type { Asker } from "../heavy/heavy-work";
import { defineRead } from "../use-case";
import { type EventPage, type EventQuery, readEvents, startOf } from "./read-events";

interface SharedRead {
  page: Promise<Result<EventPage>>;
  readers: number;
  /** The most that any of them wants. */
  limit: number;
  unwanted: AbortController;
}

/** Reads that have yet to start, by query. One under way may have missed what its new reader has just written. */
const queuedReads = new WeakMap<Context["feed"], Map<string, SharedRead>>();

/** A page of the feed, for which it waits up to `waitSeconds` if there is nothing yet. */
export const awaitEvents = defineRead(
  { key: "read", ownDeadline: true },
  async (
    context,
    caller: Asker,
    { waitSeconds = 0, ...query }: EventQuery & { waitSeconds?: number },
  ): Promise<Result<EventPage>> => {
    const { shop, signal } = caller;
    const endMs = performance.now() + waitSeconds * 1000;
    let page = await readTogether(context, caller, query, false);
    while (page.ok && page.items.length === 0 && performance.now() < endMs && !signal?.aborted) {
      const ms = endMs - performance.now();
      if (page.endSeq !== null && !(await context.feed.waitPast(shop, page.endSeq, { signal, ms }))) break;
      page = await readTogether(context, caller, { ...query, after: page.nextCursor }, true);
    }
    return page;
  },
);

/** One event wakes all who wait in a shop, and most of them then ask the same. */
async function readTogether(
  context: Context,
  caller: Asker,
  query: EventQuery,
  isResumed: boolean,
): Promise<Result<EventPage>> {
  const { shop, signal } = caller;
  const queued = queuedReads.get(context.feed) ?? new Map<string, SharedRead>();
  queuedReads.set(context.feed, queued);
  // One that may be `busy` is not shared with one that may not.
  const key = JSON.stringify([shop.id, query.after, query.types, isResumed]);

  function enqueue(): SharedRead {
    const unwanted = new AbortController();
    const start = (paced: Asker): Promise<Result<EventPage>> => {
      close();
      return readEvents(context, paced, { ...query, limit: read.limit });
    };
    const close = (): void => void (queued.get(key)?.unwanted === unwanted && queued.delete(key));
    unwanted.signal.addEventListener("abort", close);
    const page = context.heavy
      .run({ shop, signal: unwanted.signal }, start, { lane: "feed", isResumed })
      .finally(close);
    const read = { page, readers: 0, limit: 0, unwanted };
    queued.set(key, read);
    return read;
  }

  const read = queued.get(key) ?? enqueue();
  const leave = (): void => void (--read.readers === 0 && read.unwanted.abort());
  read.readers += 1;
  read.limit = Math.max(read.limit, query.limit);
  signal?.addEventListener("abort", leave);
  const shared = await read.page.finally(() => signal?.removeEventListener("abort", leave));
  if (!shared.ok) return shared;
  const own = async (): Promise<Result<EventPage>> => ({ ok: true, ...startOf(shared, query.limit) });
  // Or a large page would be written out for all its readers at one stretch.
  const isCostly = read.readers > 1 && roughBytes(shared, LARGE_BYTES) > LARGE_BYTES;
  return isCostly ? context.heavy.run(caller, own, { lane: "feed", isResumed: true }) : own();
}
