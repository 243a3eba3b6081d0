// RabbitMQ and webhooks are the same job: a named cursor in a shop's feed, moved on once a batch is confirmed.
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import type { ShopRef } from "../../engine/types";
import { MAX_PAGE_SIZE } from "../../stock/limits";
import type { EventType } from "../../stock/records/events";
import { Lease } from "../../util/lease";
import { within } from "../../util/within";
import type { Context } from "../context";
import { isLive } from "../live/gate";
import { type EventPage, readEvents } from "./read-events";

const LIST_EVERY_MS = 500;
const LIST_DEADLINE_MS = 5_000;

export interface Subscriber {
  /** Unique within its outlet. */
  name: string;
  shop: ShopRef;
}

export interface FeedPosition {
  cursor: number;
  types?: EventType[];
  /** Sends the page, or its start, and stores how far that was confirmed. Says whether all of it was. */
  deliver(page: EventPage, stop: AbortSignal): Promise<boolean>;
}

export interface Outlet<Who extends Subscriber> {
  /** Names the lease. It only saves repeats: two servers would both start from the last confirmed event. */
  name: string;
  /** How many subscribers may have a page in memory. */
  pagesAtOnce: number;
  /** Those to be served now. */
  list(): Promise<Who[]>;
  /** Undefined if it is no longer one of them. */
  findPlace(subscriber: Who): Promise<FeedPosition | undefined>;
}

/** Serves each subscriber by itself, so that none waits for another. Resolves once `stop` has ended all of that. */
export async function followFeed<Who extends Subscriber>(
  context: Context,
  outlet: Outlet<Who>,
  stop: AbortSignal,
): Promise<void> {
  const lease = new Lease(context.redis, () => context.engine.keyPrefix + outlet.name);
  const pages = new PQueue({ concurrency: outlet.pagesAtOnce });
  const served = new Map<string, { ending: AbortController; ended: Promise<unknown> }>();

  /** Delivers one page. Undefined where the subscriber must wait until it is listed again. */
  async function step(subscriber: Who, signal: AbortSignal): Promise<Pick<EventPage, "endSeq"> | undefined> {
    const place = lease.held && !signal.aborted && (await outlet.findPlace(subscriber));
    if (!place) return undefined;
    const after = `${place.cursor}`;
    const query = { after, limit: MAX_PAGE_SIZE, types: place.types };
    const page = await readEvents(context, { shop: subscriber.shop, signal }, query);
    if (!page.ok) return undefined;
    if (page.nextCursor === after) return { endSeq: page.endSeq };
    // After the page is read, so that nothing gets out that happened once the gate had shut.
    if (!(await isLive(context))) return undefined;
    const isDelivered = await place.deliver(page, signal);
    return { endSeq: isDelivered ? page.endSeq : null };
  }

  async function serve(subscriber: Who, signal: AbortSignal): Promise<void> {
    for (;;) {
      const reached = await pages.add(() => step(subscriber, signal));
      if (!reached) return;
      if (reached.endSeq !== null && !(await context.feed.waitPast(subscriber.shop, reached.endSeq, { signal })))
        return;
    }
  }

  function serveOnly(subscribers: Who[]): void {
    const names = new Set(subscribers.map(({ name }) => name));
    for (const [name, { ending }] of served) if (!names.has(name)) ending.abort();
    for (const subscriber of subscribers.filter(({ name }) => !served.has(name))) {
      const ending = new AbortController();
      const ended = serve(subscriber, ending.signal)
        .catch((error: Error) => {
          const facts = { outlet: outlet.name, to: subscriber.name, cause: String(error.cause ?? error) };
          if (!ending.signal.aborted) context.log.warn(facts, "Events could not be passed on; trying again");
        })
        .finally(() => served.delete(subscriber.name));
      served.set(subscriber.name, { ending, ended });
    }
  }

  const list = async (): Promise<Who[]> => {
    const subscribers = await outlet.list();
    return subscribers.length > 0 && (await isLive(context)) ? subscribers : [];
  };

  stop.addEventListener("abort", () => serveOnly([]));
  while (await sleep(LIST_EVERY_MS, true, { signal: stop }).catch(() => false)) {
    // A MySQL that is away lists nobody anew, and the health check reports it.
    const listed = lease.held ? await within(LIST_DEADLINE_MS, list()) : [];
    if (listed && !stop.aborted) serveOnly(listed);
  }
  lease.stop();
  await within(LIST_DEADLINE_MS, Promise.all([...served.values()].map(({ ended }) => ended)));
}
