import { Redis } from "ioredis";
import { REDIS_CLIENT_OPTIONS } from "../engine/redis-options";
import type { RedisClient } from "../engine/types";

/** Resolves once Redis is ready. From then on the client reconnects by itself. */
export async function connectRedis(url: string): Promise<RedisClient> {
  const redis = new Redis(url, { ...REDIS_CLIENT_OPTIONS, lazyConnect: true });
  let cause: Error | undefined;
  redis.on("error", (error: Error) => {
    cause = error;
  });
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new Error(`Redis cannot be reached (${(cause ?? (error as Error)).message}): check REDIS_URL.`);
  }
}
