import { z } from "zod";
import { Instant, LocationId } from "../commands";
import { SeqCursor } from "../cursor";
import { type Actor, LEDGER_KINDS, type LedgerEntry, REASONS } from "../records/ledger";
import type { PreorderTerms } from "../records/preorder";

/** Both instants are included. The browser makes them from days in the viewer's time zone. */
export const ActivityFilter = z.object({
  actor: z.string().optional(),
  kind: z.enum(LEDGER_KINDS).optional(),
  reason: z.enum(REASONS).optional(),
  location: LocationId.optional(),
  from: Instant.optional(),
  to: Instant.optional(),
});
export type ActivityFilter = z.output<typeof ActivityFilter>;

export const ActivityQuery = ActivityFilter.extend({ cursor: SeqCursor.optional() });
export type ActivityQuery = z.output<typeof ActivityQuery>;

/** What a `define` step made of its SKU. */
export type Defined = { what: "parts" | "noParts" | "noPreorders" } | { what: "preorders"; terms: PreorderTerms };

export interface HistoryEntry extends LedgerEntry {
  defined?: Defined;
  /** The code of the bundle that an order has these units in. */
  bundle?: string;
}

export interface Activity {
  items: (HistoryEntry & { sku: string })[];
  nextCursor: string | null;
  /** As in `OrderList`. */
  roomLeft?: number;
  /** Everyone who has ever changed the shop's stock, whatever the filter. */
  actors: Actor[];
  /** Some SKU has been given parts or pre-orders. */
  hasDefined: boolean;
}
