import { type Connection, createConnection, type RowDataPacket } from "mysql2/promise";
import { compareSeries, OLDEST_DATABASES } from "./stores/releases";

/** Checks DATABASE_URL, and spells out its TLS options for mysql2, which by itself checks no host name. */
export function parseDatabaseUrl(text: string, ca?: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "mysql:" || !url.host || url.pathname.length < 2 || /#|%(?![\da-f]{2})/i.test(text)) {
    throw new Error(
      "DATABASE_URL must look like mysql://user:password@host:3306/database, with any / ? # or % in the password percent-encoded.",
    );
  }
  // mysql2 ignores what it does not know, so another client's way to ask for TLS would silently give none.
  const unknown = [...url.searchParams].find(([name, value]) =>
    name === "ssl" ? value !== "true" && value !== "false" : name !== "socketPath",
  );
  if (unknown) throw new Error(`DATABASE_URL takes only the options ssl=true and socketPath, not this ${unknown[0]}.`);
  if (ca || url.searchParams.get("ssl") === "true") {
    url.searchParams.set("ssl", JSON.stringify({ verifyIdentity: true, ca }));
  }
  return url.href;
}

export async function withConnection<T>(url: string, work: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = await createConnection({ uri: url, connectTimeout: 10_000 }).catch(
    (error: NodeJS.ErrnoException) => {
      const { host, searchParams } = new URL(url);
      const address = searchParams.get("socketPath") ?? host;
      throw new Error(`MySQL at ${address} cannot be used (${error.message || error.code}): check DATABASE_URL.`);
    },
  );
  try {
    return await work(connection);
  } finally {
    await connection.end().catch(() => connection.destroy());
  }
}

/** Creates the database that `url` names, unless it is there. */
export async function createDatabase(url: string): Promise<void> {
  const server = new URL(url);
  const name = decodeURIComponent(server.pathname.slice(1));
  server.pathname = "/";
  await withConnection(server.href, (connection) =>
    connection.query("CREATE DATABASE IF NOT EXISTS ?? CHARACTER SET utf8mb4", [name]),
  );
}

/** Refuses a server that could lose a commit, or on which the engine's statements would fail. */
export async function checkDatabase(url: string): Promise<void> {
  const [[server]] = await withConnection(url, (connection) =>
    connection.query<RowDataPacket[]>(
      `SELECT @@version AS version, @@innodb_flush_log_at_trx_commit AS flushAtCommit, @@log_bin AS hasBinlog,
        @@sync_binlog AS syncBinlog, @@binlog_format AS binlogFormat, @@default_storage_engine AS engine`,
    ),
  );
  const { version, flushAtCommit, hasBinlog, syncBinlog, binlogFormat, engine } = server as RowDataPacket;
  const kind = version.includes("MariaDB") ? "MariaDB" : "MySQL";
  const oldest = OLDEST_DATABASES.find((release) => release.kind === kind)?.series ?? "";
  if (compareSeries(version, oldest) < 0) {
    throw new Error(`DATABASE_URL names ${kind} ${version}, and Stockade needs ${oldest} or later.`);
  }
  const wrong = [
    // MariaDB's 3 syncs twice.
    ![1, 3].includes(Number(flushAtCommit)) && "innodb_flush_log_at_trx_commit=1",
    Number(hasBinlog) && Number(syncBinlog) !== 1 && "sync_binlog=1",
    Number(hasBinlog) && binlogFormat === "STATEMENT" && "binlog_format=ROW",
    engine !== "InnoDB" && "default_storage_engine=InnoDB",
  ].filter(Boolean);
  if (wrong.length > 0) throw new Error(`${kind} could lose an answered order as it is: set ${wrong.join(" and ")}.`);
}
