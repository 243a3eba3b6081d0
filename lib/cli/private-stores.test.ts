import { mkdtemp, readdir, readFile, rm, stat, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { freshDatabaseUrl } from "../../test/context";
import { type Environment, parseResult, runStockade, type Stockade, startStockade } from "../../test/stockade";
import { openShopOn, type StorefrontShop } from "../../test/storefront";
import { temporaryFolder } from "../../test/throwaway-stores";
import { SETTING_NAMES } from "../runtime/settings";
import { daemonPid } from "../runtime/stores/daemon";
import { mysqlDaemon } from "../runtime/stores/mysql";
import { redisDaemon } from "../runtime/stores/redis";

// One data folder lives through these tests in turn, since making one takes seconds.
let parent: string;
let backup: string;
let env: Environment;
let server: Stockade;
let shop: StorefrontShop;
let ledgerInBackup: unknown;

const start = () => startStockade(env, ["--api-only"]);
const run = (...args: string[]) => runStockade(env, args);
const storePids = () =>
  Promise.all([mysqlDaemon, redisDaemon].map((define) => daemonPid(define(env.STOCKADE_DATA_DIR, "", () => {}))));

async function processesOn(folder: string) {
  const { stdout } = await execa("ps", ["-A", "-ww", "-o", "pid=,command="], {
    env: { LC_ALL: "C.UTF-8" },
    lines: true,
  });
  return stdout.filter((line) => line.includes(`--datadir=${folder}`)).map((line) => Number.parseInt(line, 10));
}

/** An environment with an empty tool cache, whose only MySQL tells its release and cannot start. */
async function withOnlyMysql(series: string) {
  const PATH = await mkdtemp(join(parent, "bin-"));
  await writeFile(join(PATH, "mysqld"), `#!/bin/sh\necho "mysqld  Ver ${series}.0"; exit 1\n`, { mode: 0o755 });
  return { PATH, HOME: PATH, XDG_CACHE_HOME: PATH };
}

beforeAll(async () => {
  parent = await temporaryFolder();
  backup = join(parent, "monday.backup");
  env = { STOCKADE_DATA_DIR: join(parent, "my stock 库存 ".repeat(8).trim()) };
});
afterAll(async () => {
  await server?.stop();
  for (const pid of await storePids()) if (pid) process.kill(pid, "SIGKILL");
  await rm(parent, { recursive: true, maxRetries: 5 });
});

it("lets two commands and a server make their first start together", async () => {
  const commands = Promise.all(["One", "Two"].map((name) => run("shop", "create", "--name", name, "--json")));
  server = await start();
  expect((await commands).map((result) => parseResult(result).shopId).sort()).toEqual(["1", "2"]);
  shop = await openShopOn(server);
  expect((await shop.order(server, "first")).status).toBe(201);
});

it("adopts the stores that a kill -9 left behind", async () => {
  const pids = await storePids();
  await server.stop("SIGKILL");
  server = await start();
  expect(await storePids()).toEqual(pids);
  expect(await shop.available(server)).toBe(99);
});

it("starts stores again that die, and has lost no order", async () => {
  for (const pid of await storePids()) process.kill(pid as number, "SIGKILL");
  await expect.poll(async () => (await shop.order(server, "first")).status, { timeout: 90_000 }).toBe(200);
  expect(await shop.available(server)).toBe(99);
});

it("backs up beside a running server, and will not restore under it", async () => {
  ledgerInBackup = await shop.get(server, "/skus/{code}/ledger");
  expect(await server.json("backup", backup)).toMatchObject({ file: backup });
  expect((await stat(backup)).mode & 0o777).toBe(0o600);
  expect((await shop.order(server, "after the backup")).status).toBe(201);
  expect(await run("backup", backup)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("is there already"),
  });
  expect(await run("restore", backup, "--replace")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("stop it first"),
  });
});

it("stops the stores on Ctrl-C", async () => {
  expect((await server.stop("SIGINT")).exitCode).toBe(0);
  expect(await storePids()).toEqual([undefined, undefined]);
});

it("never gives a data folder to a release that is older than its maker", async () => {
  const makerFile = join(env.STOCKADE_DATA_DIR, "mysql", "stockade-maker.json");
  const maker = await readFile(makerFile, "utf8");
  onTestFinished(() => writeFile(makerFile, maker));
  await writeFile(makerFile, JSON.stringify({ kind: "MySQL", series: "99.0" }));
  const older = await withOnlyMysql("98.0");
  await writeFile(join(older.PATH, "micromamba"), "#!/bin/sh\n", { mode: 0o755 });
  const { exitCode, stderr } = await runStockade({ ...env, ...older }, ["shop", "create", "--name", "Three"]);
  expect(exitCode).toBe(1);
  // Nor does it install anything first.
  expect(stderr).toMatch(/^MySQL 99.0 made the data in .*, so Stockade needs MySQL 99.0\+/);
});

