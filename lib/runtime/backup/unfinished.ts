// A restore commits in pieces, so until its last one the database carries a mark that keeps everything else off it.
import type { Connection } from "mysql2/promise";
import { listTables } from "../../db/driver/migrate";

/** Made before any other table, and dropped last. */
export const UNFINISHED_TABLE = "stockade_unfinished_restore";

export async function isUnfinished(connection: Connection): Promise<boolean> {
  return (await listTables(connection)).includes(UNFINISHED_TABLE);
}

export async function refuseUnfinished(connection: Connection): Promise<void> {
  if (await isUnfinished(connection)) {
    throw new Error(
      "A restore into this database has not finished. If it was cut short, run `stockade restore` again.",
    );
  }
}
