import { setTimeout as sleep } from "node:timers/promises";
import { run, withConnection } from "../../db/driver/plain-mysql";
import { buyerKey } from "../../stock/records/sale";
import { BloomSet } from "../../util/bloom-set";
import type { Checkpoint } from "../commit/checkpoint";
import type { Flusher } from "../commit/flusher";
import { fieldOf } from "../protocol/keys";
import type { LogEntry } from "../protocol/log";
import type { NewOrder } from "../protocol/wire";
import { RETRY_PAUSE_MS, type Shard } from "../shard";

const PAGE_ROWS = 2_000;
/** Enough for 32 million ids. A shop that would need more has all its ids looked up. */
const MAX_BYTES = 80 * 1024 * 1024;
/** The kind of text that a buyer is, beside an order's id. */
const BUYER = 1;

class ShopFilter extends BloomSet {
  /** It has every order up to this `seq`. */
  lastSeq = 0;
  /** It has every order that MySQL had at this position of the log. */
  completeAt = -1;

  addOrder(id: string, buyer: string | null): void {
    this.add(id);
    if (buyer) this.add(buyerKey(buyer), BUYER);
  }
}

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
  private readonly shops = new Map<string, ShopFilter>();
  private bytes = 0;
  private readonly tooLarge = new Set<string>();
  /** By shard: this process has learnt every entry after `since`, up to `until`. */
  private readonly learnt = new Map<number, { since: number; until: number }>();
  /** The shops whose filters are behind. They take turns, a page each. */
  private readonly behind = new Map<string, Reading>();
  private reading: Promise<void> | undefined;
  private stopped = false;

  /** Starts to read on where the shop's filters would be of no use once Redis has forgotten up to `olderUntil`. */
  keepUp(shop: string, shard: Shard, flusher: Flusher, olderUntil: number): void {
    const name = fieldOf(shard.number, shop);
    if ((this.shops.get(name)?.completeAt ?? -1) >= olderUntil || this.behind.has(name) || this.tooLarge.has(name))
      return;
    if (!this.shops.has(name)) this.shops.set(name, new ShopFilter());
    this.behind.set(name, { shop, shard, flusher, needed: olderUntil });
    this.reading ??= this.readOn();
  }

  markIfNew(order: NewOrder & { shop: string }, shard: number): void {
    const filter = this.shops.get(fieldOf(shard, order.shop));
    if (!filter || filter.completeAt < 0) return;
    if (filter.lacks(order.orderId)) order.newAt = filter.completeAt;
    const buyer = order.about?.buyer;
    if (buyer && filter.lacks(buyerKey(buyer), BUYER)) order.newBuyerAt = filter.completeAt;
  }

  /** From an entry that is in MySQL, which spares a server that is alone on a shard all reading. */
  learn(shard: number, { position, steps }: LogEntry, checkpoint: Checkpoint): void {
    const before = this.learnt.get(shard);
    const since = before?.until === position - 1 ? before.since : position - 1;
    this.learnt.set(shard, { since, until: position });
    for (const shop of new Set(steps.map((step) => step.shop))) {
      this.change(fieldOf(shard, shop), (filter) => {
        for (const step of steps) {
          if (step.shop === shop && step.order?.version === 1) filter.addOrder(step.orderId ?? "", step.order.buyer);
        }
        if (filter.completeAt < since || filter.completeAt >= position) return;
        filter.completeAt = position;
        if (checkpoint.position === position) filter.lastSeq = checkpoint.lastSeq;
      });
    }
  }

  /** For a shard whose shops have been deleted. */
  forget(shard: number): void {
    for (const [name, { bytes }] of this.shops) {
      if (name.startsWith(fieldOf(shard, "")) && this.shops.delete(name)) this.bytes -= bytes;
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.reading;
  }

  private change(name: string, edit: (filter: ShopFilter) => void): void {
    const filter = this.shops.get(name);
    if (!filter) return;
    this.bytes -= filter.bytes;
    edit(filter);
    if (this.bytes + filter.bytes <= MAX_BYTES) this.bytes += filter.bytes;
    else if (this.shops.delete(name)) this.tooLarge.add(name);
  }

  private async readOn(): Promise<void> {
    for (const [name, reading] of this.behind) {
      const hasMore = await this.readPage(name, reading).catch((error: unknown) => {
        reading.shard.failures.add("id_filter", error, { shop: Number(reading.shop) });
        return sleep(RETRY_PAUSE_MS, false);
      });
      this.behind.delete(name);
      if (hasMore) this.behind.set(name, reading);
    }
    this.reading = undefined;
  }

  private async readPage(name: string, { shop, shard, flusher, needed }: Reading): Promise<boolean> {
    const position = this.stopped ? undefined : await flusher.reach(needed);
    const afterSeq = this.shops.get(name)?.lastSeq;
    if (position === undefined || afterSeq === undefined) return false;
    // Within a shop `seq` follows commit order, so no order can turn up behind `lastSeq`.
    const [rows] = await shard.placement.read(shard.number, ({ pool }) =>
      withConnection(pool, (connection) =>
        run<[[seq: number, id: Buffer, buyer: Buffer | null][]]>(connection, [
          `SELECT seq, id, buyer FROM orders FORCE INDEX (PRIMARY)
          WHERE shop_id = ${Number(shop)} AND seq > ${afterSeq} ORDER BY seq LIMIT ${PAGE_ROWS}`,
        ]),
      ),
    );
    const hasMore = rows.length === PAGE_ROWS;
    this.change(name, (filter) => {
      for (const [, id, buyer] of rows) filter.addOrder(`${id}`, buyer && `${buyer}`);
      filter.lastSeq = Math.max(filter.lastSeq, rows.at(-1)?.[0] ?? 0);
      if (!hasMore) filter.completeAt = Math.max(filter.completeAt, position);
    });
    return hasMore;
  }
}
