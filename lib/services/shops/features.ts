import { getTableName } from "drizzle-orm";
import type { MySqlTable } from "drizzle-orm/mysql-core";
import { type Database, selectRaw } from "../../db/driver/database";
import { HOME_TABLES } from "../../db/placement/tables";
import type { Shop } from "../../db/queries/shops";
import { barcodes, costChanges, skuPlaces } from "../../db/schema/catalogue";
import { deliveries } from "../../db/schema/deliveries";
import { deliveryDrafts } from "../../db/schema/drafts";
import { shopLocations } from "../../db/schema/locations";
import { sales } from "../../db/schema/sales";
import { simulationRuns } from "../../db/schema/simulations";
import { suppliers } from "../../db/schema/suppliers";
import { webhooks } from "../../db/schema/webhooks";
import type { Feature } from "../../stock/access/membership";
import type { Context } from "../context";

const FEATURES: Record<Feature, MySqlTable[]> = {
  sales: [sales],
  counting: [skuPlaces, barcodes],
  connections: [webhooks],
  suppliers: [suppliers],
  deliveries: [deliveries, deliveryDrafts, suppliers, shopLocations],
  costs: [costChanges],
  simulator: [simulationRuns],
};

/** What the shop has taken up: each feature that has a row in one of its tables. A demo shop shows them all. */
export async function findFeatures({ home, dbOf }: Context, shop: Shop): Promise<Feature[]> {
  const names = Object.keys(FEATURES) as Feature[];
  if (shop.kind === "demo") return names;
  const ask = async (db: Database, some: Feature[]): Promise<Record<string, unknown> | undefined> => {
    const tests = some.map((name) => {
      const inTables = FEATURES[name].map(
        (table) => `EXISTS (SELECT 1 FROM ${getTableName(table)} WHERE shop_id = ${shop.id})`,
      );
      return `${inTables.join(" OR ")} AS ${name}`;
    });
    return (await selectRaw<Record<string, unknown>>(db, `SELECT ${tests}`))[0];
  };
  const isAtHome = (name: Feature): boolean => FEATURES[name].every((table) => HOME_TABLES.includes(table));
  const [atHome, own] = await Promise.all([
    ask(home, names.filter(isAtHome)),
    ask(
      dbOf(shop),
      names.filter((name) => !isAtHome(name)),
    ),
  ]);
  return names.filter((name) => Number(atHome?.[name] ?? own?.[name]));
}
