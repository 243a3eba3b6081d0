import { join } from "node:path";
import { execa } from "execa";
import { PACKAGE_ROOT } from "../lib/runtime/paths";
import { SETTING_NAMES } from "../lib/runtime/settings";

/** Settings for one installation: a throwaway STOCKADE_DATA_DIR, or both DATABASE_URL and REDIS_URL, and any others. */
export type Environment = Record<string, string>;

export interface Finished {
  exitCode?: number;
  stdout: string;
  stderr: string;
}

export interface Stockade {
  url: string;
  /** The one-time link that creates the owner, if it printed one. */
  ownerLink: string | undefined;
  pid: number;
  env: Environment;
  /** All that it has printed so far, on either stream. */
  output(): string;
  /** Runs a command on the same installation. */
  run(...args: string[]): Promise<Finished>;
  /** Runs a command with --json and parses its result. Throws if it fails. */
  json<T = Record<string, string>>(...args: string[]): Promise<T>;
  /** Sends the signal, SIGTERM by default, and waits for the end. */
  stop(signal?: NodeJS.Signals): Promise<Finished>;
}

const BIN = join(PACKAGE_ROOT, "bin", "stockade.mjs");

function spawnStockade(env: Environment, args: string[], bin: string) {
  if (!env.STOCKADE_DATA_DIR && !(env.DATABASE_URL && env.REDIS_URL)) {
    throw new Error("A test must name its own stores or data folder.");
  }
  const cleared = Object.fromEntries(SETTING_NAMES.map((name) => [name, ""]));
  return execa(process.execPath, [bin, ...args], { env: { ...cleared, PORT: "0", ...env }, reject: false });
}

/** Runs the real command line to its end. None of the user's own settings reach it. */
export function runStockade(env: Environment, args: string[], bin = BIN): ReturnType<typeof spawnStockade> {
  return spawnStockade(env, args, bin);
}

/** Starts a real server on a free port. With `--api-only` it needs no build of the dashboard. */
export async function startStockade(env: Environment, flags: string[] = [], bin = BIN): Promise<Stockade> {
  const server = spawnStockade(env, ["start", ...flags], bin);
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const address = /Stockade is running at (\S+)\n/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    void server.then(() => reject(new Error(`Stockade did not start:\n${output}`)));
  });
  const run = (...args: string[]) => runStockade(env, args, bin);
  return {
    url,
    ownerLink: /^http\S+\/setup\?\S+$/m.exec(output)?.[0],
    pid: server.pid as number,
    env,
    output: () => output,
    run,
    json: async (...args) => parseResult(await run(...args, "--json")),
    stop(signal = "SIGTERM") {
      if (server.exitCode === null && server.signalCode === null) process.kill(server.pid as number, signal);
      return server;
    },
  };
}

export function parseResult<T = Record<string, string>>({ exitCode, stdout, stderr }: Finished): T {
  if (exitCode !== 0) throw new Error(`The command exited with ${exitCode}:\n${stderr}`);
  return JSON.parse(stdout);
}
