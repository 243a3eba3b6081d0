import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { PACKAGE_ROOT } from "../../lib/runtime/paths";

const BEFORE_THE_BATCH = "--include operations/*\n";

/** Deliberate bugs, as Lua that runs around each operation. */
const BUGS = {
  // The engine sends a final reply to its caller at once.
  "answers before the flush": `
    local reply = decide(operation)
    if reply.code == "applied" then reply.final = true end
    return reply`,
  "applies a retry twice": `
    if operation.kind == "change_stock" then
      operation.key = operation.key .. ARGV[1]
      operation.stored, operation.storedAt = { [operation.shop .. ":applied_id:" .. operation.key] = false }, head.position
    end
    return decide(operation)`,
};
export type Bug = keyof typeof BUGS;

/** Puts the built product in `folder` as an install would, with a bug if one is named, and gives its command. */
export async function copyPackage(folder: string, bug?: Bug): Promise<string> {
  await execa(process.execPath, [join(PACKAGE_ROOT, "bin", "build.mjs"), "server"]);
  for (const path of ["package.json", "bin", "dist/server", "drizzle", "lua"]) {
    await cp(join(PACKAGE_ROOT, path), join(folder, path), { recursive: true });
  }
  if (bug) {
    const file = join(folder, "lua", "apply.lua");
    const lua = await readFile(file, "utf8");
    if (!lua.includes(BEFORE_THE_BATCH)) throw new Error("apply.lua has changed, so the bug cannot be planted.");
    const wrapper = `for kind, decide in pairs(operations) do operations[kind] = function(operation) ${BUGS[bug]} end end\n`;
    await writeFile(file, lua.replace(BEFORE_THE_BATCH, BEFORE_THE_BATCH + wrapper));
  }
  return join(folder, "bin", "stockade.mjs");
}
