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

it("lists 0.2.0's shops in the directory, and gives no deleted shop's id again, wherever it is cut short", async () => {
  const index = migrations.findIndex(({ statements }) => statements.some((sql) => sql.includes("`shop_directory`")));
  const url = await freshDatabaseUrl();
  await migrateDatabase(url, MIGRATIONS_FOLDER, migrations[index - 1].id);
  await withOwnConnection(url, async (connection) => {
    const rows = async (sql: string) => (await connection.query({ sql, rowsAsArray: true }))[0];
    await rows("INSERT INTO checkpoints (shard) VALUES (0)");
    await rows(
      "INSERT INTO shops (name, kind, shard, created_at_ms) VALUES ('Tea', 'real', 0, 1), ('Gone', 'real', 0, 2)",
    );
    await rows("DELETE FROM shops WHERE name = 'Gone'");

    // Each run is stopped just behind one more statement, before it can record that.
    const refuse = "IF NEW.done > (SELECT done FROM allowed) THEN SIGNAL SQLSTATE '45000'; END IF";
    await rows("CREATE TABLE allowed SELECT 0 AS done");
    await rows(`CREATE TRIGGER cut BEFORE UPDATE ON stockade_migrations FOR EACH ROW ${refuse}`);
    for (const _ of migrations[index].statements) {
      await expect(migrateDatabase(url, MIGRATIONS_FOLDER)).rejects.toThrow("user-defined exception");
      await rows("UPDATE allowed SET done = done + 1");
    }
    await rows("DROP TRIGGER cut");
    await migrateDatabase(url, MIGRATIONS_FOLDER);

    await rows("INSERT INTO shop_directory (name, kind, shard, created_at_ms) VALUES ('New', 'real', 1, 3)");
    const [tea, added, ...others] = await rows("SELECT id, name, state FROM shop_directory ORDER BY id");
    expect([tea, others, await rows("SELECT id FROM shops")]).toEqual([[1, "Tea", "open"], [], [[1]]]);
    expect(added[0]).toBeGreaterThan(2);
  });
});
