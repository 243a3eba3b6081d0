import { setTimeout as sleep } from "node:timers/promises";
import { within } from "../../util/within";
import type { Flusher } from "../commit/flusher";
import { fieldOf } from "../protocol/keys";
import { isScriptFault } from "../protocol/scripts";
import { RETRY_PAUSE_MS, type Shard } from "../shard";
import type { LiveSku } from "../types";

/** Redis's numbers for some SKUs, after a rebuild if one is needed. Undefined where that takes over `waitMs`. */
export async function readLiveSkus(
  shard: Shard,
  flusher: Flusher,
  shopId: number,
  keys: string[],
  waitMs: number,
): Promise<Map<string, LiveSku> | undefined> {
  if (keys.length === 0) return new Map();
  const fields = keys.map((key) => fieldOf(shopId, key));
  const deadlineMs = Date.now() + waitMs;

  const read = async (): Promise<Map<string, LiveSku> | undefined> => {
    while (Date.now() < deadlineMs) {
      try {
        const records = await shard.script("read_skus", fields);
        if (records) return parseSkus(keys, records);
        await flusher.next();
      } catch (error) {
        await (isScriptFault(error) ? flusher.next({ cause: "script_error" }) : sleep(RETRY_PAUSE_MS));
      }
    }
    return undefined;
  };
  return within(waitMs, read());
}

function parseSkus(keys: string[], records: (string | null)[]): Map<string, LiveSku> {
  const skus = new Map<string, LiveSku>();
  for (const [index, record] of records.entries()) {
    try {
      const { actual, available, held, version, archived } = JSON.parse(record ?? "");
      skus.set(keys[index] as string, { actual, available, held, version, archived });
    } catch {
      // A record that cannot be read is as good as lost, and the audit reports it so.
    }
  }
  return skus;
}
