// Brings a checkout up to date. It runs before any dependency is installed, so it uses only Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = join(import.meta.dirname, "..");
const STAMPS = join(ROOT, "dist", "stamps");
const BUNDLE = "dist/server/stockade.mjs";

/** @typedef {"dependencies" | "server" | "dashboard"} StepName */
/** @type {StepName[]} */
export const EVERYTHING = ["dependencies", "server", "dashboard"];

/** @type {Record<StepName, { doing: string, inputs: string[], skip?: RegExp, output: string, run(): unknown }>} */
const STEPS = {
  dependencies: {
    doing: "Installing dependencies",
    inputs: ["package-lock.json"],
    output: "node_modules/.package-lock.json",
    run: () =>
      run("npm", [
        "install",
        "--no-save",
        "--include=dev",
        "--global=false",
        "--dry-run=false",
        "--no-audit",
        "--loglevel=error",
        "--no-fund",
      ]),
  },
  server: {
    doing: "Building the server",
    inputs: ["package.json", "package-lock.json", "bin", "lib", "messages"],
    output: BUNDLE,
    run: bundleServer,
  },
  dashboard: {
    doing: "Building the dashboard (about a minute)",
    inputs: ["package-lock.json", "next.config.mjs", "postcss.config.mjs", "app", "components", "lib", "messages"],
    skip: /^lib.(api|cli|db|engine|files|queue|runtime|services|simulator)\b/,
    output: ".next/BUILD_ID",
    run: () => run("node", ["node_modules/next/dist/bin/next", "build"], { NODE_ENV: "production" }),
  },
};

/**
 * Runs each step whose inputs have changed since it last ran. Exits the process if one fails.
 * @param {StepName[]} names
 * @returns {Promise<void>}
 */
export async function bringUpToDate(names) {
  try {
    for (const name of names) {
      const step = STEPS[name];
      const stamp = join(STAMPS, name);
      const wanted = fingerprint(step.inputs, step.skip);
      const isFresh = () => existsSync(join(ROOT, step.output)) && readIfThere(stamp) === wanted;
      if (isFresh()) continue;
      await oneAtATime(async () => {
        if (isFresh()) return;
        console.error(`${step.doing}…`);
        rmSync(stamp, { force: true });
        await step.run();
        writeFileSync(stamp, wanted);
      });
    }
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}

/** @returns {Promise<void>} */
async function bundleServer() {
  const { build, stop } = await import("esbuild");
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: { renderer: "lib/runtime/renderer/thread.ts", stockade: "lib/cli/main.ts" },
    outdir: dirname(BUNDLE),
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    external: ["next"],
    minifySyntax: true,
    // CommonJS dependencies call `require`, which an ES module lacks.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    write: false,
  });
  // Or its process would stay, with all its memory, for as long as the server runs.
  await stop();
  // Renamed into place, as another command may be loading it.
  for (const { path, contents } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.new`, contents);
    renameSync(`${path}.new`, path);
  }
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
function run(program, args, env) {
  const { status } = spawnSync(program === "node" ? process.execPath : program, args, {
    cwd: ROOT,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    // Standard output is kept for the command's own result.
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32" && program === "npm",
  });
  if (status !== 0) throw new Error(`\`${program} ${args.join(" ")}\` failed.`);
}

/**
 * By content, since a `git checkout` changes times without changing anything else.
 * @param {string[]} inputs
 * @param {RegExp} [skip]
 * @returns {string}
 */
function fingerprint(inputs, skip) {
  const hash = createHash("sha256");
  const add = (/** @type {string} */ path) => {
    const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
    if (!stats || skip?.test(path) || /\.test\.tsx?$/.test(path)) return;
    if (stats.isFile()) hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
    else for (const name of readdirSync(join(ROOT, path)).sort()) add(join(path, name));
  };
  inputs.forEach(add);
  return hash.digest("hex");
}

/**
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
async function oneAtATime(work) {
  mkdirSync(STAMPS, { recursive: true });
  const mine = join(STAMPS, `building-${process.pid}`);
  const isRival = (/** @type {string} */ name) => {
    const pid = Number(/^building-(\d+)$/.exec(name)?.[1]);
    return pid > 0 && pid !== process.pid && isAlive(pid) && isRecent(join(STAMPS, name));
  };
  for (;;) {
    writeFileSync(mine, "");
    try {
      if (!readdirSync(STAMPS).some(isRival)) return await work();
    } finally {
      rmSync(mine, { force: true });
    }
    await sleep(100 + Math.random() * 400);
  }
}

/**
 * A killed build leaves its file behind, and some day another program gets its pid.
 * @param {string} path
 * @returns {boolean}
 */
function isRecent(path) {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < 15 * 60_000;
}

/**
 * @param {number} pid
 * @returns {boolean}
 */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * @param {string} path
 * @returns {string | undefined}
 */
function readIfThere(path) {
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}
