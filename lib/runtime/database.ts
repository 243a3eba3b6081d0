import { createConnection } from "mysql2/promise";

/** Creates the database that `url` names, unless it is there. */
export async function createDatabase(url: string): Promise<void> {
  const server = new URL(url);
  const name = decodeURIComponent(server.pathname.slice(1));
  server.pathname = "/";
  const connection = await createConnection({ uri: server.href });
  try {
    await connection.query("CREATE DATABASE IF NOT EXISTS ?? CHARACTER SET utf8mb4", [name]);
  } finally {
    await connection.end();
  }
}
