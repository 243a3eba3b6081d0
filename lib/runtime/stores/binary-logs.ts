import { withOwnConnection } from "../database";
import { type Daemon, requireRoom } from "./daemon";

const ROTATE_EVERY_MS = 10 * 60 * 1000;
const MEGABYTES_TO_ROTATE = 16;

/**
 * MySQL and MariaDB delete expired binary logs only as they begin a new one, which a quiet store may not do for months.
 * Gives the function that stops this.
 */
export function keepBinaryLogsShort(mysql: Daemon): () => void {
  // A store that is away or full is reported by the health check.
  const timer = setInterval(() => rotate(mysql).catch(() => {}), ROTATE_EVERY_MS).unref();
  return () => clearInterval(timer);
}

function rotate({ url, folder }: Daemon): Promise<void> {
  return withOwnConnection(url, async (connection) => {
    // This much needs no room, whereas MySQL shuts down if it cannot begin a log.
    await connection.query("PURGE BINARY LOGS BEFORE NOW() - INTERVAL @@binlog_expire_logs_seconds SECOND");
    await requireRoom(folder, MEGABYTES_TO_ROTATE);
    await connection.query("FLUSH BINARY LOGS");
  });
}
