// A large file takes some hundreds of megabytes to read, so uploads take turns. One that waits stays with its sender.
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from "../../stock/limits";
import { invalidRequest, type Result, UNAVAILABLE } from "../../stock/results";
import { FILE_TOO_LARGE } from "../../stock/views/import-messages";
import { limitGarbage } from "../../util/heap";
import type { Context } from "../context";
import type { Asker } from "../heavy/heavy-work";
import type { Job, Room } from "../heavy/job";

const CUT_SHORT = invalidRequest([{ path: [], message: "The connection closed before the whole file arrived" }]);

export interface Upload {
  bytes: Buffer | AsyncIterable<Uint8Array>;
  /** The sender's word for the size, which lets a file that is too large be refused unread. */
  declaredBytes?: number;
  /** Whether nobody waits for the answer any more. */
  isGone?(): boolean;
}

type ReadFile<Value> = (bytes: Buffer, checkWanted: () => Promise<void>) => Promise<Result<Value>>;

/** Receives the file once there is room, and gives it to `read` as heavy work. */
export async function takeUpload<Value>(
  { heavy }: Pick<Context, "heavy">,
  caller: Asker,
  upload: Upload,
  read: ReadFile<Value>,
): Promise<Result<Value>> {
  if ((upload.declaredBytes ?? 0) > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  return heavy.admit(caller, (_paced, job) => take(job, upload, read));
}

async function take<Value>(job: Job, { bytes, isGone }: Upload, read: ReadFile<Value>): Promise<Result<Value>> {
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

  function checkWanted(): Promise<void> {
    if (isGone?.()) job.stopping.abort();
    return job.pause();
  }

  function readInTurn(whole: Buffer, room: Room): Promise<Result<Value>> {
    return job.inRoom(room, () => job.inTurn(async () => (isGone?.() ? UNAVAILABLE : read(whole, checkWanted))));
  }

  async function takeLarge(): Promise<Result<Value>> {
    if (isGone?.()) return CUT_SHORT;
    limitGarbage("tight");
    // Parts that were kept and then joined would take twice the memory. Pages that are never written take none.
    const room = Buffer.allocUnsafeSlow(MAX_FILE_BYTES);
    Buffer.concat(parts.splice(0)).copy(room);
    const received = await receive(MAX_FILE_BYTES, (part) => room.set(part.subarray(0, MAX_FILE_BYTES - size), size));
    if (received === "whole") return readInTurn(room.subarray(0, size), "largeFileRows");
    return received === "cut" ? CUT_SHORT : FILE_TOO_LARGE;
  }

  try {
    // Any request may hold this much, so a small file need not wait for room.
    const received = await receive(MAX_JSON_BYTES, (part) => parts.push(part));
    if (received === "cut") return CUT_SHORT;
    if (received === "whole") return await readInTurn(Buffer.concat(parts), "smallFileRows");
    return await job.inRoom("largeUpload", takeLarge);
  } finally {
    if (size > MAX_JSON_BYTES && job.isEmpty("largeUpload")) limitGarbage("usual");
    void Promise.resolve(source.return?.()).catch(() => {});
  }
}
