import { readMigrationFiles } from "drizzle-orm/migrator";
import type { Connection, QueryError, RowDataPacket } from "mysql2/promise";
import { connect, takeNamedLock } from "./connect";

export const MIGRATIONS_TABLE = "stockade_migrations";

const LOCK_WAIT_SECONDS = 600;
/** What MySQL and MariaDB answer to a change of schema that has already been made. */
const ALREADY_DONE =
  /^ER_(TABLE_EXISTS_ERROR|DUP_FIELDNAME|DUP_KEYNAME|FK_DUP_NAME|CANT_DROP_FIELD_OR_KEY|BAD_TABLE_ERROR)$/;
const MARIADB_DUPLICATE_FOREIGN_KEY = "errno: 121";

interface Migration {
  /** When drizzle-kit generated it. */
  id: number;
  statements: string[];
}

/**
 * Applies the migrations up to `lastId`. Servers that start together take turns, so the first migrates and the others
 * find nothing to do. MySQL cannot roll back a change of schema, so progress is kept by the statement: Drizzle's own
 * migrator could never go on from a migration that was cut short.
 */
export async function migrateDatabase(url: string, migrationsFolder: string, lastId = Infinity): Promise<void> {
  const migrations = readMigrations(migrationsFolder).filter(({ id }) => id <= lastId);
  const connection = await connect(url, { connectTimeout: 5_000 });
  try {
    if (!(await takeNamedLock(connection, "migrate", LOCK_WAIT_SECONDS))) {
      throw new Error("Another server has been migrating this database for ten minutes.");
    }
    const tables = await listTables(connection);
    if (!tables.includes(MIGRATIONS_TABLE)) await adoptDatabase(connection, tables, migrations);

    const progress = await readProgress(connection);
    if ([...progress.keys()].some((id) => !migrations.some((migration) => migration.id === id))) {
      throw new Error("A newer Stockade has migrated this database, so this one cannot use it.");
    }
    for (const migration of migrations) await apply(connection, migration, progress.get(migration.id));
    await connection.end();
  } catch (error) {
    connection.destroy();
    throw error;
  }
}

export function readMigrations(migrationsFolder: string): Migration[] {
  return readMigrationFiles({ migrationsFolder }).map(({ folderMillis, sql }) => ({
    id: folderMillis,
    statements: sql,
  }));
}

/** How many statements are done, by migration. */
export async function readProgress(connection: Connection): Promise<Map<number, number>> {
  const [rows] = await connection.query<RowDataPacket[]>(`SELECT id, done FROM ${MIGRATIONS_TABLE}`);
  return new Map(rows.map(({ id, done }) => [Number(id), done]));
}

export async function listTables(connection: Connection): Promise<string[]> {
  const [rows] = await connection.query<RowDataPacket[]>("SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'");
  return rows.map((row) => String(Object.values(row)[0]));
}

export function createsTable(migrations: Migration[], table: string): boolean {
  return migrations.some(({ statements }) => statements.some((sql) => sql.includes(`CREATE TABLE \`${table}\``)));
}

async function adoptDatabase(connection: Connection, tables: string[], migrations: Migration[]): Promise<void> {
  const taken = tables.find((table) => createsTable(migrations, table));
  if (taken) throw new Error(`The database has a table "${taken}" that Stockade did not make: give it an empty one.`);
  // Tables take the database's character set, which on some servers cannot hold Chinese.
  const [[database]] = await connection.query<RowDataPacket[]>("SELECT @@character_set_database AS charset");
  if (database?.charset !== "utf8mb4") await connection.query("ALTER DATABASE CHARACTER SET utf8mb4");
  await connection.query(`CREATE TABLE ${MIGRATIONS_TABLE} (id bigint PRIMARY KEY, done int NOT NULL)`);
}

async function apply(connection: Connection, { id, statements }: Migration, doneBefore?: number): Promise<void> {
  if (doneBefore === undefined) await connection.query(`INSERT INTO ${MIGRATIONS_TABLE} VALUES (?, 0)`, [id]);
  for (const [index, statement] of [...statements.entries()].slice(doneBefore)) {
    // A statement that changes rows commits with its record. One that changes the schema commits by itself.
    await connection.beginTransaction();
    await connection.query(statement).catch((error: QueryError) => {
      const isDone = ALREADY_DONE.test(error.code) || error.message.includes(MARIADB_DUPLICATE_FOREIGN_KEY);
      if (index !== doneBefore || !isDone) throw error;
    });
    await connection.query(`UPDATE ${MIGRATIONS_TABLE} SET done = ? WHERE id = ?`, [index + 1, id]);
    await connection.commit();
  }
}
