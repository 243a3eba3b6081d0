import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, inject, it, onTestFinished } from "vitest";
import { callWith, openApiShop, startApi } from "../../test/api";
import { freshDatabases, freshDatabaseUrl, openTestContext } from "../../test/context";
import { createSplitDatabases, environmentOf } from "../../test/databases";
import { startThrowawayMysql, type ThrowawayStore } from "../../test/throwaway-stores";
import { openTrader } from "../../test/trader";
import { listTables, readMigrations } from "../db/driver/migrate";
import { createPlatformKey } from "../services/keys/create-key";
import { setLive } from "../services/live/liveness";
import { writeBackup } from "./backup/write";
import { withOwnConnection } from "./database";
import { renewAddresses } from "./further-databases";
import { MIGRATIONS_FOLDER } from "./paths";

const query = (url, sql) => withOwnConnection(url, async (connection) => (await connection.query(sql))[0]);
const order = (id: string = crypto.randomUUID()) => ({ id, lines: [{ sku: "A", quantity: 1 }] });
const statusOf = async (call, id?) => (await call("POST /orders", order(id))).status;

async function serve(env) {
  const server = await startApi(env);
  onTestFinished(server.close);
  return server;
}

async function healthOf({ url }) {
  const response = await fetch(`${url}/healthz`);
  const { databases } = await response.json();
  return { status: response.status, ...Object.fromEntries(databases.map(({ name, cause }) => [name, cause ?? "ok"])) };
}

/** Changes with any row of any table. */
async function checksumOf(url: string) {
  const tables = await withOwnConnection(url, listTables);
  return tables.length > 0 ? query(url, `CHECKSUM TABLE ${tables}`) : [];
}

describe("a database that is away", () => {
  let own: ThrowawayStore;
  beforeAll(async () => {
    own = await startThrowawayMysql();
  });
  afterAll(() => own.close());

  it("stops only its own shops, also on a server that starts meanwhile", async () => {
    const env = environmentOf(await createSplitDatabases(inject("databaseUrl"), own.url));
    const server = await serve(env);
    const [east, west] = [await openApiShop(server, { A: 9 }), await openApiShop(server, { A: 9 })];
    const platform = callWith(server.url, (await createPlatformKey(server.context, { name: "Market" })).apiKey);
    const lines = [east, west].map(({ shopId }) => ({ shopId, sku: "A", quantity: 1 }));
    // So that the server knows the shop's ids, and could reserve there without asking MySQL.
    expect((await platform("POST /checkouts", { id: "before", lines })).status).toBe(201);
    await own.kill();
    onTestFinished(own.start);

    const later = await serve(env);
    for (const each of [server, later]) {
      await expect.poll(() => healthOf(each)).toEqual({ status: 200, home: "ok", east: "ok", west: "mysql_away" });
      expect(await statusOf(callWith(each.url, east.apiKey))).toBe(201);
    }
    await expect.poll(() => server.context.placement.site("west").isSilent).toBe(true);
    expect((await platform("POST /checkouts", { id: "cart", lines })).status).toBe(503);
    const refused = await Promise.all([
      west.call("POST /orders", order("w")),
      west.call("GET /orders"),
      callWith(later.url, west.apiKey)("POST /orders", order("w")),
    ]);
    expect(refused.map(({ status }) => status)).toEqual([503, 503, 503]);
    expect((await east.call("GET /skus/A")).body.held).toBe(3);
    // The third and the fourth shop would have gone to one database each.
    for (const _ of [3, 4]) expect(await statusOf((await openApiShop(server, { A: 1 })).call)).toBe(201);

    await own.start();
    await expect.poll(() => statusOf(callWith(later.url, west.apiKey), "w")).toBeLessThan(300);
    await expect.poll(() => healthOf(server)).toEqual({ status: 200, home: "ok", east: "ok", west: "ok" });
    expect((await platform("POST /checkouts", { id: "cart", lines })).status).toBe(201);
  });

  it("leaves known keys ordering and reading when it is home, and holds nothing for a checkout", async () => {
    const split = await createSplitDatabases(own.url, inject("databaseUrl"));
    const server = await serve(environmentOf(split));
    const [, west] = [await openApiShop(server), await openApiShop(server, { A: 9 })];
    const platform = callWith(server.url, (await createPlatformKey(server.context, { name: "Market" })).apiKey);
    const cart = (id) => platform("POST /checkouts", { id, lines: [{ shopId: west.shopId, sku: "A", quantity: 1 }] });
    expect((await cart("before")).status).toBe(201);
    await own.kill();
    onTestFinished(own.start);

    await expect.poll(() => healthOf(server)).toMatchObject({ status: 200, home: "mysql_away", west: "ok" });
    const answers = [
      await west.call("POST /orders", order("o")),
      await west.call("POST /orders/o/pay"),
      await west.call("GET /orders/o"),
      await west.call("GET /events"),
      await cart("meanwhile"),
    ];
    expect(answers.map(({ status }) => status)).toEqual([201, 200, 200, 200, 503]);
    expect((await west.call("GET /skus/A")).body.available).toBe(7);
  });
});

