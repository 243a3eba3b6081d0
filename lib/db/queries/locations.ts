import { eq } from "drizzle-orm";
import { FIRST_LOCATIONS, type StoredLocation } from "../../stock/records/location";
import type { Database } from "../driver/database";
import { shopLocations } from "../schema/locations";

/** In shipping order, and then the deleted ones, whose names the history needs. */
export async function findLocations(db: Database, shopId: number): Promise<StoredLocation[]> {
  const [row] = await db
    .select({ list: shopLocations.list })
    .from(shopLocations)
    .where(eq(shopLocations.shopId, shopId));
  return (row?.list ?? FIRST_LOCATIONS).map(({ fingerprint: _, ...location }) => location);
}