it("leaves a data folder to its maker when a newer release fails to start on it", async () => {
  const makerFile = join(env.STOCKADE_DATA_DIR, "mysql", "stockade-maker.json");
  const maker = await readFile(makerFile, "utf8");
  onTestFinished(() => writeFile(makerFile, maker));
  const older = JSON.stringify({ kind: "MySQL", series: "98.0" });
  await writeFile(makerFile, older);
  const newer = await withOnlyMysql("99.0");
  expect((await runStockade({ ...env, ...newer }, ["shop", "create", "--name", "Three"])).stderr).toMatch(
    /Starting MySQL 99.0.*did not start/s,
  );
  expect(await readFile(makerFile, "utf8")).toBe(older);
});

it("leaves no store running whose pid it could not write down", async () => {
  const pidFile = join(env.STOCKADE_DATA_DIR, "mysql.pid");
  await symlink(join(parent, "no such folder", "pid"), pidFile);
  expect(await run("shop", "create", "--name", "Three")).toMatchObject({ exitCode: 1 });
  await expect.poll(() => processesOn(env.STOCKADE_DATA_DIR)).toEqual([]);
});

it("takes the making of a database with it when the first start is killed", async () => {
  const folder = join(parent, "killed");
  const first = runStockade({ STOCKADE_DATA_DIR: folder }, ["start", "--api-only"]);
  await expect
    .poll(async () => (await readdir(folder, { recursive: true })).join(), { interval: 10 })
    .toMatch(/ibdata1/);
  // Stopped, it cannot end by finishing its work.
  const [maker] = await processesOn(folder);
  process.kill(maker, "SIGSTOP");
  onTestFinished(async () => {
    if ((await processesOn(folder)).includes(maker)) process.kill(maker, "SIGKILL");
  });
  process.kill(first.pid, "SIGKILL");
  await expect.poll(() => processesOn(folder)).toEqual([]);
});

const canMount = !(await execa("unshare", ["-rm", "mount", "-t", "tmpfs", "tmpfs", tmpdir()], { reject: false }))
  .failed;
it.runIf(canMount).each([
  ["1m", "16 MB"],
  ["100m", "512 MB"],
])("names a full disk, of %s, before it starts anything", async (size, needed) => {
  const disk = await mkdtemp(join(parent, "disk-"));
  const script = `mount -t tmpfs -o size=${size} tmpfs "$0" && exec "$1" bin/stockade.mjs shop create --name One`;
  const { stderr } = await execa("unshare", ["-rm", "sh", "-c", script, disk, process.execPath], {
    env: { ...Object.fromEntries(SETTING_NAMES.map((name) => [name, ""])), STOCKADE_DATA_DIR: disk },
    reject: false,
  });
  expect(stderr).toContain(`The disk that holds ${disk} is full: free ${needed} on it`);
  expect(await processesOn(disk)).toEqual([]);
});

it("replaces the data with a backup only when told to", async () => {
  expect(await run("restore", backup)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("add --replace") });
  expect(await run("restore", backup, "--replace")).toMatchObject({ exitCode: 0 });
  server = await start();
  expect(await shop.get(server, "/skus/{code}/ledger")).toEqual(ledgerInBackup);
  expect((await shop.order(server, "first")).status).toBe(200);
  expect(await shop.available(server)).toBe(99);
});

it("moves a backup into a MySQL of one's own, and takes none of a damaged one", async () => {
  const own = { DATABASE_URL: await freshDatabaseUrl(), REDIS_URL: inject("redisUrl") };
  const damaged = join(parent, "damaged.backup");
  await writeFile(damaged, (await readFile(backup)).subarray(0, -4));
  expect(await runStockade(own, ["restore", damaged])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(damaged),
  });

  expect(await runStockade(own, ["restore", backup])).toMatchObject({ exitCode: 0 });
  const moved = await startStockade(own, ["--api-only"]);
  onTestFinished(async () => void (await moved.stop()));
  expect(await shop.get(moved, "/skus/{code}/ledger")).toEqual(ledgerInBackup);
  expect(await shop.get(moved, "/audit")).toMatchObject({ ok: true });
});
