import { isIP } from "node:net";
import type { Connection, ConnectionOptions, RowDataPacket } from "mysql2/promise";
import { cannotUse, connect } from "../db/driver/connect";
import { HOME, settingOf } from "../stock/installation/shards";
import { MEGABYTE } from "../stock/limits";
import { compareSeries, OLDEST_DATABASES } from "./stores/releases";
import { hostOf, isDecodable } from "./urls";

/** Checks a database's setting, and spells out its TLS options for mysql2, which by itself checks no host name. */
export function parseDatabaseUrl(text: string, ca?: string, setting = "DATABASE_URL"): string {
  const url = URL.canParse(text) && isDecodable(text) ? new URL(text) : undefined;
  if (url?.protocol !== "mysql:" || !url.host || url.pathname.length < 2 || url.hash) {
    throw new Error(
      `${setting} must look like mysql://user:password@host:3306/database, with any / ? # or % in the password percent-encoded.`,
    );
  }
  // mysql2 ignores what it does not know, so another client's way to ask for TLS would silently give none.
  const unknown = [...url.searchParams].find(([name, value]) =>
    name === "ssl" ? value !== "true" && value !== "false" : name !== "socketPath",
  );
  if (unknown) throw new Error(`${setting} takes only the options ssl=true and socketPath, not this ${unknown[0]}.`);
  if (ca || url.searchParams.get("ssl") === "true") {
    // mysql2 cannot match a certificate to an IP address, so there the user's own authority has to vouch for it.
    const isAddress = isIP(hostOf(url)) !== 0;
    if (isAddress && !ca) throw new Error(`${setting} with ssl=true needs a host name, or else DATABASE_CA_FILE.`);
    url.searchParams.set("ssl", JSON.stringify({ verifyIdentity: !isAddress, ca }));
  }
  return url.href;
}

/** A backup or a restore of some hours leaves some of its connections idle. */
export const KEEP_IDLE = "SET wait_timeout = 2000000";

export function openOwnConnection(url: string, options: ConnectionOptions, database: string): Promise<Connection> {
  return connect(url, { connectTimeout: 10_000, ...options }).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`${cannotUse(url, error)}: check ${settingOf(database)}.`);
  });
}

export async function withOwnConnection<T>(
  url: string,
  work: (connection: Connection) => Promise<T>,
  options: ConnectionOptions = {},
  database = HOME,
): Promise<T> {
  const connection = await openOwnConnection(url, options, database);
  try {
    const value = await work(connection);
    await connection.end();
    return value;
  } finally {
    connection.destroy();
  }
}

/** Creates the database that `url` names, unless it is there. */
export async function createDatabase(url: string): Promise<void> {
  const server = new URL(url);
  const name = decodeURIComponent(server.pathname.slice(1));
  server.pathname = "/";
  await withOwnConnection(server.href, (connection) =>
    connection.query("CREATE DATABASE IF NOT EXISTS ?? CHARACTER SET utf8mb4", [name]),
  );
}

/** MariaDB's default, and a quarter of MySQL's. */
const MIN_PACKET_MEGABYTES = 16;

/** Refuses a server that could lose a commit, or on which the engine's statements would fail. */
export async function checkDatabase(url: string): Promise<void> {
  const [[server]] = await withOwnConnection(url, (connection) =>
    connection.query<RowDataPacket[]>({
      sql: `SELECT @@version AS version, @@innodb_flush_log_at_trx_commit AS flushAtCommit, @@log_bin AS hasBinlog,
        @@sync_binlog AS syncBinlog, @@binlog_format AS binlogFormat, @@default_storage_engine AS engine,
        @@max_allowed_packet AS maxPacket`,
      timeout: 10_000,
    }),
  );
  const { version, flushAtCommit, hasBinlog, syncBinlog, binlogFormat, engine, maxPacket } = server as RowDataPacket;
  const kind = version.includes("MariaDB") ? "MariaDB" : "MySQL";
  const oldest = OLDEST_DATABASES.find((release) => release.kind === kind)?.series ?? "";
  if (compareSeries(version, oldest) < 0) {
    throw new Error(`DATABASE_URL names ${kind} ${version}, and Stockade needs ${oldest} or later.`);
  }
  if (Number(maxPacket) < MIN_PACKET_MEGABYTES * MEGABYTE) {
    throw new Error(`${kind} would refuse Stockade's larger writes: set max_allowed_packet=${MIN_PACKET_MEGABYTES}M.`);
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
