// A large file takes some hundreds of megabytes to read, so uploads take turns. One that waits stays with its sender.
import PQueue from "p-queue";
import { MAX_UPLOADS } from "../../stock/imports";
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from "../../stock/limits";
import { invalidRequest, type Result, UNAVAILABLE } from "../../stock/results";
import { FILE_TOO_LARGE } from "../../stock/views/import-messages";
import { limitGarbage } from "../../util/heap";

/** Each from another shop, so that a slow sender holds up only their own. */
const LARGE_FILES_HELD = 2;
const CUT_SHORT = invalidRequest([{ path: [], message: "The connection closed before the whole file arrived" }]);

export interface Upload {
  bytes: Buffer | AsyncIterable<Uint8Array>;
  /** The sender's word for the size, which lets a file that is too large be refused unread. */
  declaredBytes?: number;
  /** Whether nobody waits for the answer any more. */
  isGone?(): boolean;
}

interface Queues {
  reading: PQueue;
  holding: PQueue;
  shops: Map<number, { uploads: number; holding: PQueue }>;
}

// The memory is the process's, and Next.js loads its own copy of this module.
const shared = globalThis as { stockadeUploads?: Queues };
shared.stockadeUploads ??= {
  reading: new PQueue({ concurrency: 1 }),
  holding: new PQueue({ concurrency: LARGE_FILES_HELD })
    .on("active", () => limitGarbage("tight"))
    .on("idle", () => limitGarbage("usual")),
  shops: new Map(),
};
const queues = shared.stockadeUploads;

/** For work that holds all of a file's rows. It runs alone, and ahead of files that wait to be read. */
export function withAllRows<Value>(work: () => Promise<Value>): Promise<Value> {
  return queues.reading.add(work, { priority: 2 });
}

/** Receives the file once there is room, and gives it to `read` once no other is being read. */
export async function takeUpload<Value>(
  shopId: number,
  { bytes, declaredBytes = 0, isGone }: Upload,
  read: (bytes: Buffer) => Promise<Result<Value>>,
): Promise<Result<Value>> {
  if (declaredBytes > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  const shop = queues.shops.get(shopId) ?? { uploads: 0, holding: new PQueue({ concurrency: 1 }) };
  if (shop.uploads >= MAX_UPLOADS) return UNAVAILABLE;
  const source = Buffer.isBuffer(bytes) ? [bytes].values() : bytes[Symbol.asyncIterator]();
  const parts: Uint8Array[] = [];
  let size = 0;

  async function receive(maxBytes: number, keep: (part: Uint8Array) => void): Promise<"whole" | "larger" | "cut"> {
    try {
      while (size <= maxBytes) {
        const { done, value } = await source.next();
        if (done) return "whole";
        keep(value);
        size += value.length;
      }
      return "larger";
    } catch {
      return "cut";
    }
  }

  function readInTurn(whole: Buffer, priority: number): Promise<Result<Value>> {
    return queues.reading.add(async () => (isGone?.() ? UNAVAILABLE : read(whole)), { priority });
  }

  async function takeLarge(): Promise<Result<Value>> {
    if (isGone?.()) return CUT_SHORT;
    // Parts that were kept and then joined would take twice the memory. Pages that are never written take none.
    const room = Buffer.allocUnsafeSlow(MAX_FILE_BYTES);
    Buffer.concat(parts.splice(0)).copy(room);
    const received = await receive(MAX_FILE_BYTES, (part) => room.set(part.subarray(0, MAX_FILE_BYTES - size), size));
    if (received === "whole") return readInTurn(room.subarray(0, size), 0);
    return received === "cut" ? CUT_SHORT : FILE_TOO_LARGE;
  }

  queues.shops.set(shopId, shop);
  shop.uploads += 1;
  try {
    // Any request may hold this much, so a small file need not wait for room.
    const received = await receive(MAX_JSON_BYTES, (part) => parts.push(part));
    if (received === "cut") return CUT_SHORT;
    if (received === "whole") return await readInTurn(Buffer.concat(parts), 1);
    return await shop.holding.add(() => queues.holding.add(takeLarge));
  } finally {
    shop.uploads -= 1;
    if (shop.uploads === 0) queues.shops.delete(shopId);
    void Promise.resolve(source.return?.()).catch(() => {});
  }
}
