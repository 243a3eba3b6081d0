// Every page loads this, so it imports no schema.

import type { ActorNames } from "../access/membership";
import { importedFileOf } from "../imports/note";
import { type Actor, type LedgerEntry, type LedgerKind, WRITE_OFF_REASONS } from "../records/ledger";

type Key =
  | `stock.actor.${"key" | Exclude<Actor, `${string}:${string}`>}`
  | `stock.kind.${LedgerKind}`
  | "stock.writtenOff"
  | "files.note";
/** For the screens and the export alike. */
type Translate = (key: Key, values?: Record<string, string>) => string;

/** A person who is not in `names` goes by their email. */
export function describeActor(t: Translate, actor: Actor, names: ActorNames = {}): string {
  if (actor === "system" || actor === "cli" || actor === "queue" || actor === "simulator")
    return t(`stock.actor.${actor}`);
  const name = actor.slice(actor.indexOf(":") + 1);
  return actor.startsWith("key:") ? t("stock.actor.key", { name }) : (names[actor] ?? name);
}

/** The ledger has a write-off as an adjustment with its reason. */
export function describeEvent(t: Translate, { kind, reason, actualChange, unitsChange }: LedgerEntry): string {
  const isWriteOff =
    kind === "adjust" && (unitsChange ?? actualChange) < 0 && reason !== null && WRITE_OFF_REASONS.includes(reason);
  return t(isWriteOff ? "stock.writtenOff" : `stock.kind.${kind}`);
}

export function describeNote(t: Translate, note: string): string {
  const name = importedFileOf(note);
  return name === undefined ? note : t("files.note", { name });
}
