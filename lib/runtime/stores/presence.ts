import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmod, lstat, mkdir, readdir, rename, rm, symlink } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

// Processes that share a folder show themselves by listening on a socket in it. Unlike a pid or a lock file, that
// cannot outlive a kill -9.

export type PresenceKind = "lock" | "user";
export type Withdraw = () => Promise<void>;

/** A socket's path holds 103 bytes on macOS, and this leaves room for its name. */
const MAX_FOLDER_BYTES = 80;

/** Makes `parent`/run, open to this user only, and gives a path to it that sockets can use. */
export async function socketFolder(parent: string): Promise<string> {
  const folder = join(parent, "run");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await chmod(folder, 0o700);
  // ioredis reads a "?" in a socket's path as the start of options.
  if (Buffer.byteLength(folder) <= MAX_FOLDER_BYTES && !folder.includes("?")) return folder;

  const links = `/tmp/stockade-${process.getuid?.()}`;
  await mkdir(links, { recursive: true, mode: 0o700 });
  const { uid, mode } = await lstat(links);
  if (uid !== process.getuid?.() || mode & 0o077) {
    throw new Error(`${links} is not private to you: remove it, or set STOCKADE_DATA_DIR to a shorter path.`);
  }
  const link = join(links, createHash("sha256").update(folder).digest("hex").slice(0, 16));
  await symlink(folder, link).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw error;
  });
  return link;
}

export function isListening(socket: string): Promise<boolean> {
  return new Promise((resolve) => {
    const connection = connect(socket, () => {
      connection.destroy();
      resolve(true);
    });
    // EAGAIN is a live process with a full backlog.
    connection.on("error", (error: NodeJS.ErrnoException) => resolve(error.code === "EAGAIN"));
  });
}

export async function announce(folder: string, role: PresenceKind): Promise<Withdraw> {
  const id = randomBytes(6).toString("hex");
  const server = createServer((connection) => connection.destroy()).unref();
  // It takes its name only once it listens, or another process might sweep it away as dead.
  await once(server.listen(join(folder, `new-${id}`)), "listening");
  const socket = join(folder, `${role}-${id}`);
  await rename(join(folder, `new-${id}`), socket);
  return async () => {
    await rm(socket, { force: true });
    server.close();
  };
}

/** Counts the living, and sweeps away the dead. */
export async function countPresent(folder: string, role: PresenceKind): Promise<number> {
  let living = 0;
  for (const name of await readdir(folder)) {
    if (!name.startsWith(`${role}-`)) continue;
    if (await isListening(join(folder, name))) living++;
    else await rm(join(folder, name), { force: true });
  }
  return living;
}

export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  for (;;) {
    const withdraw = await announce(folder, "lock");
    try {
      if ((await countPresent(folder, "lock")) === 1) return await work();
    } finally {
      await withdraw();
    }
    await sleep(50 + Math.random() * 150);
  }
}
