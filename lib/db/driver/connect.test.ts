import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { createTestShop, freshDatabaseUrl, openTestContext, type TestContext } from "../../../test/context";
import {
  MARIADB_AT_HAND,
  ONLY_MARIADB,
  startThrowawayMysql,
  type ThrowawayStore,
} from "../../../test/throwaway-stores";
import { connect, openPool } from "./connect";

it("runs no query on a connection that could not be set up, and says why", async () => {
  const pool = openPool(await freshDatabaseUrl(), {}, "SET SESSION no_such_setting = 1");
  onTestFinished(() => pool.end());
  await expect(pool.query("SELECT 1")).rejects.toMatchObject({ code: "ER_UNKNOWN_SYSTEM_VARIABLE" });
});

describe.runIf(MARIADB_AT_HAND)("MariaDB with innodb_snapshot_isolation on", () => {
  let mariadb: ThrowawayStore;
  let context: TestContext;
  let other: Awaited<ReturnType<typeof connect>>;

  beforeAll(async () => {
    mariadb = await startThrowawayMysql(ONLY_MARIADB);
    other = await connect(mariadb.url, {});
    await other.query("SET GLOBAL innodb_snapshot_isolation = ON");
    context = await openTestContext({ databaseUrl: mariadb.url });
  }, 400_000);
  afterAll(async () => {
    await Promise.all([context?.close(), other?.end()]);
    await mariadb?.close();
  });

  it.each([
    ["a pool's connection", () => context.home.$client.getConnection()],
    ["a connection of its own", () => connect(mariadb.url, {})],
  ])("lets %s lock a row that has changed since its snapshot", async (_, open) => {
    const { shop } = await createTestShop(context);
    const connection = await open();
    onTestFinished(() => connection.destroy());
    const currency = `SELECT currency FROM shops WHERE id = ${shop.id}`;
    await connection.beginTransaction();
    await connection.query(currency);
    await other.query(`UPDATE shops SET currency = 'EUR' WHERE id = ${shop.id}`);
    expect((await connection.query(currency))[0]).toEqual([{ currency: "USD" }]);
    expect((await connection.query(`${currency} FOR UPDATE`))[0]).toEqual([{ currency: "EUR" }]);
  });
});
