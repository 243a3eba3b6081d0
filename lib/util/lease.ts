import type { Cluster, Redis } from "ioredis";
import { randomId } from "./ids";

const LEASE_MS = 1_200;
const RENEW_EVERY_MS = 300;

/** Picks one server for a job. It only spares the others the same work: two at once do no harm. */
export class Lease {
  held = false;
  private readonly holder = randomId();
  private readonly watchdog = setInterval(() => void this.renew(), RENEW_EVERY_MS);

  constructor(
    private readonly redis: Redis | Cluster,
    private readonly keyOf: () => string,
  ) {
    void this.renew();
  }

  stop(): void {
    clearInterval(this.watchdog);
  }

  private async renew(): Promise<void> {
    try {
      const previous = await this.redis.set(this.keyOf(), this.holder, "PX", LEASE_MS, "NX", "GET");
      if (previous === this.holder) await this.redis.pexpire(this.keyOf(), LEASE_MS);
      this.held = previous === null || previous === this.holder;
    } catch {
      // Better two at work than none: a full Redis refuses the lease, and the worker's forgetting frees memory.
      this.held = true;
    }
  }
}
