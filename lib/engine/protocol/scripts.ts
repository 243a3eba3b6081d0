import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { RedisClient } from "../types";
import { KEY_NAMES, type KeyName, shardKeys } from "./keys";
import type { Keyspace } from "./keyspace";

/** Each script's arguments and reply. Its file in lua/ opens with the contract. */
interface Signatures {
  apply: (
    nonce: string,
    operations: string,
  ) =>
    | [
        token: string,
        position: number,
        forgotten: number,
        olderUntil: number,
        replies: string,
        entry: string | null,
        wasLong?: 1,
      ]
    | null;
  read_log: (position: number, token: string, maxBytes: number) => string | string[];
  read_records: (key: KeyName, fields: string[]) => (string | null)[] | null;
  scan_fields: (key: KeyName, cursor: string, pattern: string) => [cursor: string, ...fields: string[]] | null;
  tend: (position: number, token: string, generationMs: number) => [nowMs: number, isFlushed: 0 | 1];
  retire_sales: (cursor: string) => string | null;
  load_begin: (loadId: string, position: number) => 1;
  load_chunk: (loadId: string, chunk: number, keyAndRecords: string[]) => 1 | null;
}

const SCRIPT_NAMES = [
  "apply",
  "read_log",
  "read_records",
  "scan_fields",
  "tend",
  "retire_sales",
  "load_begin",
  "load_chunk",
] as const satisfies (keyof Signatures)[];

export type RunScript = <Name extends keyof Signatures>(
  name: Name,
  ...args: Parameters<Signatures[Name]>
) => Promise<ReturnType<Signatures[Name]>>;

export function defineScripts(redis: RedisClient, luaFolder: string): void {
  for (const name of SCRIPT_NAMES) {
    redis.defineCommand(`stockade_${name}`, { lua: assemble(luaFolder, name), numberOfKeys: KEY_NAMES.length });
  }
}

const INCLUDE = /^--include (\S+)$/gm;

/** `--include` names a file, which goes in once, where it is first needed; or else the folder of operations. */
function assemble(luaFolder: string, name: string, included = new Set<string>()): string {
  if (name.endsWith("/*")) return defineOperations(luaFolder, name.slice(0, -2), included);
  if (included.has(name)) return "";
  included.add(name);
  const lua = readFileSync(join(luaFolder, `${name}.lua`), "utf8");
  return lua.replace(INCLUDE, (_line, needed: string) => assemble(luaFolder, needed, included));
}

/** Each in a function, after its includes. Lua allows a script only 200 names at its top level. */
function defineOperations(luaFolder: string, folder: string, included: Set<string>): string {
  const files = readdirSync(join(luaFolder, folder)).filter((file) => file.endsWith(".lua"));
  const definitions = files.map((file) => {
    const lua = readFileSync(join(luaFolder, folder, file), "utf8");
    const needed = [...lua.matchAll(INCLUDE)].map(([, name = ""]) => assemble(luaFolder, name, included));
    return `${needed.join("")}function definitions.${file.replace(/\.lua$/, "")}()\n${lua}end\n`;
  });
  return definitions.join("");
}

export function scriptsOfShard(redis: RedisClient, keyspace: Keyspace, shard: number): RunScript {
  const commands = redis as unknown as Record<`stockade_${keyof Signatures}`, (...args: unknown[]) => Promise<never>>;
  return (name, ...args) => commands[`stockade_${name}` as const](...shardKeys(keyspace.prefix, shard), ...args);
}

/** The script ran and met data that it cannot use, as opposed to Redis being away, full or read-only. */
export function isScriptFault(error: unknown): boolean {
  return error instanceof Error && /^(ERR|WRONGTYPE).*user_script/s.test(error.message);
}
