import { drizzle } from "drizzle-orm/mysql2";
import { migrate } from "drizzle-orm/mysql2/migrator";
import { createConnection, type RowDataPacket } from "mysql2/promise";

const LOCK_WAIT_SECONDS = 600;

/** Servers that start together take turns, so the first migrates and the others find nothing to do. */
export async function migrateDatabase(url: string, migrationsFolder: string): Promise<void> {
  const connection = await createConnection({ uri: url, connectTimeout: 5_000 });
  try {
    const [[lock]] = await connection.query<RowDataPacket[]>(
      "SELECT GET_LOCK(CONCAT('stockade.migrate.', SHA1(DATABASE())), ?) AS taken",
      [LOCK_WAIT_SECONDS],
    );
    if (lock?.taken !== 1) throw new Error("Another server has been migrating this database for ten minutes.");
    // Tables take the database's character set, which on some servers cannot hold Chinese.
    const [[database]] = await connection.query<RowDataPacket[]>("SELECT @@character_set_database AS charset");
    if (database?.charset !== "utf8mb4") await connection.query("ALTER DATABASE CHARACTER SET utf8mb4");
    await migrate(drizzle(connection), { migrationsFolder });
  } finally {
    connection.destroy();
  }
}
