import { and, eq, inArray } from "drizzle-orm";
import { readBins } from "../../db/bins";
import type { Database } from "../../db/database";
import { findLocations } from "../../db/locations";
import { skus } from "../../db/schema/catalogue";
import { nameSkus } from "../../db/skus";
import { describeLocations, unitsByLocation } from "../../stock/location";
import type { ShelvedSku } from "../../stock/picking";

/** SKUs as someone who packs needs them, by `skuKey`. */
export async function readShelves(db: Database, shopId: number, keys: string[]): Promise<Map<string, ShelvedSku>> {
  const [rows, names, bins, locations] = await Promise.all([
    db
      .select({ key: skus.key, code: skus.code, actual: skus.actual, levels: skus.levels })
      .from(skus)
      .where(and(eq(skus.shopId, shopId), inArray(skus.key, keys))),
    nameSkus(db, shopId, keys),
    readBins(db, shopId, keys),
    findLocations(db, shopId),
  ]);
  const selling = describeLocations(locations).filter(({ sells }) => sells);
  return new Map(
    rows.map(({ key, code, ...row }) => {
      const held = unitsByLocation(row);
      const shelves = selling
        .map(({ id }) => ({ location: id, units: held.get(id) ?? 0, bin: bins.get(key)?.get(id) ?? null }))
        .filter(({ units }) => units > 0);
      return [key, { code, name: names.get(key)?.name ?? "", shelves }];
    }),
  );
}
