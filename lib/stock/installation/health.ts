/** Why no order can be taken, as the log and /healthz say it. The dashboard's words are in messages/…/health.json. */
export const HEALTH_CAUSES = {
  mysql_away: "MySQL is not answering.",
  mysql_read_only: "MySQL is read-only.",
  mysql_full: "MySQL has run out of disk space.",
  mysql_stalled: "MySQL answers reads but commits no write. Its disk may be full, or a lock held.",
  mysql_forbidden: "The MySQL user lacks a right that Stockade needs.",
  mysql_not_set: "The database's setting is missing.",
  mysql_other: "The database's setting leads to another database, so this server writes nothing there.",
  mysql_empty: "The database's setting leads to an empty database.",
  mysql_unfit: "The database cannot be used as it is. The log says why.",
  newer_format: "A newer Stockade has upgraded the stores, so this server writes nothing. Upgrade it.",
  redis_away: "Redis is not answering.",
  redis_read_only: "Redis refuses writes. It is a replica, lacks replicas or cannot save to its disk.",
  redis_full: "Redis has run out of memory.",
  redis_forbidden: "The Redis user may not run Stockade's scripts, or a command in them.",
} as const;
export type HealthCause = keyof typeof HEALTH_CAUSES;

export interface StoreHealth {
  /** Round trips in milliseconds; null where Redis runs no script, or MySQL answers no read. */
  redisMs: number | null;
  mysqlMs: number | null;
  /** Null while an order can be taken. */
  cause: HealthCause | null;
}

/** Marks the failure of a page for which MySQL is to blame. A digest is all of an error that Next.js lets a browser see. */
export const MYSQL_AWAY_DIGEST = "mysql_away";
