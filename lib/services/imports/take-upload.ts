// A large file takes some hundreds of megabytes to read, so files take turns. One that is still arriving takes none.
import { MAX_FILE_BYTES, MAX_JSON_BYTES } from "../../stock/limits";
import { invalidRequest, type Result, UNAVAILABLE } from "../../stock/results";
import { FILE_TOO_LARGE } from "../../stock/views/import-messages";
import { limitGarbage } from "../../util/heap";
import type { Context } from "../context";
import type { Asker } from "../heavy/heavy-work";
import type { Job } from "../heavy/job";
import type { SpooledFile } from "./spool";

const CUT_SHORT = invalidRequest([{ path: [], message: "The connection closed before the whole file arrived" }]);

type WholeFile = Buffer | SpooledFile;

export interface Upload {
  bytes: WholeFile | AsyncIterable<Uint8Array>;
  /** The sender's word for the size, which lets a file that is too large be refused unread. */
  declaredBytes?: number;
  /** Whether nobody waits for the answer any more. */
  isGone?(): boolean;
}

type Receiver = Pick<Context, "spool" | "log">;
type ReadFile<Value> = (bytes: Buffer, checkWanted: () => Promise<void>) => Promise<Result<Value>>;

/** Receives the file, and gives it to `read` as heavy work. */
export function takeUpload<Value>(
  context: Receiver & Pick<Context, "heavy">,
  caller: Asker,
  upload: Upload,
  read: ReadFile<Value>,
): Promise<Result<Value>> {
  return onceWhole(context, caller, upload, (file) =>
    context.heavy.admit(caller, (_paced, job) => readInTurn(job, file, upload, read)),
  );
}

/** Call it before the job is admitted, or senders that have gone quiet would use up their shop's jobs. */
export async function onceWhole<Value>(
  { spool, log }: Receiver,
  { shop }: Asker,
  { bytes, declaredBytes = 0, isGone }: Upload,
  use: (file: WholeFile) => Promise<Result<Value>>,
): Promise<Result<Value>> {
  if (declaredBytes > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  if (!(Symbol.asyncIterator in bytes)) return sizeOf(bytes) > MAX_FILE_BYTES ? FILE_TOO_LARGE : use(bytes);

  const source = bytes[Symbol.asyncIterator]();
  const file = spool.add(shop.id);
  try {
    const receiving = receive(source, file, isGone).catch((error: unknown) => {
      if (!file.isClosed) log.error({ err: error }, "An upload could not be written to the temporary folder");
      return UNAVAILABLE;
    });
    const received = await Promise.race([receiving, file.closed.then(() => UNAVAILABLE)]);
    return received.ok ? await use(file) : received;
  } finally {
    file.close();
    void Promise.resolve(source.return?.()).catch(() => {});
  }
}

async function receive(
  source: AsyncIterator<Uint8Array>,
  file: SpooledFile,
  isGone: Upload["isGone"],
): Promise<Result> {
  while (!file.isClosed) {
    const next = await source.next().catch(() => undefined);
    if (!next || isGone?.()) return CUT_SHORT;
    if (next.done) {
      file.stillSinceMs = undefined;
      return { ok: true };
    }
    if (file.size + next.value.length > MAX_FILE_BYTES) return FILE_TOO_LARGE;
    await file.append(next.value);
  }
  return UNAVAILABLE;
}

function readInTurn<Value>(
  job: Job,
  file: WholeFile,
  { isGone }: Upload,
  read: ReadFile<Value>,
): Promise<Result<Value>> {
  function checkWanted(): Promise<void> {
    if (isGone?.()) job.stopping.abort();
    return job.pause();
  }

  async function loadAndRead(): Promise<Result<Value>> {
    if (isGone?.()) return UNAVAILABLE;
    const bytes = Buffer.isBuffer(file) ? file : await file.takeBytes();
    return bytes ? read(bytes, checkWanted) : UNAVAILABLE;
  }

  if (sizeOf(file) <= MAX_JSON_BYTES) return job.inRoom("smallFileRows", () => job.inTurn(loadAndRead));
  return job.inRoom("largeFileRows", () => {
    limitGarbage("tight");
    return job.inTurn(loadAndRead).finally(() => limitGarbage("usual"));
  });
}

function sizeOf(file: WholeFile): number {
  return Buffer.isBuffer(file) ? file.length : file.size;
}
