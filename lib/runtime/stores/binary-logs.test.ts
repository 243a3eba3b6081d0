import { readdir, rm, utimes } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { MARIADB_AT_HAND, ONLY_MARIADB, sayInstalls, temporaryFolder } from "../../../test/throwaway-stores";
import { withOwnConnection } from "../database";
import { mysqlDaemon } from "./mysql";
import { socketFolder } from "./presence";
import { acquireStores } from "./private-stores";
import { OLDEST_DATABASES } from "./releases";

const HOUR_MS = 60 * 60 * 1000;
/** So that no private Redis is started. Nothing connects to it. */
const redisUrl = "redis://127.0.0.1:1";

let dataFolder: string;
beforeEach(async () => {
  dataFolder = await temporaryFolder();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => rm(dataFolder, { recursive: true, force: true }));
});
afterEach(() => vi.useRealTimers());

const logs = async () => (await readdir(join(dataFolder, "mysql"))).filter((name) => /^binlog\.\d+$/.test(name));

describe.each([
  ["the usual server", OLDEST_DATABASES, true],
  ["MariaDB", ONLY_MARIADB, MARIADB_AT_HAND],
])("a quiet private store on %s", (_, makers, isAtHand) => {
  it.runIf(isAtHand)("gives back the room of its binary logs once they expire", { timeout: 400_000 }, async () => {
    await mysqlDaemon(dataFolder, await socketFolder(dataFolder), sayInstalls, makers).prepare();
    const stores = await acquireStores({ dataFolder, redisUrl }, sayInstalls);
    onTestFinished(stores.release);
    await withOwnConnection(stores.databaseUrl, (connection) =>
      connection.query("CREATE TABLE rush AS SELECT REPEAT('x', 1000000) AS orders"),
    );
    const ofTheRush = await logs();

    async function afterQuietHours() {
      const past = new Date(Date.now() - 2 * HOUR_MS);
      for (const name of ofTheRush) await utimes(join(dataFolder, "mysql", name), past, past).catch(() => {});
      vi.advanceTimersByTime(HOUR_MS / 6);
      return (await logs()).filter((name) => ofTheRush.includes(name));
    }
    expect(ofTheRush).not.toEqual([]);
    await expect.poll(afterQuietHours, { interval: 250 }).toEqual([]);
  });
});

it("leaves the logs of a MySQL that DATABASE_URL names to its owner", async () => {
  const stores = await acquireStores({ dataFolder, databaseUrl: "mysql://127.0.0.1:1/own" }, sayInstalls);
  onTestFinished(stores.release);
  expect(vi.getTimerCount()).toBe(0);
});
