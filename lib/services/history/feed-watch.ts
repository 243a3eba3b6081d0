import { setTimeout as sleep } from "node:timers/promises";
import { and, gt, inArray, max, or } from "drizzle-orm";
import { onSnapshot } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import type { Placement } from "../../db/placement/placement";
import type { Site } from "../../db/placement/site";
import { ledger, stepHeaders } from "../../db/schema/ledger";
import { checkpoints } from "../../db/schema/shards";
import type { ShopRef } from "../../engine/types";
import { groupBy } from "../../util/group-by";
import { within } from "../../util/within";

const LOOK_EVERY_MS = 150;
const LOOK_DEADLINE_MS = 5_000;

interface Waiter {
  shop: ShopRef;
  /** The shop is known to have nothing new up to here. */
  seq: number;
  end(hasNews: boolean): void;
}

/** Tells all who wait for a shop's events when there may be some. One look at a database serves all its shops. */
export class FeedWatch {
  private readonly waiters = new Set<Waiter>();
  private readonly looks = new Set<Site>();
  private isLooking = false;
  private isStopped = false;

  constructor(private readonly placement: Placement) {}

  get size(): number {
    return this.waiters.size;
  }

  /** True once the shop's history goes past `seq`. False if the time, the signal or the server ends first. */
  waitPast(shop: ShopRef, seq: number, { signal, ms }: { signal?: AbortSignal; ms?: number }): Promise<boolean> {
    return new Promise((resolve) => {
      if (this.isStopped || signal?.aborted) return resolve(false);
      const giveUp = (): void => waiter.end(false);
      const timer = ms === undefined ? undefined : setTimeout(giveUp, ms);
      const waiter: Waiter = {
        shop,
        seq,
        end: (hasNews) => {
          clearTimeout(timer);
          signal?.removeEventListener("abort", giveUp);
          this.waiters.delete(waiter);
          resolve(hasNews);
        },
      };
      signal?.addEventListener("abort", giveUp);
      this.waiters.add(waiter);
      if (!this.isLooking) void this.keepLooking();
    });
  }

  stop(): void {
    this.isStopped = true;
    for (const waiter of this.waiters) waiter.end(false);
  }

  private async keepLooking(): Promise<void> {
    this.isLooking = true;
    for (await sleep(LOOK_EVERY_MS); this.waiters.size > 0; await sleep(LOOK_EVERY_MS)) {
      for (const [site, waiters] of groupBy([...this.waiters], ({ shop }) => this.placement.siteOf(shop.shard))) {
        if (this.looks.has(site)) continue;
        this.looks.add(site);
        // A database that is away has no news, and the health check reports it.
        void within(LOOK_DEADLINE_MS, this.lookAt(site, waiters)).then(() => this.looks.delete(site));
      }
    }
    this.isLooking = false;
  }

  /** On a snapshot, in which a shard that has its checkpoint has all its rows too, whatever is being moved. */
  private async lookAt(site: Site, waiters: Waiter[]): Promise<void> {
    await onSnapshot(site.db, (db) => this.look(db, waiters));
  }

  private async look(db: Database, waiters: Waiter[]): Promise<void> {
    const shards = await db.select({ shard: checkpoints.shard, seq: checkpoints.lastSeq }).from(checkpoints);
    const ends = new Map(shards.map(({ shard, seq }) => [shard, seq]));
    const behind = waiters.filter(({ shop, seq }) => seq < (ends.get(shop.shard) ?? 0));
    if (behind.length === 0) return;
    const newest = await this.findNewest(db, behind);
    for (const waiter of behind) {
      if ((newest.get(waiter.shop.id) ?? 0) > waiter.seq) waiter.end(true);
      else waiter.seq = Math.max(waiter.seq, ends.get(waiter.shop.shard) ?? 0);
    }
  }

  /** The last `seq` of each shop that has news. It reads only what is new. */
  private async findNewest(db: Database, waiters: Waiter[]): Promise<Map<number, number>> {
    const shopsBySeq = new Map<number, Set<number>>();
    for (const { shop, seq } of waiters) shopsBySeq.set(seq, (shopsBySeq.get(seq) ?? new Set<number>()).add(shop.id));
    const newest = new Map<number, number>();
    for (const table of [ledger, stepHeaders]) {
      const rows = await db
        .select({ shopId: table.shopId, seq: max(table.seq) })
        .from(table, { forceIndex: "PRIMARY" })
        .where(or(...[...shopsBySeq].map(([seq, ids]) => and(inArray(table.shopId, [...ids]), gt(table.seq, seq)))))
        .groupBy(table.shopId);
      for (const { shopId, seq } of rows) newest.set(shopId, Math.max(seq ?? 0, newest.get(shopId) ?? 0));
    }
    return newest;
  }
}
