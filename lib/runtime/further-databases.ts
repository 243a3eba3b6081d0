// A setting can be wrong, so nothing is written to a further database until it has said whose it is.

import type { MySql2Database } from "drizzle-orm/mysql2";
import { selectRaw } from "../db/driver/database";
import { migrateDatabase } from "../db/driver/migrate";
import type { Identity } from "../db/placement/owners";
import type { Placement } from "../db/placement/placement";
import { type Site, SiteFault } from "../db/placement/site";
import { installation } from "../db/schema/installation";
import { isLive } from "../services/live/gate";
import { findAddress } from "../services/live/home";
import { HOME, settingOf } from "../stock/installation/shards";
import { randomId } from "../util/ids";
import { isUnfinished, refuseUnfinished, UNFINISHED_TABLE } from "./backup/unfinished";
import { checkDatabase, withOwnConnection } from "./database";
import { MIGRATIONS_FOLDER } from "./paths";

const OF_THE_ORIGINAL =
  "The home database is a copy, and this setting still leads to the original's database, so nothing is written there.";

type Addresses = Pick<typeof installation.$inferSelect, "ownAddress" | "homeAddress">;

export interface Databases {
  databaseUrl: string;
  /** URLs by name. */
  furtherDatabases?: Record<string, string>;
}

/** Undefined for a database that no installation has taken yet. It reads any release's. */
export async function readIdentity(db: MySql2Database): Promise<Identity | undefined> {
  const [row] = await selectRaw<{ id: Buffer; database_name?: Buffer }>(db, "SELECT * FROM installation").catch(
    (error: Error) => {
      if ((error.cause as { code?: string })?.code === "ER_NO_SUCH_TABLE") return [];
      throw error;
    },
  );
  return row && { id: `${row.id}`, database: `${row.database_name ?? HOME}` };
}

function requireIdentity(found: Identity | undefined, { id, database }: Identity): void {
  if (!found) throw new SiteFault(database, "mysql_empty");
  if (found.id === id && found.database === database) return;
  const whose =
    found.id === id
      ? `this installation's database ${found.database}`
      : "another installation's database, or one from before a restore";
  throw new SiteFault(database, "mysql_other", `The setting leads to ${whose}, so nothing is written there.`);
}

/** Gives the home database its installation's id, unless it has one. It must have been migrated. */
export async function claimHome(home: MySql2Database): Promise<void> {
  requireHome((await readIdentity(home)) ?? (await claim(home, { id: randomId(), database: HOME })));
}

export function requireHome({ database }: Pick<Identity, "database"> = { database: HOME }): void {
  if (database === HOME) return;
  throw new Error(`DATABASE_URL must lead to the home database. This one belongs in ${settingOf(database)}.`);
}

/** Writes nothing. Gives the addresses to be stored, if they have changed. */
export async function recognise(
  site: Site,
  identity: Identity,
  { control: home }: Site,
): Promise<Addresses | undefined> {
  requireIdentity(await readIdentity(site.control), identity);
  const [met] = await site.control
    .select({ ownAddress: installation.ownAddress, homeAddress: installation.homeAddress })
    .from(installation);
  const now = { ownAddress: await findAddress(site.control), homeAddress: await findAddress(home) };
  if (met?.ownAddress !== now.ownAddress) return now;
  if (met.homeAddress === now.homeAddress) return undefined;
  if (await isLive({ home })) return now;
  throw new SiteFault(site.name, "mysql_other", OF_THE_ORIGINAL);
}

/** Servers call this now and then. A database that has failed over would otherwise pass for a copy's own. */
export async function renewAddresses(placement: Placement): Promise<void> {
  const usable = placement.sites.filter((site) => site !== placement.home && !site.fault && !site.isSilent);
  const renewing = usable.map(async (site) => {
    const changed = await recognise(site, { id: placement.installationId, database: site.name }, placement.home);
    if (changed) await site.control.update(installation).set(changed);
  });
  // The health check reports a database that is away.
  await Promise.allSettled(renewing);
}

export async function admit(site: Site, identity: Identity, home: Site): Promise<void> {
  const changed = await recognise(site, identity, home);
  await prepare(site);
  if (changed) await site.control.update(installation).set(changed);
  // It has the id of a home whose restore has finished, so it was restored in full too.
  await withOwnConnection(site.setting as string, async (connection) => {
    if (await isUnfinished(connection)) await connection.query(`DROP TABLE IF EXISTS ${UNFINISHED_TABLE}`);
  });
}

/** Takes an empty database into the installation. Only a move does: another program's setting may have such a name. */
export async function adopt(placement: Placement, site: Site): Promise<void> {
  if (site.fault?.reason !== "mysql_empty" || placement.shardsOf(site).length > 0) return;
  await withOwnConnection(site.setting as string, refuseUnfinished, {}, site.name);
  await prepare(site);
  await claim(site.control, { id: placement.installationId, database: site.name });
  // The first may have begun too early to see it.
  await placement.refresh();
  await placement.refresh();
}

async function prepare({ name, setting = "" }: Site): Promise<void> {
  try {
    await checkDatabase(setting);
    await migrateDatabase(setting, MIGRATIONS_FOLDER);
  } catch (error) {
    throw new SiteFault(name, "mysql_unfit", (error as Error).message.replace("DATABASE_URL", settingOf(name)));
  }
}

/** The first claim stands, and is given. */
async function claim(db: MySql2Database, identity: Identity): Promise<Identity | undefined> {
  await db
    .insert(installation)
    .values({ singleton: 1, ...identity })
    .onDuplicateKeyUpdate({ set: { singleton: 1 } });
  return readIdentity(db);
}
