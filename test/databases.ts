// Tests keep the accounts in one database and the shards in two others. Each has only its own tables, so a query that
// crosses fails at once.
import { getTableName } from "drizzle-orm";
import { listTables, MIGRATIONS_TABLE, migrateDatabase } from "../lib/db/driver/migrate";
import { HOME_TABLES } from "../lib/db/placement/tables";
import { createDatabase, withOwnConnection } from "../lib/runtime/database";
import type { Databases } from "../lib/runtime/further-databases";
import { MIGRATIONS_FOLDER } from "../lib/runtime/paths";
import { HOME, settingOf } from "../lib/stock/installation/shards";
import { randomId } from "../lib/util/ids";
import { createThrowawayDatabase } from "./throwaway-stores";

export type { Databases };

const TEMPLATE = "test_template";
const FILLED_BY_MIGRATIONS = [MIGRATIONS_TABLE, "shard_owners"];
export const IN_EVERY_DATABASE = [...FILLED_BY_MIGRATIONS, "installation", "health_checks"];
const AT_HOME: string[] = HOME_TABLES.map(getTableName);

/** Even shards are in `east` and odd ones in `west`, so two shops that are made in turn are in different databases. */
export async function createSplitDatabases(serverUrl: string, westServerUrl = serverUrl): Promise<Required<Databases>> {
  const id = randomId();
  const [template, westTemplate] = [await templateOn(serverUrl), await templateOn(westServerUrl)];
  const [home, east, west] = await Promise.all([
    copyTemplate(template, id, HOME),
    copyTemplate(template, id, "east"),
    copyTemplate(westTemplate, id, "west"),
  ]);
  return { databaseUrl: home, furtherDatabases: { east, west } };
}

async function templateOn(serverUrl: string): Promise<string> {
  const url = Object.assign(new URL(serverUrl), { pathname: TEMPLATE }).href;
  await createDatabase(url);
  await migrateDatabase(url, MIGRATIONS_FOLDER);
  return url;
}

/** Making only the tables that it needs, each in one statement, is far quicker than migrating. */
async function copyTemplate(template: string, id: string, name: string): Promise<string> {
  const url = await createThrowawayDatabase(template);
  const tables = (await withOwnConnection(template, listTables)).filter(
    (table) => IN_EVERY_DATABASE.includes(table) || AT_HOME.includes(table) === (name === HOME),
  );
  await withOwnConnection(url, async (connection) => {
    await connection.query("SET foreign_key_checks = 0");
    for (const table of tables) {
      const [[definition]] = await connection.query("SHOW CREATE TABLE ??.??", [TEMPLATE, table]);
      await connection.query(definition["Create Table"].replaceAll(`\`${TEMPLATE}\`.`, ""));
    }
    for (const table of FILLED_BY_MIGRATIONS) {
      await connection.query("INSERT INTO ?? SELECT * FROM ??.??", [table, TEMPLATE, table]);
    }
    await connection.query("UPDATE shard_owners SET database_name = IF(shard % 2, 'west', 'east'), epoch = 1");
    await connection.query("INSERT INTO installation (singleton, id, database_name) VALUES (1, ?, ?)", [id, name]);
  });
  return url;
}

export function environmentOf({ databaseUrl, furtherDatabases }: Databases): Record<string, string> {
  const urls = Object.entries({ [HOME]: databaseUrl, ...furtherDatabases });
  return Object.fromEntries(urls.map(([name, url]) => [settingOf(name), url]));
}

export function databasesOf(env: Record<string, string>): Databases {
  const further = Object.entries(env).flatMap(([setting, url]) => {
    const name = /^DATABASE_URL_(\w+)/.exec(setting)?.[1];
    return name && url ? [[name.toLowerCase(), url]] : [];
  });
  return { databaseUrl: env.DATABASE_URL, furtherDatabases: Object.fromEntries(further) };
}
