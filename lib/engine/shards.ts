import { Flusher } from "./commit/flusher";
import { Lane } from "./decide/decider";
import { PastOrders } from "./decide/id-filters";
import { createLookUps, type LookUps } from "./decide/look-ups";
import { Turns } from "./decide/turns";
import { scriptsOfShard } from "./protocol/scripts";
import type { Shard } from "./shard";
import type { RedisClient } from "./types";

export interface OpenShard {
  shard: Shard;
  flusher: Flusher;
  lane: Lane;
}

/** This process's handle on each shard, made when first needed. */
export class Shards {
  private readonly open = new Map<number, OpenShard>();
  private readonly lookUps: LookUps;
  private readonly pastOrders = new PastOrders();
  private readonly turns = new Turns();

  constructor(
    readonly redis: RedisClient,
    readonly keyPrefix: string,
    readonly shared: Omit<Shard, "number" | "script">,
  ) {
    this.lookUps = createLookUps(shared, this.pastOrders);
  }

  get(number: number): OpenShard {
    let open = this.open.get(number);
    if (!open) {
      const shard = { ...this.shared, number, script: scriptsOfShard(this.redis, this.keyPrefix, number) };
      const flusher = new Flusher(shard);
      open = { shard, flusher, lane: new Lane(shard, flusher, this.lookUps, this.pastOrders, this.turns) };
      this.open.set(number, open);
    }
    return open;
  }
}
