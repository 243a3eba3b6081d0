import { setTimeout as sleep } from "node:timers/promises";
import { BloomFilter } from "bloomfilter";
import { LRUCache } from "lru-cache";
import { run, withConnection } from "../../db/plain-mysql";
import { DAY_MS } from "../../stock/limits";
import { buyerKey } from "../../stock/sale";
import type { Flusher } from "../commit/flusher";
import { fieldOf } from "../protocol/keys";
import type { NewOrder } from "../protocol/wire";
import { RETRY_PAUSE_MS, type Shard } from "../shard";

const PAGE_ROWS = 2_000;
/** One new id in about 10,000 then passes for an old one in each filter, and is looked up for nothing. */
const BITS_PER_ID = 20;
const HASHES = 10;
/** 80 MB. A shop that would need more has all its ids looked up. */
const MAX_IDS = 32 * 1024 * 1024;

interface ShopFilter {
  /** A filter cannot grow, so a full one is followed by a larger. */
  filters: BloomFilter[];
  capacity: number;
  count: number;
  lastSeq: number;
  /** The filters have every order that MySQL had at this position of the log. */
  completeAt?: number;
}

const NOTHING: ShopFilter = { filters: [], capacity: 0, count: 0, lastSeq: 0 };

interface Reading {
  shop: string;
  shard: Shard;
  flusher: Flusher;
  /** The position that the filters must come to. */
  needed: number;
}

/**
 * The order ids and buyers that MySQL holds, at a few bytes each, so that a new one needs no look-up. Lua takes their
 * word only while it has forgotten nothing since they were complete, and MySQL's unique keys still guard every write.
 */
export class IdFilters {
  private readonly shops = new LRUCache<string, ShopFilter>({
    maxSize: MAX_IDS,
    sizeCalculation: ({ capacity }) => capacity || 1,
    ttl: DAY_MS,
    ttlAutopurge: true,
  });
  /** The shops whose filters are behind. They take turns, a page each. */
  private readonly behind = new Map<string, Reading>();
  private reading: Promise<void> | undefined;
  private stopped = false;

  /** Starts to read on where the shop's filters would be of no use once Redis has forgotten up to `olderUntil`. */
  keepUp(shop: string, shard: Shard, flusher: Flusher, olderUntil: number): void {
    const name = fieldOf(shard.number, shop);
    const filter = this.shops.get(name) ?? NOTHING;
    if ((filter.completeAt ?? -1) >= olderUntil || this.behind.has(name) || !this.hasRoom(filter)) return;
    this.behind.set(name, { shop, shard, flusher, needed: olderUntil });
    this.reading ??= this.readOn();
  }

  markIfNew(order: NewOrder & { shop: string }, shard: number): void {
    const { filters, completeAt } = this.shops.get(fieldOf(shard, order.shop)) ?? NOTHING;
    if (completeAt === undefined) return;
    const lacks = (text: string): boolean => !filters.some((each) => each.test(text));
    if (lacks(order.orderId)) order.newAt = completeAt;
    const buyer = order.about?.buyer;
    if (buyer && lacks(buyerText(buyer))) order.newBuyerAt = completeAt;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.reading;
  }

  private hasRoom(filter: ShopFilter): boolean {
    return this.shops.calculatedSize + growthFor(filter, 2 * PAGE_ROWS) <= MAX_IDS;
  }

  private async readOn(): Promise<void> {
    for (const [name, reading] of this.behind) {
      const hasMore = await this.readPage(name, reading).catch(() => sleep(RETRY_PAUSE_MS, false));
      this.behind.delete(name);
      if (hasMore) this.behind.set(name, reading);
    }
    this.reading = undefined;
  }

  private async readPage(name: string, { shop, shard, flusher, needed }: Reading): Promise<boolean> {
    const before = this.shops.get(name) ?? NOTHING;
    const position = this.stopped || !this.hasRoom(before) ? undefined : await flusher.reach(needed);
    if (position === undefined) return false;
    // Within a shop `seq` follows commit order, so no order can turn up behind `lastSeq`.
    const [rows] = await withConnection(shard.pool, (connection) =>
      run<[[seq: number, id: Buffer, buyer: Buffer | null][]]>(connection, [
        `SELECT seq, id, buyer FROM orders FORCE INDEX (PRIMARY)
          WHERE shop_id = ${Number(shop)} AND seq > ${before.lastSeq} ORDER BY seq LIMIT ${PAGE_ROWS}`,
      ]),
    );
    const texts = rows.flatMap(([, id, buyer]) => (buyer ? [`${id}`, buyerText(`${buyer}`)] : `${id}`));
    const hasMore = rows.length === PAGE_ROWS;
    const lastSeq = rows.at(-1)?.[0] ?? before.lastSeq;
    this.shops.set(name, { ...withTexts(before, texts), lastSeq, completeAt: hasMore ? before.completeAt : position });
    return hasMore;
  }
}

/** No id has a line break. */
function buyerText(buyer: string): string {
  return `\n${buyerKey(buyer)}`;
}

function growthFor({ capacity, count }: ShopFilter, moreIds: number): number {
  return count + moreIds > capacity ? Math.max(3 * capacity, 4 * PAGE_ROWS) : 0;
}

function withTexts(before: ShopFilter, texts: string[]): ShopFilter {
  const growth = growthFor(before, texts.length);
  const filters = growth > 0 ? [new BloomFilter(growth * BITS_PER_ID, HASHES), ...before.filters] : before.filters;
  for (const text of texts) filters[0]?.add(text);
  const count = (growth > 0 ? before.capacity : before.count) + texts.length;
  return { ...before, filters, capacity: before.capacity + growth, count };
}
