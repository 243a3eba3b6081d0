import type { EventType } from "../records/events";
import type { Actor } from "../records/ledger";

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
  /** Where a receiver that refused it sent `Retry-After`. */
  retryAfterSeconds?: number;
}

export const WEBHOOK_STATUSES = ["active", "failing", "paused"] as const;

/** An owner is also removed by leaving, by a lesser role, and by a disabled account. MySQL stores positions. */
export const ACCESS_LOSSES = ["key_revoked", "owner_removed"] as const;
export const PAUSE_CAUSES = ["receiver", ...ACCESS_LOSSES] as const;

/** How long a receiver may fail before its webhook is paused. */
export const RETRY_DAYS = 5;

export interface PausedWebhook {
  shopId: string;
  id: string;
  url: string;
}

/** What ending a key's or an owner's access did. */
export interface Paused {
  pausedWebhooks: PausedWebhook[];
}

export interface WebhookView {
  id: string;
  url: string;
  /** Null for all, also those of later releases. */
  types: EventType[] | null;
  status: (typeof WEBHOOK_STATUSES)[number];
  pausedBy: (typeof PAUSE_CAUSES)[number] | null;
  /** The installation is a copy, so nothing is sent whatever the status. */
  heldBack: boolean;
  /** Who made it, or has taken it over. Null where that is not known. */
  belongsTo: Actor | null;
  /** Someone who was shown its secret has lost access since. */
  secretExposed: boolean;
  createdAt: string;
  /** The age of the oldest event that it has yet to confirm. */
  lagSeconds: number;
  nextAttemptAt: string | null;
  /** Newest first. */
  attempts: Attempt[];
}
