import type { PoolConnection, ResultSetHeader } from "mysql2/promise";
import { lockName } from "../../db/driver/connect";
import { inPieces } from "../../db/driver/in-pieces";
import { run, withConnection } from "../../db/driver/plain-mysql";
import type { Site } from "../../db/placement/site";

/** MySQL may need a moment to notice that the last mover's process has died. */
const LOCK_WAIT_SECONDS = 3;
const NOTES_DELETED_AT_ONCE = 500;
/** MySQL then takes the lock from a mover whose machine has vanished. */
export const LIMIT_SILENCE = "SET SESSION wait_timeout = 60";

/** One end of a move. All that a mover writes goes through the connection that has the lock, and so ends with it. */
export interface End {
  site: Site;
  connection: PoolConnection;
}

export async function withMoveLock<Value>(site: Site, work: (end: End) => Promise<Value>): Promise<Value> {
  const connection = await site.pool.getConnection();
  try {
    const take = `SELECT GET_LOCK('${lockOf(connection)}', ${LOCK_WAIT_SECONDS})`;
    const [, [[isTaken]]] = await run<[unknown, [[number]]]>(connection, [LIMIT_SILENCE, take]);
    if (isTaken !== 1) throw new Error(`Another move is under way in database ${site.name}.`);
    return await work({ site, connection });
  } finally {
    connection.destroy();
  }
}

/** Takes back what a mover that died has left switched on. Its copy stays, for the next to go on with. */
export async function endAbandonedMoves(site: Site): Promise<void> {
  const [[[isFree]]] = await withConnection(site.pool, (connection) =>
    run<[[[number]]]>(connection, [`SELECT IS_FREE_LOCK('${lockOf(connection)}')`]),
  );
  if (isFree !== 1) return;
  await withMoveLock(site, async (end) => {
    await run(end.connection, [
      "UPDATE checkpoints SET is_leaving = FALSE WHERE is_leaving",
      "UPDATE shard_owners SET moving_to = NULL WHERE moving_to IS NOT NULL",
    ]);
    await deleteNotes(end);
  });
}

/** Of all shards: whoever has the lock is the database's only mover, and calls this between two moves. */
export function deleteNotes({ connection }: End): Promise<void> {
  return inPieces(NOTES_DELETED_AT_ONCE, (limit) =>
    run<[ResultSetHeader, unknown]>(connection, [`DELETE FROM move_changes ORDER BY shard, seq LIMIT ${limit}`]),
  );
}

function lockOf(connection: PoolConnection): string {
  return lockName("move", connection.connection.config.database ?? "");
}
