import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, exists, gt, ne, or, sql } from "drizzle-orm";
import { headlines, ledger } from "../db/schema/ledger";
import { publishedEvents } from "../db/schema/published-events";
import { checkpoints } from "../db/schema/shards";
import { shops } from "../db/schema/shops";
import type { ShopRef } from "../engine/types";
import type { Context } from "../services/context";
import { readEvents } from "../services/history/read-events";
import { orUnavailable } from "../services/or-unavailable";
import type { ShopEvent } from "../stock/events";
import { MAX_PAGE_SIZE } from "../stock/limits";
import type { Result } from "../stock/results";
import { EVENTS_EXCHANGE, publish, type Session } from "./broker";

const IDLE_MS = 250;
const LEASE_MS = 5_000;

/** `holderId` names the lease's holder. It outlives a session, so that a reconnection keeps the lease. */
export async function publishEvents(context: Context, session: Session, holderId: string): Promise<void> {
  await session.declare((channel) => channel.assertExchange(EVENTS_EXCHANGE, "topic"));
  new Publisher(context, session, holderId).run().catch(session.fail);
}

class Publisher {
  /** How far each shard's ledger has been searched for shops with news. */
  private readonly searched = new Map<number, number>();
  /** Shops that may have events to publish, in the order of their next turn. */
  private readonly waiting = new Map<number, ShopRef>();

  constructor(
    private readonly context: Context,
    private readonly session: Session,
    private readonly holderId: string,
  ) {}

  async run(): Promise<void> {
    const signal = this.session.ended;
    while (!signal.aborted) {
      if (!(await this.round())) await sleep(IDLE_MS, undefined, { signal });
    }
  }

  /** A page for each shop with news, so that a busy shop cannot hold up the others. Says whether to go on at once. */
  private async round(): Promise<boolean> {
    if (!(await this.holdLease())) return false;
    await orUnavailable(this.context, () => this.findNews());
    for (const shop of [...this.waiting.values()]) {
      if (!(await this.holdLease())) return false;
      this.waiting.delete(shop.id);
      const page = await this.publishPage(shop);
      // A shop that fails goes to the back, where it blocks no other.
      if (!page.ok || page.items.length > 0) this.waiting.set(shop.id, shop);
      if (!page.ok) return false;
    }
    return this.waiting.size > 0;
  }

  /** Only saves duplicates: two publishers would both start from the last confirmed event. */
  private async holdLease(): Promise<boolean> {
    const { redis, engine } = this.context;
    const key = `${engine.keyPrefix}event-publisher`;
    try {
      const holder = await redis.set(key, this.holderId, "PX", LEASE_MS, "NX", "GET");
      return holder === null || (holder === this.holderId && (await redis.pexpire(key, LEASE_MS)) === 1);
    } catch {
      return false;
    }
  }

  private async findNews(): Promise<Result> {
    const { db } = this.context;
    const shards = await db.select({ shard: checkpoints.shard, lastSeq: checkpoints.lastSeq }).from(checkpoints);
    for (const { shard, lastSeq } of shards) {
      const searched = this.searched.get(shard) ?? 0;
      if (lastSeq <= searched) continue;
      const news = [ledger, headlines].map((table) =>
        exists(
          db
            .select({ seq: table.seq })
            .from(table)
            .where(and(eq(table.shopId, shops.id), gt(table.seq, searched))),
        ),
      );
      const found = await db
        .select({ id: shops.id, shard: shops.shard })
        .from(shops)
        .where(and(eq(shops.shard, shard), ne(shops.kind, "simulation"), or(...news)));
      for (const shop of found) this.waiting.set(shop.id, shop);
      this.searched.set(shard, lastSeq);
    }
    return { ok: true };
  }

  private async publishPage(shop: ShopRef): Promise<Result<{ items: ShopEvent[] }>> {
    const { context } = this;
    const page = await orUnavailable(context, async () => {
      const [last] = await context.db.select().from(publishedEvents).where(eq(publishedEvents.shopId, shop.id));
      return readEvents(context, { shop }, { after: String(last?.cursor ?? 0), limit: MAX_PAGE_SIZE });
    });
    if (!page.ok || page.items.length === 0) return page;
    const shopId = String(shop.id);
    await Promise.all(
      page.items.map((event) =>
        publish(
          this.session.channel,
          { exchange: EVENTS_EXCHANGE, key: `${shopId}.${event.type}` },
          Buffer.from(JSON.stringify({ shopId, ...event })),
          { messageId: `${shopId}.${event.cursor}` },
        ),
      ),
    );
    const cursor = Number(page.nextCursor);
    return orUnavailable(context, async () => {
      await context.db
        .insert(publishedEvents)
        .values({ shopId: shop.id, cursor })
        .onDuplicateKeyUpdate({ set: { cursor: sql`GREATEST(${publishedEvents.cursor}, ${cursor})` } });
      return page;
    });
  }
}
