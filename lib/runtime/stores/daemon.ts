import { spawn } from "node:child_process";
import { once } from "node:events";
import { open, readFile, rm, statfs, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { MEGABYTE } from "../../stock/limits";
import { isListening } from "./presence";

const POLL_MS = 25;
const MEGABYTES_TO_START = 16;

export interface Launch {
  path: string;
  args: string[];
  env: Record<string, string>;
  /** Takes back what `prepare` recorded, when the program has not come up. */
  undo?(): Promise<void>;
}

/** A store's process. It may outlive its starter, so any process can find it again from these paths. */
export interface Daemon {
  name: string;
  /** Holds its data. One of its arguments ends in this path, and its pid and log files lie beside it. */
  folder: string;
  socket: string;
  url: string;
  /** Finds the program, and sets up the folder on first use. */
  prepare(): Promise<Launch>;
}

/** Starts the store unless it is running, and waits until it listens. */
export async function startDaemon(daemon: Daemon): Promise<void> {
  // One that a killed process left behind may be half started or half stopped.
  while (!(await isListening(daemon.socket))) {
    if (await daemonPid(daemon)) await sleep(POLL_MS);
    else await launch(daemon);
  }
}

export async function stopDaemon(daemon: Daemon, signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
  const pid = await daemonPid(daemon);
  if (pid) process.kill(pid, signal);
  while ((await daemonPid(daemon)) || (pid && (await isListening(daemon.socket)))) await sleep(POLL_MS);
  await rm(`${daemon.folder}.pid`, { force: true });
}

export async function daemonPid(daemon: Daemon): Promise<number | undefined> {
  const pid = Number(await readFile(`${daemon.folder}.pid`, "utf8").catch(() => ""));
  // After a reboot the number may be some other program's.
  return pid && (await commandLine(pid)).includes(daemon.folder) ? pid : undefined;
}

async function launch(daemon: Daemon): Promise<void> {
  await requireRoom(dirname(daemon.folder), MEGABYTES_TO_START);
  const prepared = await daemon.prepare();
  await spawnDaemon(daemon, prepared).catch(async (error: unknown) => {
    await prepared.undo?.();
    throw error;
  });
}

/** On a full disk MySQL does not fail: it waits for room, and says so only in a log that it cannot write. */
export async function requireRoom(folder: string, megabytes: number): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize < megabytes * MEGABYTE) throw diskFull(folder, `${megabytes} MB`);
}

export function diskFull(folder: string, needed = "some room"): Error {
  return new Error(`The disk that holds ${folder} is full: free ${needed} on it, or move STOCKADE_DATA_DIR.`);
}

async function spawnDaemon(daemon: Daemon, { path, args, env }: Launch): Promise<void> {
  const logFile = `${daemon.folder}.log`;
  const log = await open(logFile, "a", 0o600);
  const { size: logStart } = await log.stat();
  // In a process group of its own, Ctrl-C cannot stop it while orders are still in flight.
  const child = spawn(path, args, {
    detached: true,
    env: { ...process.env, ...env },
    stdio: ["ignore", log.fd, log.fd],
  });
  child.unref();
  await once(child, "spawn").finally(() => log.close());
  await writeFile(`${daemon.folder}.pid`, String(child.pid)).catch((error: unknown) => {
    // Nobody could find it again.
    child.kill("SIGKILL");
    throw error;
  });
  while (!(await isListening(daemon.socket))) {
    if (child.exitCode !== null || child.signalCode !== null) {
      const output = (await readFile(logFile)).subarray(logStart).toString();
      throw new Error(`The private ${daemon.name} did not start (${firstError(output)}); its log is ${logFile}.`);
    }
    await sleep(POLL_MS);
  }
}

/** The line of a program's output that best says why it failed. */
export function firstError(output: string): string {
  const lines = output.trim().split("\n");
  return (lines.find((line) => /\berror\b|^E: /i.test(line)) ?? lines.at(-1))?.trim() || "it gave no reason";
}

async function commandLine(pid: number): Promise<string> {
  if (process.platform === "linux") return readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "");
  return (await execa("ps", ["-ww", "-o", "command=", "-p", String(pid)], { reject: false })).stdout;
}
