import { and, asc, desc, eq, gt, inArray, lt, or, type SQL } from "drizzle-orm";
import { plainRows } from "../../driver/bulk";
import type { Database } from "../../driver/database";
import { orderChannels, orders } from "../../schema/orders";

/** Enough for most pages, even with other filters. */
export const LISTED_BY_CHANNEL = 1_000;
const MAX_OFFERED = 50;

/** Holds for a channel's next orders in one direction, and where it has more, for every order beyond those. */
export async function mayBeOfChannel(
  db: Database,
  shopId: number,
  channel: string,
  { within, isOldestFirst }: { within: SQL | undefined; isOldestFirst: boolean },
): Promise<SQL | undefined> {
  const next = db
    .select({ seq: orderChannels.seq })
    .from(orderChannels)
    .where(and(eq(orderChannels.shopId, shopId), eq(orderChannels.channel, channel), within))
    .orderBy((isOldestFirst ? asc : desc)(orderChannels.seq))
    .limit(LISTED_BY_CHANNEL);
  const seqs = (await plainRows<[number]>(db, next)).flat();
  const last = seqs[LISTED_BY_CHANNEL - 1];
  return or(last ? (isOldestFirst ? gt : lt)(orders.seq, last) : undefined, inArray(orders.seq, seqs));
}

/** One by one, since MySQL may answer DISTINCT by reading a row for each order. */
export async function listChannels(db: Database, shopId: number): Promise<string[]> {
  const channels: string[] = [];
  while (channels.length < MAX_OFFERED) {
    const [next] = await db
      .select({ channel: orderChannels.channel })
      .from(orderChannels)
      .where(and(eq(orderChannels.shopId, shopId), gt(orderChannels.channel, channels.at(-1) ?? "")))
      .orderBy(orderChannels.channel)
      .limit(1);
    if (!next) break;
    channels.push(next.channel);
  }
  return channels;
}
