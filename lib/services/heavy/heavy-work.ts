// Exports, imports, audits, reports, reads of the feed and large requests all run here, a slice at a time, with shops in rotation.
import type { Caller } from "../../engine/types";
import { MAX_FEED_READS, MAX_HEAVY_JOBS, MAX_LARGE_BODIES } from "../../stock/limits";
import { type Result, UNAVAILABLE } from "../../stock/results";
import type { Context } from "../context";
import { FairQueue } from "./fair-queue";
import { Job, type Queues, ROOMS, type Room } from "./job";
import { LargeReads } from "./large-reads";

/** A shop's feed takes its turns apart, so that its storefront and webhooks do not wait behind its exports. */
const LANES = {
  bulk: { limit: MAX_HEAVY_JOBS, turns: "jobs" },
  feed: { limit: MAX_FEED_READS, turns: "jobs" },
  // `LargeReads` lets only one of each kind come this far.
  answers: { limit: Number.POSITIVE_INFINITY, turns: "requests" },
  bodies: { limit: MAX_LARGE_BODIES, turns: "requests" },
} as const;
/** Of jobs, and of requests. One more than one shop can take, so that a neighbour does not even wait for a slow query. */
const SLICES_AT_ONCE = 3;

export type Asker = Pick<Caller, "shop" | "signal" | "pause">;
export type Paced<Who> = Who & Required<Pick<Caller, "pause">>;

interface JobOptions {
  lane?: keyof typeof LANES;
  room?: Room;
  /** For work that was let in before, and has only been waiting since. It is never `busy`, and makes no other so. */
  isResumed?: boolean;
}

export class HeavyWork {
  readonly reads = new LargeReads(this);
  private readonly queues: Queues;
  private readonly turns = {
    jobs: new FairQueue<string>(SLICES_AT_ONCE),
    requests: new FairQueue<string>(SLICES_AT_ONCE),
  };
  private readonly counts = new Map<string, number>();
  private readonly jobs = new WeakMap<Job["pause"], Job>();

  constructor(counters: Queues["counters"]) {
    const rooms = Object.entries(ROOMS).map(([room, places]) => [room, new FairQueue(places)]);
    const lanesInUse = (): number =>
      Math.max(new Set([...this.counts.keys()].map((party) => party.split(" ")[1])).size, 1);
    this.queues = { rooms: Object.fromEntries(rooms), lanesInUse, counters };
  }

  /** Jobs that are running or waiting. */
  get size(): number {
    return [...this.counts.values()].reduce((sum, count) => sum + count, 0);
  }

  /** `work` awaits `pause()` between slices. It must hand the paced caller to any heavy work of its own. */
  run<Who extends Asker, Value>(
    caller: Who,
    work: (paced: Paced<Who>) => Promise<Result<Value>>,
    { room, ...options }: JobOptions = {},
  ): Promise<Result<Value>> {
    function inTurn(paced: Paced<Who>, job: Job): Promise<Result<Value>> {
      const start = (): Promise<Result<Value>> => job.inTurn(() => work(paced));
      return room ? job.inRoom(room, start) : start();
    }
    return this.admit(caller, inTurn, options);
  }

  /** For a job that also waits for the network. It counts from the start, and takes its turns itself. */
  async admit<Who extends Asker, Value>(
    caller: Who,
    work: (paced: Paced<Who>, job: Job) => Promise<Result<Value>>,
    { lane = "bulk", isResumed = false }: Omit<JobOptions, "room"> = {},
  ): Promise<Result<Value>> {
    const outer = caller.pause && this.jobs.get(caller.pause);
    if (outer) return work(caller as Paced<Who>, outer);
    const { shop, signal } = caller;
    const party = `${shop.id} ${lane}`;
    if (signal?.aborted) return UNAVAILABLE;
    const { limit, turns } = LANES[lane];
    const counted = isResumed ? `${party} resumed` : party;
    if (!isResumed && (this.counts.get(party) ?? 0) >= limit) return { ok: false, code: "busy", limit };

    const job = new Job(this.queues, this.turns[turns], party);
    const stop = (): void => job.stopping.abort();
    this.jobs.set(job.pause, job);
    this.count(counted, 1);
    signal?.addEventListener("abort", stop);
    try {
      return await work({ ...caller, pause: job.pause }, job);
    } catch (error) {
      if (job.stopping.signal.aborted) return UNAVAILABLE;
      throw error;
    } finally {
      signal?.removeEventListener("abort", stop);
      this.count(counted, -1);
      job.end();
    }
  }

  private count(party: string, change: number): void {
    const count = (this.counts.get(party) ?? 0) + change;
    if (count > 0) this.counts.set(party, count);
    else this.counts.delete(party);
  }
}

/** The same service, run as heavy work. */
export function heavy<Who extends Asker, Query, Value>(
  service: (context: Context, caller: Who, query: Query) => Promise<Result<Value>>,
): typeof service {
  return (context, caller, query) => context.heavy.run(caller, (paced) => service(context, paced, query));
}
