import { cp, readdir, readFile, writeFile } from "node:fs/promises";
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
/** And one as a change to the built server: a database keeps the checkpoint of a shard that it has given up. */
const OLD_OWNER = {
  name: "lets the old owner commit",
  from: /`DELETE FROM checkpoints \$\{\w+\}`/,
  to: '"DO 0"',
} as const;
export type Bug = keyof typeof BUGS | typeof OLD_OWNER.name;

/** Puts the built product in `folder` as an install would, with a bug if one is named, and gives its command. */
export async function copyPackage(folder: string, bug?: Bug): Promise<string> {
  await execa(process.execPath, [join(PACKAGE_ROOT, "bin", "build.mjs"), "server"]);
  for (const path of ["package.json", "bin", "dist/server", "drizzle", "lua"]) {
    await cp(join(PACKAGE_ROOT, path), join(folder, path), { recursive: true });
  }
  if (bug === OLD_OWNER.name) await plant(join(folder, "dist", "server"), OLD_OWNER.from, OLD_OWNER.to);
  else if (bug) {
    const wrapper = `for kind in pairs(definitions) do
      local decide = operations[kind]
      operations[kind] = function(operation) ${BUGS[bug]} end
    end\n`;
    await plant(join(folder, "lua"), BEFORE_THE_BATCH, BEFORE_THE_BATCH + wrapper);
  }
  return join(folder, "bin", "stockade.mjs");
}

async function plant(folder: string, from: string | RegExp, to: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((each) => /\.(lua|m?js)$/.test(each))) {
    const text = await readFile(join(folder, name), "utf8");
    if (text.replace(from, to) !== text) return writeFile(join(folder, name), text.replace(from, to));
  }
  throw new Error(`Nothing in ${folder} matches ${from} any more, so the bug cannot be planted.`);
}
