import { rename, symlink } from "node:fs/promises";
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { callWith, openApiShop, startApi } from "../../../test/api";
import { freshDatabaseUrl } from "../../../test/context";
import { startReceiver } from "../../../test/receiver";
import { startThrowawayMysql, startThrowawayRedis, type ThrowawayStore } from "../../../test/throwaway-stores";
import { listTables } from "../../db/driver/migrate";
import { createDatabase, withOwnConnection } from "../../runtime/database";
import { connectRedis } from "../../runtime/redis";

let otherMysql: ThrowawayStore;
let otherRedis: ThrowawayStore;
beforeAll(async () => {
  [otherMysql, otherRedis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
});
afterAll(() => Promise.all([otherMysql.close(), otherRedis.close()]));

const query = (url, sql) => withOwnConnection(url, (connection) => connection.query(sql));
const onOtherServer = (url) => Object.assign(new URL(otherMysql.url), { pathname: new URL(url).pathname }).href;

async function wipeOtherRedis() {
  const redis = await connectRedis(otherRedis.url);
  await redis.flushall();
  redis.disconnect();
}

/** What a dump and its loading do, and what a replica comes to. */
async function copyDatabase(from, to) {
  await createDatabase(to);
  await withOwnConnection(from, (source) =>
    withOwnConnection(to, async (target) => {
      await target.query("SET foreign_key_checks = 0");
      await source.query("START TRANSACTION WITH CONSISTENT SNAPSHOT");
      for (const table of await listTables(source)) {
        await target.query((await source.query("SHOW CREATE TABLE ??", [table]))[0][0]["Create Table"]);
        const [rows] = await source.query({ sql: `SELECT * FROM \`${table}\``, rowsAsArray: true });
        if (rows.length > 0) await target.query("INSERT INTO ?? VALUES ?", [table, rows]);
      }
    }),
  );
  return to;
}

async function start(env) {
  const server = await startApi({ WEBHOOK_ALLOW: "127.0.0.1", DATABASE_URL: await freshDatabaseUrl(), ...env });
  onTestFinished(server.close);
  return server;
}

async function openOriginal(env = {}) {
  const [server, receiver] = await Promise.all([start(env), startReceiver()]);
  onTestFinished(receiver.close);
  const { call, apiKey } = await openApiShop(server);
  await call("POST /webhooks", { id: "hook", url: receiver.url });
  async function standingOf({ url }) {
    const { body } = await callWith(url, apiKey)("POST /webhooks/hook/test");
    return body.code ?? body.outcome;
  }
  return { server, url: server.context.databaseUrl, standingOf };
}

it("takes a database of another name for a copy", async () => {
  const { server, url, standingOf } = await openOriginal();
  await server.close();
  const copy = await start({ DATABASE_URL: await copyDatabase(url, await freshDatabaseUrl()) });
  expect(await standingOf(copy)).toBe("not_live");
  expect(await standingOf(await start({ DATABASE_URL: url }))).toBe("delivered");
});

it("takes one on another server, with another Redis, for a copy", async () => {
  const { server, url, standingOf } = await openOriginal();
  await server.close();
  const DATABASE_URL = await copyDatabase(url, onOtherServer(url));
  expect(await standingOf(await start({ DATABASE_URL, REDIS_URL: otherRedis.url }))).toBe("not_live");
});

it("takes one that shares the Redis of a running original for a copy, also once that has stopped", async () => {
  const { server, url, standingOf } = await openOriginal();
  const DATABASE_URL = await copyDatabase(url, onOtherServer(url));
  expect(await standingOf(await start({ DATABASE_URL }))).toBe("not_live");
  expect(await standingOf(server)).toBe("delivered");
  await server.close();
  expect(await standingOf(await start({ DATABASE_URL }))).toBe("not_live");
});

it("goes quiet when another installation's dump is loaded under it", async () => {
  const [{ url }, staging] = [await openOriginal(), await start({})];
  const [from, to] = [url, staging.context.databaseUrl].map((each) => new URL(each).pathname.slice(1));
  for (const table of ["installation", "liveness"]) {
    await query(url, `REPLACE INTO ${to}.${table} SELECT * FROM ${from}.${table}`);
  }
  const stored = async () => (await staging.context.home.execute("SELECT is_live, origin FROM liveness"))[0];
  await expect.poll(stored).toEqual([{ is_live: 0, origin: "copied" }]);
});

it("stays live through a failover that no server saw, as its Redis knows", async () => {
  const { server, url, standingOf } = await openOriginal();
  await server.close();
  const DATABASE_URL = await copyDatabase(url, onOtherServer(url));
  const servers = await Promise.all([start({ DATABASE_URL }), start({ DATABASE_URL })]);
  expect(await Promise.all(servers.map(standingOf))).toEqual(["delivered", "delivered"]);
});

it("stays live through a failover under a running server, though Redis is wiped as well", async () => {
  const [direct, link] = [new URL(await freshDatabaseUrl()), `${otherMysql.socket}.primary`];
  const pointAt = (socket) => symlink(socket, `${link}.new`).then(() => rename(`${link}.new`, link));
  await pointAt(direct.searchParams.get("socketPath"));
  const linked = new URL(direct);
  linked.searchParams.set("socketPath", link);
  const { server, standingOf } = await openOriginal({ DATABASE_URL: linked.href, REDIS_URL: otherRedis.url });

  await copyDatabase(direct.href, onOtherServer(direct.href));
  await pointAt(`${link}.nowhere`);
  const ofDatabase = `SELECT id FROM information_schema.processlist WHERE db = '${direct.pathname.slice(1)}'`;
  for (const { id } of (await query(inject("databaseUrl"), ofDatabase))[0]) {
    // Some close by themselves meanwhile.
    await query(inject("databaseUrl"), `KILL ${id}`).catch(() => {});
  }
  await wipeOtherRedis();
  await pointAt(otherMysql.socket);
  await expect.poll(() => standingOf(server)).toBe("delivered");
  await server.close();
  await wipeOtherRedis();
  expect(await standingOf(await start({ DATABASE_URL: linked.href, REDIS_URL: otherRedis.url }))).toBe("delivered");
});

it("stays live when MySQL restarts under a new host name, with an empty Redis", async () => {
  const env = { DATABASE_URL: otherMysql.url, REDIS_URL: otherRedis.url };
  const { server, standingOf } = await openOriginal(env);
  await server.close();
  // Only root could give a real server another name.
  await query(otherMysql.url, "UPDATE liveness SET home_host = 'last one'");
  await otherMysql.stop();
  await Promise.all([otherMysql.start(), wipeOtherRedis()]);
  expect(await standingOf(await start(env))).toBe("delivered");
});
