import type { Context } from "../services/context";
import { type Refusal, type Result, UNAVAILABLE } from "../stock/results";

/** Many times the prefetch, which bounds what a broker can deliver again. */
const CAPACITY = 20_000;

/**
 * The engine forgets a refusal, so a redelivered order could succeed after its buyer was told "sold out". This keeps
 * the latest ones by message: in memory, and in Redis for the next consumer, since they must cost MySQL nothing.
 */
export class RecentRefusals {
  private readonly key: string;
  private readonly refusals = new Map<string, Refusal>();
  private loading: Promise<Result> | undefined;

  constructor(private readonly context: Context) {
    this.key = `${context.engine.keyPrefix}queue-refusals`;
  }

  /** Not before the first delivery: until then another server may be the active consumer, and still be adding. */
  load(): Promise<Result> {
    this.loading ??= this.context.redis.lrange(this.key, 0, -1).then(
      (entries) => {
        for (const entry of entries) this.refusals.set(...(JSON.parse(entry) as [string, Refusal]));
        return { ok: true };
      },
      () => {
        this.loading = undefined;
        return UNAVAILABLE;
      },
    );
    return this.loading;
  }

  find(digest: string): Refusal | undefined {
    return this.refusals.get(digest);
  }

  async add(digest: string, refusal: Refusal): Promise<Result> {
    const { redis } = this.context;
    try {
      const length = await redis.rpush(this.key, JSON.stringify([digest, refusal]));
      if (length > CAPACITY * 1.1) await redis.ltrim(this.key, -CAPACITY, -1);
    } catch {
      return UNAVAILABLE;
    }
    this.refusals.set(digest, refusal);
    if (this.refusals.size > CAPACITY) this.refusals.delete(this.refusals.keys().next().value as string);
    return { ok: true };
  }
}
