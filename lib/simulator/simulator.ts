import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { resolveKey } from "../db/queries/sku-names";
import type { ShopRef } from "../engine/types";
import { SIMULATION_SHARD } from "../stock/installation/shards";
import type { Actor } from "../stock/records/ledger";
import { type Heat, type NotStarted, PAUSING_STRATEGIES, type Plan, type Run, skusOnSale } from "../stock/simulation";
import { within } from "../util/within";
import { runHeat } from "./heat";
import { type Lock, takeLock } from "./lock";
import { repeat } from "./repeat";
import { anyRunning, insertRun, markInterrupted, saveRun } from "./runs";
import { throughEngine } from "./strategies/engine";
import { STRATEGIES } from "./strategies/index";
import { sweep } from "./sweep";
import type { SimulatorStores } from "./types";

const SAVE_EVERY_MS = 250;
const WATCH_EVERY_MS = 3_000;
/** Long enough for a run that has just ended to let go. */
const LOCK_WAIT_SECONDS = 1;
/** After this, a server that is stopping leaves the sweep to the next. */
const CLOSE_WAIT_MS = 10_000;

export interface Starter {
  /** Whose run it is. None for the command line. */
  shop?: ShopRef;
  actor: Actor;
}

export interface Started {
  ok: true;
  /** Changes in place as the run goes on. */
  run: Run;
  /** Resolves once the run has ended and cleaned up, with the error that made it fail if one did. */
  ended: Promise<unknown>;
}

/** Runs this process's simulations, and clears up after those whose process died. */
export class Simulator {
  private readonly closing = new AbortController();
  private readonly jobs = new Set<Promise<unknown>>();
  private sweepOwed = false;

  constructor(
    private readonly stores: SimulatorStores,
    private readonly log: Logger,
  ) {}

  /** Answers as soon as the run is on record. The plan must be within the limits. */
  async start({ shop, actor }: Starter, plan: Plan): Promise<Started | NotStarted> {
    const { engine, placement } = this.stores;
    const needed = new Set([placement.home, placement.siteOf(SIMULATION_SHARD)]);
    if (plan.inPlace && shop) needed.add(placement.siteOf(shop.shard));
    const healths = await Promise.all([...needed].map(({ name }) => engine.health(name)));
    if (healths.some(({ cause }) => cause)) return { ok: false, code: "store_away" };
    const key = plan.sku && shop ? await resolveKey(placement.dbOf(shop.shard), shop.id, plan.sku) : null;
    const lock = await takeLock(this.stores.placement.home.url, LOCK_WAIT_SECONDS);
    if (!lock) return { ok: false, code: "simulator_busy" };
    try {
      const run = await insertRun(lock.db, shop?.id ?? 0, actor, plan, key);
      return { ok: true, run, ended: this.inBackground(this.conduct(lock, run, shop).finally(lock.release)) };
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  /** Runs `work` while no simulation can, and once the last one's rows have gone. Throws if one is running. */
  async whileIdle<Value>(work: () => Promise<Value>): Promise<Value> {
    const lock = await takeLock(this.stores.placement.home.url, LOCK_WAIT_SECONDS);
    if (!lock) throw new Error(`A simulation is running in shard ${SIMULATION_SHARD}: try again once it has ended.`);
    return this.keeping(lock, () => sweep(this.stores).then(work));
  }

  /** Servers call this once. */
  watch(): void {
    void this.inBackground(
      // A store that is away is reported elsewhere, and the next round tries again.
      repeat(WATCH_EVERY_MS, this.closing.signal, () => this.recover().catch(() => {})),
    );
  }

  /** A run that is on record as running, while the lock is free, has lost its process. */
  async recover(): Promise<void> {
    const lock =
      (this.sweepOwed || (await anyRunning(this.stores.placement.home.db))) &&
      (await takeLock(this.stores.placement.home.url, 0));
    if (!lock) return;
    await this.keeping(lock, async () => {
      // The run is over even where Redis is away, and the sweep must wait for it.
      this.sweepOwed = true;
      await sweep(this.stores).finally(() => markInterrupted(lock.db));
      this.sweepOwed = false;
    });
  }

  /** Keeps the lock's connection busy during `work`, and then lets it go. */
  private async keeping<Value>(lock: Lock, work: () => Promise<Value>): Promise<Value> {
    const done = new AbortController();
    const keepingLock = repeat(WATCH_EVERY_MS, done.signal, () => anyRunning(lock.db)).catch(() => {});
    try {
      return await work();
    } finally {
      done.abort();
      await keepingLock;
      lock.release();
    }
  }

  /** Stops this process's run, and lets it clean up. */
  async close(): Promise<void> {
    this.closing.abort();
    await within(CLOSE_WAIT_MS, Promise.all(this.jobs));
  }

  private inBackground(work: Promise<void>): Promise<unknown> {
    const job = work
      .catch((error: unknown) => {
        // Drizzle's own message lists the statement's parameters.
        this.log.warn({ error: `${(error as Error).cause ?? error}` }, "A simulation failed");
        return error;
      })
      .finally(() => this.jobs.delete(job));
    this.jobs.add(job);
    return job;
  }

  /** Where it cannot clean up, it leaves the run on record as running, for `recover` to find. */
  private async conduct(lock: Lock, run: Run, shop: ShopRef | undefined): Promise<void> {
    const [stopping, ended] = [new AbortController(), new AbortController()];
    const stop = AbortSignal.any([stopping.signal, this.closing.signal]);
    const save = async (): Promise<void> => {
      if ((await saveRun(lock.db, run)).stopRequested) stopping.abort();
    };
    // Saving first proves that the lock is still held. Otherwise the data might be another run's by now.
    const clean = (): Promise<void> => save().then(() => sweep(this.stores));
    const saving = repeat(SAVE_EVERY_MS, ended.signal, save).catch(() => stopping.abort());

    try {
      await markInterrupted(lock.db, run.id);
      for (const strategy of run.plan.strategies) {
        await clean();
        if (stop.aborted) break;
        const heat: Heat = { strategy, tried: 0, samples: [] };
        run.heats.push(heat);
        await this.race(run, heat, shop, stop).catch((error: Error & Pick<Heat, "refusal">) => {
          heat.refusal = error.refusal;
          throw error;
        });
      }
      const stopped = stop.aborted;
      await clean();
      run.status = stopped ? "stopped" : "finished";
    } catch (error) {
      await clean();
      run.status = "failed";
      throw error;
    } finally {
      ended.abort();
      await saving;
      await save();
    }
  }

  private async race({ id, plan }: Run, heat: Heat, shop: ShopRef | undefined, stop: AbortSignal): Promise<void> {
    const pauseMs = PAUSING_STRATEGIES.includes(heat.strategy) ? plan.pauseMs : 0;
    const sku = { shop: 1, sku: plan.sku ?? "item" };
    const strategy =
      plan.inPlace && shop
        ? throughEngine(this.stores, () => shop)
        : await STRATEGIES[heat.strategy](this.stores, {
            skus: skusOnSale(plan, sku.sku).map((each) => ({ ...sku, ...each })),
            pause: pauseMs > 0 ? () => sleep(pauseMs) : undefined,
            sale: plan.sale,
          });
    try {
      const race = { strategy, sku, plan: { ...plan, pauseMs }, idPrefix: `SIM-${id}-`, stop };
      heat.outcome = await runHeat(heat, race);
    } finally {
      await strategy.close?.();
    }
  }
}
