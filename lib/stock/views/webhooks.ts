import type { EventType } from "../events";

export const PRIVATE_ADDRESS = "Is a private address, which this server calls only if WEBHOOK_ALLOW names it";

export const ATTEMPT_OUTCOMES = [
  "delivered",
  "rejected",
  "redirected",
  "timed_out",
  "private_address",
  "no_connection",
] as const;

export interface Attempt {
  at: string;
  ms: number;
  /** None in a test. */
  events: number;
  outcome: (typeof ATTEMPT_OUTCOMES)[number];
  /** The receiver's HTTP status. */
  status: number | null;
  /** With `no_connection`, the system's code for why, such as `ENOTFOUND`. */
  cause: string | null;
}

export const WEBHOOK_STATUSES = ["active", "failing", "paused"] as const;

/** An owner is also removed by leaving, by a lesser role, and by a disabled account. MySQL stores positions. */
export const ACCESS_LOSSES = ["key_revoked", "owner_removed"] as const;

export interface WebhookView {
  id: string;
  url: string;
  /** Null for all, also those of later releases. */
  types: EventType[] | null;
  status: (typeof WEBHOOK_STATUSES)[number];
  createdAt: string;
  /** The age of the oldest event that it has yet to confirm. */
  lagSeconds: number;
  nextAttemptAt: string | null;
  /** Newest first. */
  attempts: Attempt[];
}
