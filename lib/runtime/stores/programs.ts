import { existsSync } from "node:fs";
import { mkdir, readdir, realpath, rm, symlink } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { TOOL_FOLDER } from "../paths";
import { firstError } from "./daemon";
import { socketFolder, withLock } from "./presence";
import { compareSeries, OLDEST_DATABASES, OLDEST_REDIS, type ProgramKind, type Release } from "./releases";

export type Say = (message: string) => void;

export interface Program extends Release {
  path: string;
  /** The folder above its bin or sbin. */
  prefix: string;
  env: Record<string, string>;
}

interface Source {
  names: [string, ...string[]];
  conda?: string;
  /** The package that has the binary and no system service, and the binary's place in it. */
  debian?: { name: string; binary: string };
}

const SOURCES: Record<ProgramKind, Source> = {
  MySQL: { names: ["mysqld"], conda: "mysql-server=8.4" },
  MariaDB: {
    names: ["mariadbd"],
    debian: { name: "mariadb-server-core", binary: "usr/sbin/mariadbd" },
  },
  Redis: {
    names: ["redis-server", "valkey-server"],
    conda: "redis-server",
    // One binary, which acts on the name that it is called by.
    debian: { name: "redis-tools", binary: "usr/bin/redis-check-rdb" },
  },
};

const PACKAGE_MANAGERS: { program: string; install: string; packages: Partial<Record<ProgramKind, string>> }[] = [
  { program: "brew", install: "brew install", packages: { MySQL: "mysql", MariaDB: "mariadb", Redis: "redis" } },
  {
    program: "apt-get",
    install: "sudo apt-get install",
    packages: { MariaDB: "mariadb-server-core", Redis: "redis-server" },
  },
  { program: "dnf", install: "sudo dnf install", packages: { MariaDB: "mariadb-server", Redis: "valkey" } },
  { program: "pacman", install: "sudo pacman -S", packages: { MariaDB: "mariadb", Redis: "valkey" } },
];

const TOOL_LINKS = join(TOOL_FOLDER, "bin");

/** Every program at hand that is one of `accepted` or newer, PATH first. Installs one where there is none. */
export async function findPrograms(accepted: Release[], say: Say): Promise<[Program, ...Program[]]> {
  let found = await programsAtHand(accepted);
  if (found.length === 0) {
    found = await withLock(await socketFolder(TOOL_FOLDER), async () => {
      // Beside an older release an install would bring nothing newer, and delete files that a running store needs.
      const oldest = [...OLDEST_DATABASES, OLDEST_REDIS].filter(({ kind }) => accepted.some((a) => a.kind === kind));
      if ((await programsAtHand(oldest)).length === 0) await install(accepted, say);
      return programsAtHand(accepted);
    });
  }
  const [first, ...others] = found;
  if (!first)
    throw new Error(`Stockade needs ${describe(accepted)} on PATH, and what it has or could install is older.`);
  return [first, ...others];
}

export function findOnPath(name: string): string[] {
  // Debian puts database servers in /usr/sbin, which is only on root's PATH.
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  return [...new Set(folders)].map((folder) => join(folder, name)).filter((path) => existsSync(path));
}

async function programsAtHand(accepted: Release[]): Promise<Program[]> {
  const names = accepted.flatMap(({ kind }) => SOURCES[kind].names);
  const installed = names.map((name) => join(TOOL_LINKS, name)).filter((path) => existsSync(path));
  const programs = await Promise.all([...names.flatMap(findOnPath), ...installed].map(identify));
  return programs.filter((program) =>
    accepted.some(({ kind, series }) => program.kind === kind && compareSeries(program.series, series) >= 0),
  );
}

async function identify(path: string): Promise<Program> {
  const prefix = dirname(dirname(await realpath(path)));
  const env = await unpackedLibraries(prefix);
  const { stdout = "" } = await execa(path, ["--version"], { env, reject: false });
  const kind = /^(Redis|Valkey)|^Server v=/.test(stdout) ? "Redis" : stdout.includes("MariaDB") ? "MariaDB" : "MySQL";
  return { path, prefix, env, kind, series: /(?: Ver | v=)(\d+\.\d+)/.exec(stdout)?.[1] ?? "0" };
}

