import type { Database } from "../../db/driver/database";
import { readBinsOfSlice } from "../../db/queries/bins";
import { findLocations } from "../../db/queries/locations";
import { findSkuRows, nameSkus } from "../../db/queries/skus";
import { drawOn, type ShelvedSku } from "../../stock/picking";
import { describeLocations, skusAtOnce, unitsAt } from "../../stock/records/location";
import { inChunks } from "../../util/in-chunks";

/** On one screen, besides those that its orders will be picked from. */
const MAX_SHELVES = 10_000;

interface Wanted {
  /** How many SKUs the screen has in all. */
  skuCount: number;
  /** By `skuKey`. The shelves that these come from are never left out. */
  units?: Map<string, number>;
}

/** SKUs as someone who packs needs them, by `skuKey`. Where there are too many shelves, each SKU has its first few. */
export async function readShelves(
  db: Database,
  shopId: number,
  keys: string[],
  wanted: Wanted = { skuCount: keys.length },
): Promise<Map<string, ShelvedSku>> {
  const locations = await findLocations(db, shopId);
  const selling = describeLocations(locations).filter(({ sells }) => sells);
  const shelved = new Map<string, ShelvedSku>();
  for (const some of inChunks(keys, skusAtOnce(locations, keys.length))) {
    const [rows, names, bins] = await Promise.all([
      findSkuRows(db, shopId, some),
      nameSkus(db, shopId, some),
      readBinsOfSlice(db, shopId, some),
    ]);
    for (const { key, code, ...row } of rows) {
      const shelves = selling
        .map(({ id }) => ({ location: id, units: unitsAt(row, id), bin: bins.get(key)?.get(id) ?? null }))
        .filter(({ units }) => units > 0);
      const kept = Math.max(
        Math.ceil(MAX_SHELVES / wanted.skuCount),
        drawOn(shelves, wanted.units?.get(key) ?? 0).length,
      );
      shelved.set(key, { code, name: names.get(key)?.name ?? "", shelves: shelves.slice(0, kept) });
    }
  }
  return shelved;
}
