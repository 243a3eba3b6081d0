import { setImmediate } from "node:timers/promises";

const BATCH_SIZE = 250;

/** Lets the event loop run between batches: orders share it, and each needs a dozen turns. */
export async function* inBatches<Item>(items: readonly Item[], size = BATCH_SIZE): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    yield items.slice(start, start + size);
    await setImmediate();
  }
}

/** Likewise for bytes to parse. */
export async function* inSlices(bytes: Buffer): AsyncGenerator<Buffer> {
  const size = 8 * 1024;
  for (let start = 0; start < bytes.length; start += size) {
    yield bytes.subarray(start, start + size);
    await setImmediate();
  }
}
