import { eq, type SQL, sql } from "drizzle-orm";
import type { MySqlTable } from "drizzle-orm/mysql-core";
import { barcodes, costChanges, skuPlaces } from "../../db/schema/catalogue";
import { deliveries } from "../../db/schema/deliveries";
import { deliveryDrafts } from "../../db/schema/drafts";
import { shopLocations } from "../../db/schema/locations";
import { sales } from "../../db/schema/sales";
import { shops } from "../../db/schema/shops";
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
export async function findFeatures({ db }: Context, shopId: number): Promise<Feature[]> {
  const names = Object.keys(FEATURES) as Feature[];
  const isUsed = (name: Feature): SQL<number> => {
    const tests = FEATURES[name].map((table) => sql`EXISTS (SELECT 1 FROM ${table} WHERE shop_id = ${shopId})`);
    return sql.join([sql`kind = 'demo'`, ...tests], sql` OR `).mapWith(Number);
  };
  const [used] = await db
    .select(Object.fromEntries(names.map((name) => [name, isUsed(name)])))
    .from(shops)
    .where(eq(shops.id, shopId));
  return names.filter((name) => used?.[name]);
}
