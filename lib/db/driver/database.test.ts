import { expect, inject, it, onTestFinished } from "vitest";
import { Wiretap } from "../../../test/chaos/wiretap";
import { openDatabase } from "./database";

it("gives up a connection that has gone silent, and makes another", async () => {
  const wiretap = new Wiretap();
  onTestFinished(() => wiretap.close());
  const pool = openDatabase(await wiretap.proxyMysql(0, inject("databaseUrl")), 1_000).$client;
  void wiretap.catch({ store: "mysql", at: "unsent", pattern: /never heard/ }, 60_000);
  await expect(pool.query("SELECT 'never heard'")).rejects.toMatchObject({ code: "PROTOCOL_CONNECTION_LOST" });
  await expect.poll(async () => (await pool.query("SELECT 1 AS one"))[0]).toEqual([{ one: 1 }]);
  await pool.end();
});
