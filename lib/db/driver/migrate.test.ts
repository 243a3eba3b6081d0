import { hash } from "node:crypto";
import { expect, it } from "vitest";
import { freshDatabaseUrl } from "../../../test/context";
import { withOwnConnection } from "../../runtime/database";
import { MIGRATIONS_FOLDER } from "../../runtime/paths";
import { listTables, migrateDatabase, readMigrations, readProgress } from "./migrate";

const migrations = readMigrations(MIGRATIONS_FOLDER);
const allDone = new Map(migrations.map(({ id, statements }) => [id, statements.length]));

async function databaseAfter(statements: string[]) {
  const url = await freshDatabaseUrl();
  await withOwnConnection(url, async (connection) => {
    for (const statement of statements) await connection.query(statement);
  });
  return url;
}

it.each(["CREATE TABLE", "FOREIGN KEY", "CREATE INDEX"])("goes on after a kill just behind a %s", async (kind) => {
  const [{ id, statements }] = migrations;
  const last = statements.findIndex((statement) => statement.includes(kind));
  expect(last).not.toBe(-1);
  const url = await databaseAfter([
    "CREATE TABLE stockade_migrations (id bigint PRIMARY KEY, done int NOT NULL)",
    `INSERT INTO stockade_migrations VALUES (${id}, ${last})`,
    ...statements.slice(0, last + 1),
  ]);
  await migrateDatabase(url, MIGRATIONS_FOLDER);
  expect(await withOwnConnection(url, readProgress)).toEqual(allDone);
});

it("waits for the lock under the name that the first release takes", async () => {
  const url = await freshDatabaseUrl();
  const name = `stockade.migrate.${hash("sha1", new URL(url).pathname.slice(1))}`;
  const { migrated } = await withOwnConnection(url, async (connection) => {
    await connection.query("DO GET_LOCK(?, 0)", [name]);
    const migrated = migrateDatabase(url, MIGRATIONS_FOLDER);
    const waiting = "SELECT info FROM information_schema.processlist WHERE db = DATABASE() AND state = 'User lock'";
    await expect.poll(async () => (await connection.query(waiting))[0]).toHaveLength(1);
    return { migrated };
  });
  await migrated;
  expect(await withOwnConnection(url, readProgress)).toEqual(allDone);
});

it("leaves another program's database as it is", async () => {
  const url = await databaseAfter(["CREATE TABLE orders (id int)"]);
  await expect(migrateDatabase(url, MIGRATIONS_FOLDER)).rejects.toThrow('a table "orders" that Stockade did not make');
  expect(await withOwnConnection(url, listTables)).toEqual(["orders"]);
});

it("refuses a database that a newer version has migrated", async () => {
  const url = await databaseAfter([
    "CREATE TABLE stockade_migrations (id bigint PRIMARY KEY, done int NOT NULL)",
    "INSERT INTO stockade_migrations VALUES (9999999999999, 1)",
  ]);
  await expect(migrateDatabase(url, MIGRATIONS_FOLDER)).rejects.toThrow("A newer Stockade");
});
