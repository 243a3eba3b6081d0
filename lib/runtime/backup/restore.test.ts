import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { Wiretap } from "../../../test/chaos/wiretap";
import { freshDatabaseUrl, openTestContext } from "../../../test/context";
import { runStockade } from "../../../test/stockade";
import { startThrowawayMysql, temporaryFolder } from "../../../test/throwaway-stores";
import { lockName } from "../../db/driver/connect";
import { listTables, migrateDatabase } from "../../db/driver/migrate";
import { withOwnConnection } from "../database";
import { MIGRATIONS_FOLDER } from "../paths";
import { restoreIntoEmpty } from "./restore";
import { writeBackup } from "./write";

const ROWS = 60;
let folder: string;
let file: string;
const query = (url, sql) => withOwnConnection(url, async (connection) => (await connection.query(sql))[0]);
const rowsIn = async (url) => (await query(url, "SELECT COUNT(*) AS count FROM import_chunks"))[0].count;

// 6 MB, whose second half can be told from its first.
beforeAll(async () => {
  folder = await temporaryFolder();
  file = join(folder, "large.backup");
  const source = await freshDatabaseUrl();
  await migrateDatabase(source, MIGRATIONS_FOLDER);
  await query(
    source,
    `INSERT INTO import_chunks WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < ${ROWS})
      SELECT 1, 'preview', n, 0, IF(n > ${ROWS / 2}, 'second half', ''), REPEAT('x', 100000) FROM numbers`,
  );
  await writeBackup({ databaseUrl: source }, file);
});
afterAll(() => rm(folder, { recursive: true }));

it("restores more than MySQL takes in one transaction", async () => {
  const mysql = await startThrowawayMysql();
  onTestFinished(mysql.close);
  await query(mysql.url, "SET GLOBAL max_binlog_cache_size = 2 * 1024 * 1024");
  await restoreIntoEmpty(mysql.url, file);
  expect(await rowsIn(mysql.url)).toBe(ROWS);
});

it("leaves a database that nothing opens when it is killed half way, and can be run again", async () => {
  const url = await freshDatabaseUrl();
  const wiretap = new Wiretap();
  onTestFinished(() => wiretap.close());
  const catching = wiretap.catch({ store: "mysql", at: "unsent", pattern: /second half/ }, 60_000);
  const env = { DATABASE_URL: await wiretap.proxyMysql(0, url), REDIS_URL: inject("redisUrl") };
  const first = runStockade(env, ["restore", file, "--live"]);
  const caught = await catching;
  const beside = await restoreIntoEmpty(url, file).catch((error) => error.message);
  process.kill(first.pid, "SIGKILL");
  await first;
  caught.cut();

  await expect(openTestContext({ databaseUrl: url })).rejects.toThrow("run `stockade restore` again");
  await expect(writeBackup({ databaseUrl: url }, join(folder, "half.backup"))).rejects.toThrow("has not finished");
  // All that an earlier release asks before it starts.
  await expect(migrateDatabase(url, MIGRATIONS_FOLDER)).rejects.toThrow("cannot use it");
  expect(beside).toContain("Another restore");
  expect(await rowsIn(url)).toBeGreaterThan(0);

  const lock = lockName("restore", new URL(url).pathname.slice(1));
  await expect.poll(() => query(url, `SELECT IS_FREE_LOCK('${lock}') AS free`)).toEqual([{ free: 1 }]);
  await restoreIntoEmpty(url, file);
  expect(await rowsIn(url)).toBe(ROWS);
  await (await openTestContext({ databaseUrl: url })).close();
});

it("leaves no table when the file turns out to be damaged at its end", async () => {
  const [url, damaged] = [await freshDatabaseUrl(), join(folder, "damaged.backup")];
  await writeFile(damaged, (await readFile(file)).subarray(0, -4));
  await expect(restoreIntoEmpty(url, damaged)).rejects.toThrow("Nothing was restored");
  expect(await withOwnConnection(url, listTables)).toEqual([]);
});
