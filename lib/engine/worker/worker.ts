import { run, withConnection } from "../../db/plain-mysql";
import { SIMULATION_SHARD } from "../../db/shops";
import { type Checkouts, UNSETTLED_MS } from "../checkout";
import { isScriptFault } from "../protocol/scripts";
import { type LuaList, listOf } from "../protocol/wire";
import { hasDrifted } from "../recover/audit";
import { KEEP_CLOSED_MS } from "../shard";
import type { OpenShard, Shards } from "../shards";
import { Lease } from "./lease";

const ROUND_MS = 500;
const SLOW_ROUND_MS = 5 * 60 * 1000;
/** Half a script call, so that new orders ride along while a backlog of holds expires. */
const EXPIRED_LINES_PER_CALL = 500;

interface Chores {
  flushed?: boolean;
  overdue?: boolean;
  unsettled?: LuaList<{ shop: string; checkout: string }>;
}

/** Does what no request asks for: expiry, flushes that nobody waits for, and noticing that Redis is wrong. */
export class Worker {
  private readonly lease: Lease;
  private readonly jobs = new Map<string, Promise<void>>();
  private readonly timers = [
    setInterval(() => this.start("round", () => this.round()), ROUND_MS),
    setInterval(() => this.start("slow round", () => this.slowRound()), SLOW_ROUND_MS),
  ];
  private stopped = false;

  constructor(
    private readonly shards: Shards,
    private readonly checkouts: Checkouts,
  ) {
    this.lease = new Lease(shards.redis, `${shards.keyPrefix}worker`);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.lease.stop();
    for (const timer of this.timers) clearInterval(timer);
    await Promise.all(this.jobs.values());
  }

  get onDuty(): boolean {
    return this.lease.held && !this.stopped;
  }

  /** Jobs run side by side, so that one slow shard holds up no other, and never twice at once. */
  private start(name: string, job: () => Promise<void>): void {
    if (!this.onDuty || this.jobs.has(name)) return;
    const running = job()
      // A store that is away is reported by the flush and by the health check.
      .catch((error: unknown) => this.shards.shared.log.debug({ job: name, error: `${error}` }, "A worker job failed"))
      .finally(() => this.jobs.delete(name));
    this.jobs.set(name, running);
  }

  private async select<Row>(statement: string): Promise<Row[]> {
    const [rows] = await withConnection(this.shards.shared.pool, (connection) => run<[Row[]]>(connection, [statement]));
    return rows;
  }

  private async round(): Promise<void> {
    const checkpoints = await this.select<[number, Buffer, Buffer]>(
      "SELECT shard, position, token FROM checkpoints WHERE token <> ''",
    );
    for (const [number, position, token] of checkpoints) {
      this.start(`shard ${number}`, () => this.tend(this.shards.get(number), `${position}`, `${token}`));
    }
  }

  private async tend(open: OpenShard, position: string, token: string): Promise<void> {
    const { shard, flusher } = open;
    let chores: Chores;
    try {
      chores = JSON.parse(await shard.script("tend", position, token, KEEP_CLOSED_MS, UNSETTLED_MS));
    } catch (error) {
      if (isScriptFault(error)) await flusher.next({ cause: "script_error" });
      throw error;
    }
    if (chores.overdue) this.start(`expiry ${shard.number}`, () => this.expire(open));
    if (!chores.flushed) await flusher.next();
    await Promise.all(
      listOf(chores.unsettled).map(({ shop, checkout }) =>
        this.checkouts.settleAbandoned({ id: Number(shop), shard: shard.number }, checkout),
      ),
    );
  }

  private async expire({ lane }: OpenShard): Promise<void> {
    while (this.onDuty) {
      const reply = await lane.admission.submit({
        kind: "expire",
        shop: "",
        actor: "system",
        maxLines: EXPIRED_LINES_PER_CALL,
      });
      if (reply.code !== "expired" || reply.count === 0) return;
    }
  }

  /** Compares every SKU in both stores, and forgets old sales' buyers. */
  async slowRound(): Promise<void> {
    const shops = await this.select<[number, number]>(`SELECT id, shard FROM shops WHERE shard <> ${SIMULATION_SHARD}`);
    for (const [shopId, number] of shops) {
      if (!this.onDuty) return;
      const { shard, flusher } = this.shards.get(number);
      if (await hasDrifted(shard, flusher, shopId)) await flusher.next({ cause: "numbers_differ" });
    }
    for (const number of new Set(shops.map(([, shard]) => shard))) {
      let cursor = "0";
      do cursor = await this.shards.get(number).shard.script("forget_buyers", cursor, KEEP_CLOSED_MS);
      while (cursor !== "0" && this.onDuty);
    }
  }
}