describe("a wrong setting", () => {
  let [env, keys] = [{}, []];
  beforeAll(async () => {
    env = environmentOf(await freshDatabases());
    const server = await startApi(env);
    keys = [(await openApiShop(server, { A: 99 })).apiKey, (await openApiShop(server, { A: 99 })).apiKey];
    await server.close();
  });

  it.each([
    ["is missing", "mysql_not_set", async () => ""],
    ["leads to another installation's", "mysql_other", async () => (await freshDatabases()).furtherDatabases.west],
    ["leads to an empty database", "mysql_empty", freshDatabaseUrl],
  ])("that %s is named, and nothing is written there", async (_what, cause, find) => {
    const url = await find();
    const watched = [env.DATABASE_URL_WEST, ...(url ? [url] : [])];
    const before = await Promise.all(watched.map(checksumOf));
    const server = await serve({ ...env, DATABASE_URL_WEST: url });
    expect(await healthOf(server)).toEqual({ status: 200, home: "ok", east: "ok", west: cause });
    const [east, west] = keys.map((key) => callWith(server.url, key));
    const answers = [await statusOf(east), await statusOf(west), (await west("PATCH /skus/A", { name: "B" })).status];
    expect(answers).toEqual([201, 503, 503]);
    expect(await Promise.all(watched.map(checksumOf))).toEqual(before);
  });

  it("takes the server out of service where two are swapped, and keeps it from starting on the wrong home", async () => {
    const server = await serve({
      ...env,
      DATABASE_URL_EAST: env.DATABASE_URL_WEST,
      DATABASE_URL_WEST: env.DATABASE_URL_EAST,
    });
    expect(await healthOf(server)).toEqual({ status: 503, home: "ok", east: "mysql_other", west: "mysql_other" });
    await expect(startApi({ DATABASE_URL: env.DATABASE_URL_EAST })).rejects.toThrow("belongs in DATABASE_URL_EAST");
  });

  it("is left alone, and not mentioned, where no shard has been moved there", async () => {
    const url = await freshDatabaseUrl();
    const server = await serve({ ...env, DATABASE_URL_OTHER: url });
    expect(await healthOf(server)).toEqual({ status: 200, home: "ok", east: "ok", west: "ok" });
    expect(await checksumOf(url)).toEqual([]);
  });
});

it("keeps a copy of home off the original's databases, until it is said to be the live one", async () => {
  const original = await openTestContext();
  await openTrader(original, { A: 1 });
  // As after a failover that the server has lived through.
  await query(original.databases.furtherDatabases.east, "UPDATE installation SET own_address = 'earlier'");
  await renewAddresses(original.placement);
  await original.close();
  const copyOf = async (url: string) => {
    const [copy, name] = [await freshDatabaseUrl(), new URL(url).pathname.slice(1)];
    for (const table of await withOwnConnection(url, listTables)) {
      await query(copy, `CREATE TABLE ${table} LIKE ${name}.${table}`);
      await query(copy, `INSERT INTO ${table} SELECT * FROM ${name}.${table}`);
    }
    return copy;
  };
  const { databaseUrl, furtherDatabases } = original.databases;
  const copy = await openTestContext({
    databaseUrl: await copyOf(databaseUrl),
    furtherDatabases: { east: furtherDatabases.east, west: await copyOf(furtherDatabases.west) },
  });
  onTestFinished(copy.close);
  const faults = () => copy.placement.sites.map(({ fault }) => fault?.detail);
  expect(faults()).toEqual([undefined, expect.stringContaining("The home database is a copy"), undefined]);
  await expect(writeBackup(copy.databases, join(tmpdir(), crypto.randomUUID()))).rejects.toThrow("is a copy");
  await setLive(copy, { isLive: true });
  await expect.poll(faults).toEqual([undefined, undefined, undefined]);
});

it("migrates each database at the start, and goes on in one that was cut short", async () => {
  const databases = await freshDatabases();
  const { west } = databases.furtherDatabases;
  const [{ id }] = readMigrations(MIGRATIONS_FOLDER).filter(({ statements }) => /`shard_owners`/.test(statements[1]));
  const { statements } = readMigrations(MIGRATIONS_FOLDER).find((each) => each.id === id);
  await query(west, "ALTER TABLE shops ADD name varchar(255)");
  await query(west, `UPDATE stockade_migrations SET done = ${statements.length - 1} WHERE id = ${id}`);

  const context = await openTestContext(databases);
  onTestFinished(context.close);
  expect(await query(west, "SHOW COLUMNS FROM shops LIKE 'name'")).toEqual([]);
  await query(west, "INSERT INTO stockade_migrations VALUES (9999999999999, 1)");
  const older = await openTestContext(databases);
  onTestFinished(older.close);
  expect(older.placement.site("west").fault.message).toContain("A newer Stockade");
});
