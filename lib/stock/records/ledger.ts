export const REASONS = ["correction", "count", "received", "damaged", "lost", "promotion", "return"] as const;
export type Reason = (typeof REASONS)[number];
/** Units that are taken off for one of these are written off. */
export const WRITE_OFF_REASONS: readonly Reason[] = ["damaged", "lost", "promotion"];

/**
 * `reconcile` records a MySQL number that was changed behind the engine's back. A purchase order's rows are `expect`,
 * `receive`, `correct` and `withdraw`; a transfer's are `send`, `arrive`, `correct_arrival`, `send_back` and `lose`.
 * `undo` reverses a `create`, a `set` or an `adjust`, and has its reason. `define` sets a SKU's parts or its terms for
 * pre-orders. `fill` gives an order units that it waited for, and `unfill` has it wait for them again. Add only at the end of these lists, or MySQL
 * copies the whole ledger.
 */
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
  "move",
  "expect",
  "receive",
  "withdraw",
  "send",
  "arrive",
  "send_back",
  "lose",
  "unship",
  "unreturn",
  "undo",
  "correct",
  "correct_arrival",
  "rename",
  "define",
  "fill",
  "unfill",
] as const;
export type LedgerKind = (typeof LEDGER_KINDS)[number];

/** The kinds whose incoming units are the shop's own, on their way between two of its locations. */
export const TRANSFER_KINDS: readonly LedgerKind[] = ["send", "arrive", "correct_arrival", "send_back", "lose"];

/** Set on the ledger row that took a SKU's available down to its low-stock threshold, to zero, or up from zero. */
export const ALERTS = ["low", "out", "back"] as const;
export type Alert = (typeof ALERTS)[number];

/** Who made a change: a member by email, an API key by name, or a part of Stockade itself. */
export type Actor = `user:${string}` | `key:${string}` | "system" | "cli" | "queue" | "simulator";

/** What one step did to one SKU. `actual` and `available` are the balances after it. */
export interface LedgerEntry {
  at: string;
  /** Names the step, whose rows all have the same. */
  step: string;
  /** Whether it undoes or corrects an earlier row. */
  mends?: true;
  /** Whether its count, move or import has been undone, in whole or in part. */
  undone?: true;
  kind: LedgerKind;
  /** The order's or the delivery's units that the step concerned, also where no number moved. */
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
  /** The next three are there where the row counts or changes a location's units. `units` is the balance after it. */
  location?: string;
  unitsChange?: number;
  units?: number;
  /** Where a delivery changed the units that are on their way. */
  incomingChange?: number;
  /** Where the order began or ceased to wait for some of its units. */
  waitingChange?: number;
}

/** Whether the row is of a count, an adjustment, a move or an import, and changed some units. */
export function isUndoable({ kind, unitsChange, mends }: LedgerEntry): boolean {
  return (
    Boolean(unitsChange) && !mends && (kind === "create" || kind === "set" || kind === "adjust" || kind === "move")
  );
}
