import { stat } from "node:fs/promises";
import { eq, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { selectRaw } from "../../db/driver/database";
import { MIGRATIONS_TABLE } from "../../db/driver/migrate";
import { installation, type LivenessRow, liveness } from "../../db/schema/installation";
import { fingerprintOf } from "../../util/ids";
import type { Context } from "../context";

export type Mysql = Pick<Context, "home" | "isMysqlPrivate">;

/** Where a database lives, as fingerprints. */
export interface Home {
  /** Of its name. */
  database: string;
  /** Of the server's data folder and UUID. MariaDB has no UUID. */
  server: string;
  host: string;
  /** Of something that a new container keeps, and a copy does not. */
  files: string;
}

export interface Sighting {
  installationId: string;
  /** Null until the database is first opened. */
  stored: LivenessRow | null;
  here: Omit<Home, "files">;
  dataFolder: string;
  isWritable: boolean;
}

const WHEREABOUTS = {
  database: sql<string>`DATABASE()`,
  dataFolder: sql<string>`@@datadir`,
  uuid: sql<string>`CONCAT('' /*!80000 , @@server_uuid */)`,
  host: sql<string>`@@hostname`,
};

/** In one statement, since during a failover a pool's connections can lead to different servers. */
export async function sight({ home }: Pick<Mysql, "home">): Promise<Sighting> {
  const [row] = await home
    .select({
      installationId: installation.id,
      stored: liveness,
      ...WHEREABOUTS,
      readOnly: sql<string>`CONCAT(@@read_only)`,
    })
    .from(installation)
    .leftJoin(liveness, eq(liveness.singleton, installation.singleton));
  if (!row) throw new Error("The database is being replaced.");
  const { installationId, stored, dataFolder, readOnly } = row;
  return { installationId, stored, here: fingerprintsOf(row), dataFolder, isWritable: ["0", "OFF"].includes(readOnly) };
}

/** Of any of the installation's databases. */
export async function findAddress(db: MySql2Database): Promise<string> {
  const [row] = await db.select(WHEREABOUTS).from(installation);
  if (!row) throw new Error("The database is being replaced.");
  return addressOf(fingerprintsOf(row));
}

function fingerprintsOf({
  database,
  dataFolder,
  uuid,
  host,
}: Record<keyof typeof WHEREABOUTS, string>): Sighting["here"] {
  return { database: fingerprintOf(database), server: fingerprintOf([dataFolder, uuid]), host: fingerprintOf(host) };
}

export async function homeOf({ home, isMysqlPrivate }: Mysql, { here, dataFolder }: Sighting): Promise<Home> {
  if (isMysqlPrivate) {
    const { ino } = await stat(dataFolder, { bigint: true });
    return { ...here, files: fingerprintOf(`${ino}`) };
  }
  // Loading a dump makes this table anew, and no migration alters it.
  const [table] = await selectRaw<{ made: string }>(
    home,
    `SELECT CONCAT(create_time) AS made FROM information_schema.tables
      WHERE table_schema = DATABASE() AND table_name = '${MIGRATIONS_TABLE}'`,
  );
  return { ...here, files: fingerprintOf([table?.made]) };
}

export function addressOf({ database, server, host }: Omit<Home, "files">): string {
  return database + server + host;
}
