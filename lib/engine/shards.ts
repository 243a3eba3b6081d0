import { Flusher } from "./commit/flusher";
import { JointFlushes } from "./commit/joint-flushes";
import { Decider } from "./decide/decider";
import { IdFilters } from "./decide/id-filters";
import { LookUps } from "./decide/look-ups";
import { Scheduler } from "./decide/scheduler";
import { scriptsOfShard } from "./protocol/scripts";
import type { Shard, Stores } from "./shard";

export interface OpenShard {
  shard: Shard;
  flusher: Flusher;
  decider: Decider;
}

/** This process's handle on each shard, made when first needed. */
export class Shards {
  readonly idFilters = new IdFilters();
  private readonly open = new Map<number, OpenShard>();
  private readonly lookUps: LookUps;
  private readonly joint: JointFlushes;
  private readonly scheduler = new Scheduler();

  constructor(readonly stores: Stores) {
    this.lookUps = new LookUps(stores);
    this.joint = new JointFlushes(stores);
  }

  get(number: number): OpenShard {
    let open = this.open.get(number);
    if (!open) {
      const shard = { ...this.stores, number, script: scriptsOfShard(this.stores.redis, this.stores.keyspace, number) };
      const flusher = new Flusher(shard, this.joint);
      open = { shard, flusher, decider: new Decider(shard, flusher, this.lookUps, this.idFilters, this.scheduler) };
      this.open.set(number, open);
    }
    return open;
  }
}
