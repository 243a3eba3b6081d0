// Every page loads this, so it imports no schema.
import { importedFileOf } from "../import-note";
import type { Actor } from "../ledger";
import type { ActorNames } from "../membership";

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
