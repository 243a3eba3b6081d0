// Which entries one flush takes.
import type { PoolConnection } from "mysql2/promise";
import type { RebuildCause } from "../../stock/installation/audit";
import { MEGABYTE } from "../../stock/limits";
import { FORMAT } from "../protocol/keys";
import { type LogEntry, parseEntry } from "../protocol/log";
import { isScriptFault } from "../protocol/scripts";
import type { Shard } from "../shard";
import { type Checkpoint, MOVED_TOKEN } from "./checkpoint";

/** In one transaction, which bounds how long the shard stays locked. A single entry may weigh more. */
export const MAX_FLUSH_WEIGHT = 1.5 * MEGABYTE;

/** `complete` is false where the log goes on. */
type LogReading = { entries: LogEntry[]; complete: boolean } | { cause: RebuildCause };

export function fitsOneFlush(entries: LogEntry[]): boolean {
  return entries.length === 1 || weightOf(entries) <= MAX_FLUSH_WEIGHT;
}

export function weightOf(entries: LogEntry[]): number {
  return entries.reduce((sum, { weight }) => sum + weight, 0);
}

export function followsOn(checkpoint: Checkpoint, entries: LogEntry[]): boolean {
  return entries.every((entry, index) => entry.previous === (entries[index - 1] ?? checkpoint).token);
}

/** Gives at least one entry, if there is any. */
export async function readLog(
  shard: Shard,
  connection: PoolConnection,
  checkpoint: Checkpoint,
  maxWeight = MAX_FLUSH_WEIGHT,
): Promise<LogReading> {
  const once = (): Promise<LogReading> => readLogOnce(shard, checkpoint, maxWeight);
  const log = await once();
  // If the database has moved, another server may have loaded the shard under the new prefix already.
  return "cause" in log && (await shard.keyspace.refresh(connection)) ? once() : log;
}

async function readLogOnce(
  shard: Shard,
  { format, position, token }: Checkpoint,
  maxWeight: number,
): Promise<LogReading> {
  if (token === "") return { cause: "first_load" };
  if (token === MOVED_TOKEN) return { cause: "moved" };
  if (format < FORMAT) return { cause: "format_changed" };
  const reply = await shard.script("read_log", position, token, maxWeight).catch((error: unknown) => {
    if (!isScriptFault(error)) throw error;
    shard.failures.add("script", error, { shard: shard.number });
    return "script_error";
  });
  if (typeof reply === "string") return { cause: reply as RebuildCause };

  const entries: LogEntry[] = [];
  try {
    for (let index = 1, weight = 0; index < reply.length; index += 2) {
      const entry = parseEntry(position + entries.length + 1, reply[index] as string, reply[index + 1] as string);
      weight += entry.weight;
      if (weight > maxWeight && entries.length > 0) break;
      entries.push(entry);
    }
  } catch (error) {
    shard.failures.add("script", error, { shard: shard.number });
    return { cause: "script_error" };
  }
  return { entries, complete: (entries.at(-1)?.token ?? token) === reply[0] };
}
