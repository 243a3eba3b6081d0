import { run, withConnection } from "../../db/driver/plain-mysql";
import { SIMULATION_SHARD } from "../../stock/installation/shards";
import { Lease } from "../../util/lease";
import { type Checkouts, UNSETTLED_MS } from "../checkout";
import { readLive } from "../decide/live";
import { endAbandonedMoves } from "../move/locks";
import { isScriptFault } from "../protocol/scripts";
import { findDrift } from "../recover/drift";
import { Findings } from "../recover/findings";
import { type Stores, WAIT_MS } from "../shard";
import type { OpenShard, Shards } from "../shards";
import { restateCosts } from "../value/restate";
import { Expiry, readFirstExpiries } from "./expiry";
import { Filling, readShopsToFill } from "./filling";

const ROUND_MS = 500;
const SLOW_ROUND_MS = 5 * 60 * 1000;
/** Redis forgets a record between one and two of these after its last change, if it has not had to sooner. */
const GENERATION_MS = 30 * 60 * 1000;
const MAX_UNSETTLED = 200;

/** What MySQL has for one shard that may be due by its clock. */
interface DueWork {
  position: number;
  token: string;
  firstExpiryMs: number;
  unsettled: { shopId: number; checkoutId: string; sinceMs: number }[];
}

/** Does for one database what no request asks for: expiry, filling, flushes that nobody waits for, and noticing that Redis is wrong. */
export class Worker {
  private readonly lease: Lease;
  private readonly expiry = new Expiry();
  private readonly jobs = new Map<string, Promise<unknown>>();
  private readonly timers = [
    setInterval(() => this.start("round", () => this.round()), ROUND_MS),
    setInterval(() => this.start("slow round", () => this.slowRound()), SLOW_ROUND_MS),
  ];
  private stopped = false;

  constructor(
    private readonly stores: Stores,
    private readonly shards: Shards,
    private readonly checkouts: Checkouts,
    private readonly filling = new Filling(),
  ) {
    this.lease = new Lease(stores.redis, () => `${stores.keyspace.prefix}worker`);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.lease.stop();
    for (const timer of this.timers) clearInterval(timer);
    await Promise.all(this.jobs.values());
  }

  get onDuty(): boolean {
    const { placement, site } = this.stores;
    return this.lease.held && !this.stopped && !site.fault && placement.shardsOf(site).length > 0;
  }

  /** Jobs run side by side, so that one slow shard holds up no other, and never twice at once. */
  private start(name: string, job: () => Promise<unknown>): void {
    if (!this.onDuty || this.jobs.has(name)) return;
    const running = job()
      .catch((error: unknown) => this.stores.failures.add("worker", error, { job: name }))
      .finally(() => this.jobs.delete(name));
    this.jobs.set(name, running);
  }

  private async select<Row>(statement: string): Promise<Row[]> {
    const [rows] = await withConnection(this.stores.pool, (connection) => run<[Row[]]>(connection, [statement]));
    return rows;
  }

  private async round(): Promise<void> {
    const { keyspace, pool, placement, site } = this.stores;
    if (!keyspace.installationId) await withConnection(pool, (connection) => keyspace.refresh(connection));
    const checkpoints = await this.select<[number, number, Buffer, number]>(
      "SELECT shard, log_position, token, is_leaving FROM checkpoints WHERE token <> ''",
    );
    const isMoving =
      checkpoints.some(([, , , isLeaving]) => isLeaving) ||
      placement.shardsOf(site).some((shard) => placement.placeOf(shard).movingTo);
    if (isMoving) this.start("dead moves", () => endAbandonedMoves(site));
    const due = new Map<number, DueWork>();
    for (const [shard, position, token] of checkpoints) {
      due.set(shard, { position, token: `${token}`, firstExpiryMs: Number.POSITIVE_INFINITY, unsettled: [] });
    }
    for (const { shard, atMs } of await readFirstExpiries(this.stores)) {
      const own = due.get(shard);
      if (own) own.firstExpiryMs = Math.min(own.firstExpiryMs, atMs);
    }
    const parts = await this.select<[number, number, Buffer, number]>(
      `SELECT shard, shop_id, checkout_id, since_ms FROM unsettled_parts JOIN shops ON shops.id = shop_id
        JOIN checkpoints USING (shard) ORDER BY since_ms LIMIT ${MAX_UNSETTLED}`,
    );
    for (const [shard, shopId, checkoutId, sinceMs] of parts) {
      due.get(shard)?.unsettled.push({ shopId, checkoutId: `${checkoutId}`, sinceMs });
    }
    for (const [number, own] of due) this.start(`shard ${number}`, () => this.tend(this.shards.get(number), own));
    for (const [id, shard] of await readShopsToFill(this.stores))
      this.start(`filling ${id}`, () => this.filling.run(this.shards.get(shard), id, () => this.onDuty));
    const provisional = await this.select<[number, number]>(
      "SELECT id, shard FROM shops JOIN checkpoints USING (shard) WHERE id IN (SELECT shop_id FROM restatements)",
    );
    for (const [id, shard] of provisional)
      this.start(`costs ${id}`, () => restateCosts(placement, { id, shard }, () => this.onDuty));
  }

  private async tend(open: OpenShard, { position, token, firstExpiryMs, unsettled }: DueWork): Promise<void> {
    const { shard, flusher } = open;
    const [clockMs, isFlushed] = await shard
      .script("tend", position, token, GENERATION_MS)
      .catch(async (error: unknown) => {
        if (isScriptFault(error)) await flusher.next({ cause: "script_error" });
        throw error;
      });
    // Redis's clock decides when a hold ends.
    const offsetMs = clockMs - performance.now();
    if (firstExpiryMs <= clockMs) {
      this.start(`expiry ${shard.number}`, () =>
        this.expiry.run(
          open,
          () => offsetMs + performance.now(),
          () => this.onDuty,
        ),
      );
    }
    if (!isFlushed) await flusher.next();
    const abandoned = unsettled.filter(({ sinceMs }) => Math.abs(clockMs - sinceMs) > UNSETTLED_MS);
    await Promise.all(
      abandoned.map(({ shopId, checkoutId }) =>
        this.checkouts.settleAbandoned({ id: shopId, shard: shard.number }, checkoutId),
      ),
    );
  }

  /** Retires the sales that ended long ago, and compares every other sale, SKU and location in both stores. */
  async slowRound(): Promise<void> {
    const { keyspace, redis } = this.stores;
    const shops = await this.select<[number, number]>(
      `SELECT id, shard FROM shops JOIN checkpoints USING (shard) WHERE shard <> ${SIMULATION_SHARD} AND token <> ''`,
    );
    for (const number of new Set(shops.map(([, shard]) => shard))) await this.retireSales(this.shards.get(number));
    for (const [shopId, number] of shops) {
      if (!this.onDuty) return;
      const [open, findings] = [this.shards.get(number), new Findings()];
      await findDrift(open, shopId, findings, false);
      if (findings.problems.length > 0) await open.flusher.next({ cause: "numbers_differ" });
    }
    await keyspace.dropAbandoned(redis);
  }

  private async retireSales(open: OpenShard): Promise<void> {
    let cursor: string | undefined = "0";
    do {
      const from: string = cursor;
      cursor = await readLive(open, WAIT_MS, () => open.shard.script("retire_sales", from));
    } while (cursor && cursor !== "0" && this.onDuty);
  }
}
