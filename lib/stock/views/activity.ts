import { z } from "zod";
import { Instant } from "../commands";
import { SeqCursor } from "../cursor";
import { importedFileOf } from "../import-note";
import { type Actor, LEDGER_KINDS, type LedgerEntry, REASONS } from "../ledger";
import type { ActorNames } from "../membership";

/** Both instants are included. The browser makes them from days in the viewer's time zone. */
export const ActivityFilter = z.object({
  actor: z.string().optional(),
  kind: z.enum(LEDGER_KINDS).optional(),
  reason: z.enum(REASONS).optional(),
  from: Instant.optional(),
  to: Instant.optional(),
});
export type ActivityFilter = z.output<typeof ActivityFilter>;

export const ActivityQuery = ActivityFilter.extend({ cursor: SeqCursor.optional() });
export type ActivityQuery = z.output<typeof ActivityQuery>;

type Key = `stock.actor.${"key" | Exclude<Actor, `${string}:${string}`>}` | "files.note";
/** For the screens and the export alike. */
type Translate = (key: Key, values?: Record<string, string>) => string;

/** A person who is not in `names` goes by their email. */
export function describeActor(t: Translate, actor: Actor, names: ActorNames = {}): string {
  if (actor === "system" || actor === "cli" || actor === "queue" || actor === "simulator")
    return t(`stock.actor.${actor}`);
  const name = actor.slice(actor.indexOf(":") + 1);
  return actor.startsWith("key:") ? t("stock.actor.key", { name }) : (names[actor] ?? name);
}

export function describeNote(t: Translate, note: string): string {
  const name = importedFileOf(note);
  return name === undefined ? note : t("files.note", { name });
}

export interface ActivityEntry extends LedgerEntry {
  sku: string;
}

export interface Activity {
  items: ActivityEntry[];
  nextCursor: string | null;
  /** Everyone who has ever changed the shop's stock, whatever the filter. */
  actors: Actor[];
}
