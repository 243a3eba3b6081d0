// What the engine says to its stores at the points where a fault hurts most.
import type { Moment } from "./wiretap";

const FLUSH_COMMIT = /flushed_operations.*COMMIT/s;
const OUTCOME = /insert into `checkouts`.*confirmed/s;

/** Lua has written, and the server does not know it yet. */
export const SCRIPT_RAN: Moment = { store: "redis", at: "reply", pattern: /"applied"/ };
export const LOCK_TAKEN: Moment = { store: "mysql", at: "reply", pattern: /recent_tokens/ };
/** The flush holds the shard's lock, and Redis has handed over the log. */
export const LOG_READ: Moment = { store: "redis", at: "reply", pattern: /^(?!.*"code":).*"previous"/s };
const COMMIT_UNSENT: Moment = { store: "mysql", at: "unsent", pattern: FLUSH_COMMIT };
export const COMMIT_SENT: Moment = { store: "mysql", at: "sent", pattern: FLUSH_COMMIT };
export const LOOK_UP_SENT: Moment = {
  store: "mysql",
  at: "sent",
  pattern: /fingerprint FROM operations|`shipments` FROM orders/,
};
/** Every part of a checkout is reserved, and its outcome is on the way. */
export const OUTCOME_UNSENT: Moment = { store: "mysql", at: "unsent", pattern: OUTCOME };
export const OUTCOME_SENT: Moment = { store: "mysql", at: "sent", pattern: OUTCOME };

export const MID_FLUSH = [LOCK_TAKEN, LOG_READ, COMMIT_UNSENT, COMMIT_SENT];
export const MID_WRITE = [SCRIPT_RAN, LOOK_UP_SENT, ...MID_FLUSH];

export const MID_REBUILD: Moment[] = [
  // About to empty the shard.
  { store: "mysql", at: "sent", pattern: /SELECT id, created_at_ms FROM shops WHERE shard/ },
  // Its SKUs are loaded, and its sales and locations are not.
  { store: "mysql", at: "sent", pattern: /FROM shop_locations WHERE shop_id IN \(\d+\)$/ },
  // Open for trade again, with the checkpoint not yet moved.
  { store: "mysql", at: "unsent", pattern: /REPLACE INTO rebuilds/ },
];

export const MID_CHECKOUT: Moment[] = [
  // One part is reserved in Redis.
  { store: "redis", at: "reply", pattern: /^(?=.*"applied").*"cart-/s },
  OUTCOME_UNSENT,
  OUTCOME_SENT,
];

const GIVING_UP = /UPDATE shard_owners SET database_name/;

export const GIVEN_UP: Moment = { store: "mysql", at: "sent", pattern: GIVING_UP, isMovers: true };
export const OWNERS_ASKED: Moment = { store: "mysql", at: "unsent", pattern: /cross join `shard_owners`/ };

export const MID_MOVE: Moment[] = (
  [
    ["unsent", /REPLACE INTO ledger/],
    ["sent", /REPLACE INTO orders/],
    ["sent", /FROM move_changes/],
    // Edits wait, and then orders too.
    ["sent", /FROM shard_owners WHERE shard = \d+ FOR UPDATE/],
    ["sent", /is_leaving` FROM checkpoints WHERE shard = \d+ FOR UPDATE/],
    // The target has everything, and the source is still the owner.
    ["sent", /SET arrival = '/],
    ["unsent", GIVING_UP],
    // The source has given the shard up, and the target has not heard.
    ["sent", GIVING_UP],
    ["unsent", /DELETE orders FROM orders FORCE INDEX \(PRIMARY\) WHERE shop_id IN \([\d,]+\)( AND \(|$)/],
  ] as const
).map(([at, pattern]) => ({ store: "mysql", at, pattern, isMovers: true }));
