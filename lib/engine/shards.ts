import type { Site } from "../db/placement/site";
import { Flusher } from "./commit/flusher";
import { JointFlushes } from "./commit/joint-flushes";
import { Decider } from "./decide/decider";
import { IdFilters } from "./decide/id-filters";
import { LookUps } from "./decide/look-ups";
import { Scheduler } from "./decide/scheduler";
import { Keyspace } from "./protocol/keyspace";
import { scriptsOfShard } from "./protocol/scripts";
import type { Shard, Shared, Stores } from "./shard";

export interface OpenShard {
  /** Where it is now, so do not keep it. */
  readonly shard: Shard;
  flusher: Flusher;
  decider: Decider;
}

/** This process's handle on each shard and each database, made when first needed. */
export class Shards {
  readonly idFilters = new IdFilters();
  private readonly open = new Map<number, OpenShard>();
  private readonly bySite = new Map<Site, Stores>();
  private readonly flushes = { underWay: 0 };

  constructor(readonly shared: Shared) {}

  storesOf(site: Site): Stores {
    let stores = this.bySite.get(site);
    if (!stores) {
      const own = { ...this.shared, site, pool: site.pool, keyspace: new Keyspace(), scheduler: new Scheduler() };
      stores = { ...own, lookUps: new LookUps(own), joint: new JointFlushes(own, this.flushes) };
      this.bySite.set(site, stores);
    }
    return stores;
  }

  get(number: number): OpenShard {
    let open = this.open.get(number);
    if (!open) {
      const current = this.follower(number);
      const flusher = new Flusher(current);
      open = {
        get shard() {
          return current();
        },
        flusher,
        decider: new Decider(current, flusher, this.idFilters),
      };
      this.open.set(number, open);
    }
    return open;
  }

  private follower(number: number): () => Shard {
    let shard: Shard | undefined;
    return () => {
      const site = this.shared.placement.siteOf(number);
      if (shard?.site !== site) {
        const stores = this.storesOf(site);
        shard = { ...stores, number, script: scriptsOfShard(stores.redis, stores.keyspace, number) };
      }
      return shard;
    };
  }
}
