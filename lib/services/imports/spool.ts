// Files wait here, on disk, until they are whole and their turn has come. Only then do they take memory.
import { accessSync, constants } from "node:fs";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MEGABYTE } from "../../stock/limits";
import { randomId } from "../../util/ids";

const SPOOL_BYTES = 1024 * MEGABYTE;
/** Each file counts as this much at least, which bounds open files and blocks too: 256 of each. */
const LEAST_CHARGE_BYTES = 4 * MEGABYTE;
/** Bytes go to disk a block at a time, and only that is progress: a trickle is as good as silence. */
const BLOCK_BYTES = 64 * 1024;
/** A pause counts for little until it is longer than this. */
const USUAL_PAUSE_MS = 1_000;

/** Nobody waits for room. When there is none, the file that makes the worst use of its room is dropped. */
export class Spool {
  private readonly files = new Map<SpooledFile, number>();

  constructor(private readonly maxBytes = SPOOL_BYTES) {}

  /** The caller must `close` it. */
  add(shopId: number): SpooledFile {
    const file = new SpooledFile(() => this.makeRoom());
    this.files.set(file, shopId);
    void file.closed.then(() => this.files.delete(file));
    this.makeRoom();
    return file;
  }

  private makeRoom(): void {
    let total = 0;
    for (const file of this.files.keys()) total += file.chargeBytes;
    while (total > this.maxBytes) {
      const worst = this.findWorst();
      total -= worst.chargeBytes;
      this.files.delete(worst);
      worst.close();
    }
  }

  /** By how long it has stood still, and by all that its shop holds, so that a shop's flood drops its own files. */
  private findWorst(): SpooledFile {
    const heldBy = new Map<number, number>();
    for (const [file, shopId] of this.files) heldBy.set(shopId, (heldBy.get(shopId) ?? 0) + file.chargeBytes);
    const nowMs = performance.now();
    const wastes = [...this.files].map(([file, shopId]) => ({
      file,
      waste: (heldBy.get(shopId) ?? 0) * (USUAL_PAUSE_MS + nowMs - (file.stillSinceMs ?? nowMs)),
    }));
    return wastes.reduce((worst, each) => (each.waste > worst.waste ? each : worst)).file;
  }
}

export class SpooledFile {
  size = 0;
  /** Undefined once it is whole, and waits through no fault of its sender's. */
  stillSinceMs: number | undefined = performance.now();
  /** Also when the spool has dropped it. */
  readonly closed: Promise<void>;
  private markClosed = (): void => {};
  /** What has come since the last full block, so a small file never meets the disk. Undefined once closed. */
  private block: Buffer | undefined = Buffer.allocUnsafeSlow(BLOCK_BYTES);
  private handle: Promise<FileHandle> | undefined;

  constructor(private readonly onGrowth: () => void) {
    this.closed = new Promise((resolve) => {
      this.markClosed = resolve;
    });
  }

  get isClosed(): boolean {
    return !this.block;
  }

  get chargeBytes(): number {
    return this.isClosed ? 0 : Math.max(this.size, LEAST_CHARGE_BYTES);
  }

  async append(part: Uint8Array): Promise<void> {
    for (let from = 0; from < part.length && this.block; ) {
      const filled = this.size % BLOCK_BYTES;
      const piece = part.subarray(from, from + BLOCK_BYTES - filled);
      this.block.set(piece, filled);
      from += piece.length;
      this.size += piece.length;
      if (this.size % BLOCK_BYTES === 0) await this.write(this.block);
    }
  }

  /** Closes it. Undefined if it was dropped first. */
  async takeBytes(): Promise<Buffer | undefined> {
    const { block, handle, size } = this;
    // From here on it cannot be dropped.
    this.handle = undefined;
    this.close();
    if (!block) return undefined;
    const file = await handle;
    try {
      const bytes = Buffer.allocUnsafeSlow(size);
      const written = size - (size % BLOCK_BYTES);
      for (let at = 0; file && at < written; ) {
        const { bytesRead } = await file.read(bytes, at, written - at, at);
        if (bytesRead === 0) throw new Error("An upload's temporary file is shorter than what was written to it.");
        at += bytesRead;
      }
      block.copy(bytes, written);
      return bytes;
    } finally {
      await file?.close();
    }
  }

  close(): void {
    this.handle?.then((file) => file.close()).catch(() => {});
    this.handle = undefined;
    this.block = undefined;
    this.markClosed();
  }

  private async write(block: Buffer): Promise<void> {
    this.stillSinceMs = performance.now();
    this.onGrowth();
    if (this.isClosed) return;
    this.handle ??= openNameless();
    await (await this.handle).appendFile(block);
  }
}

/** The system frees a file that has no name when its process ends, also by a kill -9. */
async function openNameless(): Promise<FileHandle> {
  const path = join(temporaryFolder(), `stockade-upload-${randomId()}`);
  const file = await open(path, "ax+", 0o600);
  try {
    await unlink(path);
    return file;
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Many systems keep /tmp in memory, and /var/tmp on disk. */
function temporaryFolder(): string {
  if (tmpdir() !== "/tmp") return tmpdir();
  try {
    accessSync("/var/tmp", constants.W_OK);
    return "/var/tmp";
  } catch {
    return "/tmp";
  }
}
