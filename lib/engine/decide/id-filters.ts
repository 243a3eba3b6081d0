import { BloomFilter } from "bloomfilter";
import { LRUCache } from "lru-cache";
import type { Read } from "../../db/plain-mysql";
import { DAY_MS } from "../../stock/limits";

/** Far below `KEEP_CLOSED_MS`, so an order that MySQL got after the last reading is still in Redis. */
const FRESH_MS = 60_000;
const PAGE_ROWS = 2_000;
/** One new id in about 2,000 then passes for an old one in each filter, and is looked up for nothing. */
const BITS_PER_ID = 16;
const HASHES = 11;
/** 64 MB. A shop that would need more has all its ids looked up. */
const MAX_IDS = 32 * 1024 * 1024;
const KEEP_IDLE_MS = DAY_MS;

interface Learnt {
  /** A filter cannot grow, so a full one is followed by a larger. */
  filters: BloomFilter[];
  capacity: number;
  count: number;
  lastSeq: number;
  /** When a reading last came to the end of the shop's orders. */
  completeAtMs: number;
}

const NOTHING: Learnt = { filters: [], capacity: 0, count: 0, lastSeq: 0, completeAtMs: 0 };

/**
 * The order ids that MySQL holds, at a few bytes each, so that a new id needs no look-up. It learns them a page at a
 * time from the look-ups that are made anyway. No promise rests on it: MySQL's unique key still guards every id.
 */
export class PastOrders {
  private readonly shops = new LRUCache<string, Learnt>({
    maxSize: MAX_IDS,
    sizeCalculation: ({ capacity }) => capacity || 1,
    ttl: KEEP_IDLE_MS,
    ttlAutopurge: true,
  });

  /** True where the id is either new or still in Redis. */
  rulesOut(shop: string, id: string): boolean {
    const learnt = this.shops.get(shop) ?? NOTHING;
    return isFresh(learnt) && !learnt.filters.some((filter) => filter.test(id));
  }

  /** Reads on in the first of these shops that is behind. */
  nextPage(shops: string[]): Read<void> {
    for (const shop of shops) {
      const learnt = this.shops.get(shop) ?? NOTHING;
      if (isFresh(learnt) || this.shops.calculatedSize + growthFor(learnt, PAGE_ROWS) > MAX_IDS) continue;
      const askedAtMs = Date.now();
      return {
        statements: [
          `SELECT seq, id FROM orders FORCE INDEX (PRIMARY)
            WHERE shop_id = ${Number(shop)} AND seq > ${learnt.lastSeq} ORDER BY seq LIMIT ${PAGE_ROWS}`,
        ],
        parse: ([rows]) => void this.shops.set(shop, learn(learnt, rows as [number, Buffer][], askedAtMs)),
      };
    }
    return { statements: [], parse: () => {} };
  }
}

function isFresh({ completeAtMs }: Learnt): boolean {
  return Date.now() - completeAtMs < FRESH_MS;
}

function growthFor({ capacity, count }: Learnt, moreIds: number): number {
  return count + moreIds > capacity ? Math.max(3 * capacity, 4 * PAGE_ROWS) : 0;
}

/** Within a shop `seq` follows commit order, so no order can turn up behind `lastSeq`. */
function learn(before: Learnt, rows: [seq: number, id: Buffer][], askedAtMs: number): Learnt {
  const growth = growthFor(before, rows.length);
  const filters = growth > 0 ? [new BloomFilter(growth * BITS_PER_ID, HASHES), ...before.filters] : before.filters;
  for (const [, id] of rows) filters[0]?.add(id.toString());
  return {
    filters,
    capacity: before.capacity + growth,
    count: (growth > 0 ? before.capacity : before.count) + rows.length,
    lastSeq: rows.at(-1)?.[0] ?? before.lastSeq,
    completeAtMs: rows.length < PAGE_ROWS ? askedAtMs : 0,
  };
}
