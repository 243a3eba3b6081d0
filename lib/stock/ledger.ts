export const REASONS = ["correction", "count", "received", "damaged", "lost", "promotion", "return"] as const;
export type Reason = (typeof REASONS)[number];

/** `reconcile` records a MySQL number that was changed behind the engine's back. */
export const LEDGER_KINDS = [
  "create",
  "set",
  "adjust",
  "archive",
  "restore",
  "reserve",
  "pay",
  "cancel",
  "expire",
  "ship",
  "return",
  "reconcile",
] as const;
export type LedgerKind = (typeof LEDGER_KINDS)[number];

/** Set on the ledger row that took a SKU's available down to its low-stock threshold, or to zero. */
export const ALERTS = ["low", "out"] as const;
export type Alert = (typeof ALERTS)[number];

/** Who made a change: a member by email, an API key by name, or a part of Stockade itself. */
export type Actor = `user:${string}` | `key:${string}` | "system" | "cli" | "queue" | "simulator";

/** What one step did to one SKU. `actual` and `available` are the balances after it. */
export interface LedgerEntry {
  at: string;
  kind: LedgerKind;
  /** The order's units that the step concerned, also where no number moved. */
  quantity: number;
  actualChange: number;
  availableChange: number;
  actual: number;
  available: number;
  actor: Actor;
  reason: Reason | null;
  note: string | null;
  orderId: string | null;
  reference: string | null;
}
