// test/format-1 was made by 0.1.0: a backup, the Redis keys of the same moment, and what that server answered then.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { verifyPassword } from "better-auth/crypto";
import { expect, inject, it, onTestFinished } from "vitest";
import { callWith, startApi } from "../../../test/api";
import { freshDatabaseUrl } from "../../../test/context";
import { withOwnConnection } from "../database";
import { PACKAGE_ROOT } from "../paths";
import { connectRedis } from "../redis";
import { loadBackup } from "./load";
import { restoreIntoEmpty } from "./restore";

const FOLDER = join(PACKAGE_ROOT, "test", "format-1");
const released = JSON.parse(readFileSync(join(FOLDER, "answers.json"), "utf8"));
const ODD = '杯"]\\-1';
const SALE = 'spring "]\\ 春';

async function openOldDatabase(load = restoreIntoEmpty) {
  const url = await freshDatabaseUrl();
  await load(url, join(FOLDER, "stockade.backup"));
  const query = (sql, values?) =>
    withOwnConnection(url, async (connection) => (await connection.query(sql, values))[0]);
  return { url, query };
}

async function serve(databaseUrl) {
  const server = await startApi({ DATABASE_URL: databaseUrl });
  onTestFinished(() => server.close());
  return (key) => callWith(server.url, released.keys[key]);
}

/** Answers have gained fields since, and lost none. */
async function expectSameAnswers(as) {
  for (const { key, request, body, answer } of [...released.reads, ...released.writes, ...released.reads]) {
    expect(await as(key)(request, body), request).toMatchObject(answer);
  }
}

it("restores and migrates, gives every answer as before, and replays every id", async () => {
  const { url, query } = await openOldDatabase();
  const as = await serve(url);
  await expectSameAnswers(as);
  expect(await query("SELECT is_live FROM liveness")).toEqual([{ is_live: 0 }]);

  const members = await query("SELECT role, password FROM members JOIN accounts USING (user_id) ORDER BY role");
  expect(members.map(({ role }) => role).sort()).toEqual(["owner", "staff"]);
  expect(await verifyPassword({ hash: members[0].password, password: released.password })).toBe(true);
  expect((await as("reader")("POST /orders/held/pay")).status).toBe(403);
});

it("goes on trading with what was stored", async () => {
  const call = (await serve((await openOldDatabase()).url))("shop");
  const inSale = (id) =>
    call("POST /orders", { id, lines: [{ sku: ODD, quantity: 1 }], sale: SALE, buyer: "ANN@example.com" });
  // She has one under each of two spellings.
  expect((await inSale("third")).body.code).toBe("buyer_limit");
  await call("POST /orders/held/cancel");
  expect([(await inSale("third")).status, (await call("POST /orders/expired/pay")).body.status]).toEqual([201, "paid"]);
  expect((await call(`GET /sales/${encodeURIComponent(SALE)}`)).body).toMatchObject({ sold: 4, paid: 3 });

  const { shipments } = (await call("POST /orders/part/shipments", { id: "rest", tracking: "1Z" })).body;
  const lines = [{ sku: "MUG", quantity: 2, location: "main" }];
  expect(shipments).toMatchObject([
    { id: "parcel", tracking: null, lines },
    { id: "rest", tracking: "1Z", lines },
  ]);
  expect((await call("GET /audit")).body.problems).toEqual([]);
});

it("takes over a database and a Redis that are left in place, without copying the ledger", async () => {
  const { url, query } = await openOldDatabase((home, file) => loadBackup({ home }, file));
  const redis = await connectRedis(inject("redisUrl"));
  onTestFinished(() => redis.disconnect());
  await query("INSERT INTO installation VALUES (1, ?)", [released.installationId]);
  for (const [command, ...args] of released.redis) await redis.call(command, ...args);
  const isMariaDb = (await query("SELECT VERSION() AS version"))[0].version.includes("MariaDB");
  const tableIds = () =>
    query(`SELECT table_id FROM information_schema.${isMariaDb ? "innodb_sys_tables" : "innodb_tables"}
      WHERE name IN (CONCAT(DATABASE(), '/ledger'), CONCAT(DATABASE(), '/orders')) ORDER BY name`);
  const before = await tableIds();

  await expectSameAnswers(await serve(url));
  expect(await query("SELECT is_live FROM liveness")).toEqual([{ is_live: 1 }]);
  expect([before.length, await tableIds()]).toEqual([2, before]);
  expect(await redis.keys(`${released.installationId}:{*`)).toEqual([]);
  // With this, a server of 0.1.0 that is still running begins each of its commits.
  await expect(query("SELECT position FROM checkpoints FOR UPDATE")).rejects.toThrow("Unknown column");
});
