import { setTimeout as sleep } from "node:timers/promises";
import type { Flusher } from "../commit/flusher";
import { fieldOf } from "../protocol/keys";
import type { SkuRecord } from "../protocol/packed";
import { isScriptFault } from "../protocol/scripts";
import { RETRY_PAUSE_MS, type Shard } from "../shard";
import type { LiveSku, LiveSkus } from "../types";

interface Source {
  shard: Shard;
  flusher: Flusher;
}

/** What a script reads, after a rebuild if one is needed. Undefined where that takes over `waitMs`. */
export function readLive<Value>(
  { shard, flusher }: Source,
  waitMs: number,
  script: () => Promise<Value | null>,
): Promise<Value | undefined> {
  const deadlineMs = Date.now() + waitMs;
  const read = async (): Promise<Value | undefined> => {
    while (Date.now() < deadlineMs) {
      // Keys that this server has never compared with MySQL may be from before a restore.
      if ((await flusher.reach(0)) === undefined) continue;
      try {
        const value = await script();
        if (value) return value;
        await flusher.next();
      } catch (error) {
        shard.failures.add("script", error, { shard: shard.number });
        await (isScriptFault(error) ? flusher.next({ cause: "script_error" }) : sleep(RETRY_PAUSE_MS));
      }
    }
    return undefined;
  };
  return shard.failures.within("read", waitMs, read());
}

export async function readLiveSkus(
  source: Source,
  shopId: number,
  keys: string[],
  waitMs: number,
): Promise<LiveSkus | undefined> {
  const live: LiveSkus = { skus: new Map(), isOneInstant: true };
  for (let unread = keys; unread.length > 0; ) {
    const fields = unread.map((key) => fieldOf(shopId, key));
    const texts = await readLive(source, waitMs, () => source.shard.script("read_records", "skus", fields));
    if (!texts) return undefined;
    for (const [index, text] of texts.entries()) {
      const sku = text && parseLiveSku(source.shard, text);
      if (sku) live.skus.set(unread[index] as string, sku);
    }
    unread = unread.slice(texts.length);
    if (unread.length > 0) live.isOneInstant = false;
  }
  return live;
}

function parseLiveSku(shard: Shard, text: string): LiveSku | undefined {
  try {
    const { code, names, inBundles, queueChangedAt, fillsFromMs, ...sku }: SkuRecord = JSON.parse(text);
    return sku;
  } catch (error) {
    // A record that cannot be read is as good as lost, and the audit reports it so.
    shard.failures.add("read", error, { shard: shard.number });
    return undefined;
  }
}
