import type { RedisOptions } from "ioredis";

/** The engine retries under its own deadline, so the client must neither hold commands back nor send them twice. */
export const REDIS_CLIENT_OPTIONS = {
  commandTimeout: 2_000,
  connectTimeout: 2_000,
  // A connection that has gone silent is dropped and made again.
  socketTimeout: 2_500,
  autoResendUnfulfilledCommands: false,
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  retryStrategy: (attempt: number): number => Math.min(attempt * 50, 500),
  // A primary that was demoted keeps its connections, and answers writes with READONLY.
  reconnectOnError: (error: Error): boolean => error.message.includes("READONLY"),
} as const satisfies RedisOptions;
