import { randomId } from "../../util/ids";
import type { RedisClient } from "../types";

const LEASE_MS = 1_200;
const RENEW_EVERY_MS = 300;

/** Picks one server to be the worker. It only spares the others the same work: two at once do no harm. */
export class Lease {
  held = false;
  private readonly holder = randomId();
  private readonly watchdog = setInterval(() => void this.renew(), RENEW_EVERY_MS);

  constructor(
    private readonly redis: RedisClient,
    private readonly key: string,
  ) {
    void this.renew();
  }

  stop(): void {
    clearInterval(this.watchdog);
  }

  private async renew(): Promise<void> {
    try {
      const previous = await this.redis.set(this.key, this.holder, "PX", LEASE_MS, "NX", "GET");
      if (previous === this.holder) await this.redis.pexpire(this.key, LEASE_MS);
      this.held = previous === null || previous === this.holder;
    } catch {
      // A full Redis refuses the lease, and the worker's forgetting is what frees memory.
      this.held = true;
    }
  }
}
