import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";

// The bundle, in dist/server/, lies as deep as this file does.
export const PACKAGE_ROOT = join(dirname(fileURLToPath(import.meta.url)), "..", "..");
export const LUA_FOLDER = join(PACKAGE_ROOT, "lua");
export const MIGRATIONS_FOLDER = join(PACKAGE_ROOT, "drizzle");

const userFolders = envPaths("stockade", { suffix: "" });
export const DEFAULT_DATA_FOLDER = userFolders.data;
/** Holds the servers that Stockade installed. Nothing in it is data. */
export const TOOL_FOLDER = join(userFolders.cache, "tools");
