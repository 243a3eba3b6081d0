import { eq, sql } from "drizzle-orm";
import { isSellersShop, SHOP_REF_FIELDS } from "../db/queries/shops";
import { publishedEvents } from "../db/schema/published-events";
import { shopDirectory } from "../db/schema/shops";
import type { Context } from "../services/context";
import { followFeed, type Outlet, type Subscriber } from "../services/history/follower";
import type { ShopEvent } from "../stock/records/events";
import { EVENTS_EXCHANGE, publish, type Session } from "./broker";

/** All shops wait for the same broker, so more would only fill memory while it is blocked. */
const PAGES_AT_ONCE = 4;

/** Until the session ends. A server that has lost its broker so leaves the lease to another. */
export async function publishEvents(context: Context, session: Session): Promise<void> {
  await session.declare((channel) => channel.assertExchange(EVENTS_EXCHANGE, "topic"));
  followFeed(context, brokerOutlet(context, session), session.ended).catch(session.fail);
}

function brokerOutlet({ home }: Context, session: Session): Outlet<Subscriber> {
  function publishEvent(shopId: string, event: ShopEvent): Promise<void> {
    return publish(
      session.channel,
      { exchange: EVENTS_EXCHANGE, key: `${shopId}.${event.type}` },
      Buffer.from(JSON.stringify({ shopId, ...event })),
      { messageId: `${shopId}.${event.cursor}` },
    );
  }

  return {
    name: "event-publisher",
    pagesAtOnce: PAGES_AT_ONCE,
    async list() {
      const all = await home.select(SHOP_REF_FIELDS).from(shopDirectory).where(isSellersShop());
      return all.map((shop) => ({ name: `${shop.id}`, shop }));
    },
    async findPlace({ name, shop }) {
      const [last] = await home.select().from(publishedEvents).where(eq(publishedEvents.shopId, shop.id));
      return {
        cursor: last?.cursor ?? 0,
        async deliver({ items, nextCursor }) {
          try {
            await Promise.all(items.map((event) => publishEvent(name, event)));
          } catch (error) {
            session.fail(error);
            return false;
          }
          const cursor = Number(nextCursor);
          await home
            .insert(publishedEvents)
            .values({ shopId: shop.id, cursor })
            .onDuplicateKeyUpdate({ set: { cursor: sql`GREATEST(${publishedEvents.cursor}, ${cursor})` } });
          return true;
        },
      };
    },
  };
}
