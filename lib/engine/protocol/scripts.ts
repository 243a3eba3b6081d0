import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { RedisClient } from "../types";
import { KEY_NAMES, shardKey } from "./keys";

type Argument = string | number;

/** Each script's arguments and reply. Its file in lua/ opens with the contract. */
interface Signatures {
  apply: (
    nonce: string,
    operations: string,
  ) => [token: string, replies: string, position?: string, entry?: string] | null;
  read_log: (position: string, token: string, maxBytes: number) => string | string[];
  read_skus: (fields: string[]) => (string | null)[] | null;
  tend: (position: string, token: string, keepClosedMs: number, unsettledMs: number) => string;
  forget_buyers: (cursor: string, keepClosedMs: number) => string;
  load_begin: (loadId: string) => string;
  load_chunk: (loadId: string, chunk: number, command: "HSET" | "ZADD", key: string, pairs: Argument[]) => 1 | null;
  load_finish: (loadId: string, chunk: number) => 1 | null;
}

const SCRIPT_NAMES = [
  "apply",
  "read_log",
  "read_skus",
  "tend",
  "forget_buyers",
  "load_begin",
  "load_chunk",
  "load_finish",
] as const satisfies (keyof Signatures)[];

export type RunScript = <Name extends keyof Signatures>(
  name: Name,
  ...args: Parameters<Signatures[Name]>
) => Promise<ReturnType<Signatures[Name]>>;

export function defineScripts(redis: RedisClient, luaFolder: string): void {
  const read = (name: string): string => readFileSync(join(luaFolder, `${name}.lua`), "utf8");
  for (const name of SCRIPT_NAMES) {
    const lua = read(name).replace(/^--include (\S+)$/gm, (_line, include: string) => read(include));
    redis.defineCommand(`stockade_${name}`, { lua, numberOfKeys: KEY_NAMES.length });
  }
}

export function scriptsOfShard(redis: RedisClient, keyPrefix: string, shard: number): RunScript {
  const keys = KEY_NAMES.map((name) => shardKey(keyPrefix, shard, name));
  const commands = redis as unknown as Record<`stockade_${keyof Signatures}`, (...args: unknown[]) => Promise<never>>;
  return (name, ...args) => commands[`stockade_${name}` as const](...keys, ...args);
}

/** The script ran and met data that it cannot use, as opposed to Redis being away, full or read-only. */
export function isScriptFault(error: unknown): boolean {
  return error instanceof Error && /^(ERR|WRONGTYPE).*user_script/s.test(error.message);
}