/** Debian's packages are unpacked, not installed, so the loader must be told where their libraries are. */
async function unpackedLibraries(prefix: string): Promise<Record<string, string>> {
  if (!existsSync(join(prefix, "..", "debs"))) return {};
  const folders = [join(prefix, "lib"), join(prefix, "..", "lib")].filter((folder) => existsSync(folder));
  const inside = await Promise.all(folders.map(async (lib) => (await readdir(lib)).map((name) => join(lib, name))));
  return { LD_LIBRARY_PATH: inside.flat().join(delimiter) };
}

async function install(accepted: Release[], say: Say): Promise<void> {
  const sources = accepted.map(({ kind }) => ({ kind, ...SOURCES[kind] }));
  const conda = sources.find((source) => source.conda);
  const debian = sources.find((source) => source.debian);

  if (conda?.conda && findOnPath("micromamba").length > 0) {
    say(`Installing ${conda.kind} from conda-forge into ${TOOL_FOLDER} (once)…`);
    const folder = await emptyToolFolder(`conda-${conda.kind}`);
    await run("micromamba", ["create", "-y", "-p", folder, "--override-channels", "-c", "conda-forge", conda.conda]);
    await linkTool(conda.names[0], join(folder, "bin", conda.names[0]));
  } else if (debian?.debian && findOnPath("apt-get").length > 0 && process.getuid?.() === 0) {
    say(`Unpacking ${debian.kind} from Debian's packages into ${TOOL_FOLDER} (once)…`);
    const folder = await emptyToolFolder(`debian-${debian.kind}`);
    await unpackDebian(debian.debian.name, folder);
    await linkTool(debian.names[0], join(folder, debian.debian.binary));
  } else {
    throw new Error(`Stockade needs ${describe(accepted)}; to install it, run: ${installLine(accepted)}`);
  }
}

export async function unpackDebian(name: string, folder: string): Promise<void> {
  const debs = join(folder, "debs");
  await mkdir(join(debs, "partial"), { recursive: true });
  await run("apt-get", ["update"]);
  const onlyDownload = [
    "--download-only",
    "--reinstall",
    "--no-install-recommends",
    "-o",
    `Dir::Cache::archives=${debs}`,
  ];
  await run("apt-get", ["install", "-y", ...onlyDownload, name]);
  for (const file of (await readdir(debs)).filter((file) => file.endsWith(".deb"))) {
    await run("dpkg-deb", ["--extract", join(debs, file), folder]);
    await rm(join(debs, file));
  }
}

/** The database is looked for first, so its line brings Redis along. */
function installLine(accepted: Release[]): string {
  const manager = PACKAGE_MANAGERS.find(({ program }) => findOnPath(program).length > 0);
  const name = accepted.map(({ kind }) => manager?.packages[kind]).find(Boolean);
  if (!manager || !name)
    return "bash <(curl -L https://micro.mamba.pm/install.sh)  # micromamba, which Stockade then uses";
  return `${manager.install} ${[...new Set([name, manager.packages.Redis])].join(" ")}`;
}

function describe(accepted: Release[]): string {
  return accepted.map(({ kind, series }) => `${kind} ${series}+`).join(" or ");
}

async function emptyToolFolder(name: string): Promise<string> {
  const folder = join(TOOL_FOLDER, name.toLowerCase());
  await rm(folder, { recursive: true, force: true });
  return folder;
}

/** The link comes last, so an install that was cut short is never used. */
async function linkTool(name: string, target: string): Promise<void> {
  await mkdir(TOOL_LINKS, { recursive: true });
  await rm(join(TOOL_LINKS, name), { force: true });
  await symlink(target, join(TOOL_LINKS, name));
}

export async function run(
  path: string,
  args: string[],
  options: { env?: Record<string, string>; input?: string } = {},
): Promise<void> {
  const child = execa(path, args, { input: "", ...options, all: true, reject: false });
  // Nothing here can act after a kill -9, and `mysqld --initialize` would spin for good. This shell sees its input end.
  const guard = execa("/bin/sh", ["-c", 'read -r _ || kill -9 "$0"', String(child.pid)], {
    detached: true,
    reject: false,
  });
  const { failed, all } = await child;
  guard.stdin.end("\n");
  await guard;
  if (failed) throw new Error(`${path} failed (${firstError(all ?? "")}).`);
}
