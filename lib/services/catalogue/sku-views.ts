import { and, eq, gt } from "drizzle-orm";
import { readBins } from "../../db/bins";
import { inList } from "../../db/bulk";
import type { Database } from "../../db/database";
import { findLocations } from "../../db/locations";
import { sales } from "../../db/schema/sales";
import type { SkuRow } from "../../db/skus";
import type { Caller, LiveSku } from "../../engine/types";
import { type KeyAccess, seesCosts } from "../../stock/api-key";
import { MAX_LINES } from "../../stock/limits";
import { type StoredLocation, unitsByLocation } from "../../stock/location";
import type { Result } from "../../stock/results";
import { compareStores, stockLevel, type VersionedStock } from "../../stock/sku";
import type { CatalogueSku, SkuView } from "../../stock/views/catalogue";
import { inChunks } from "../../util/in-chunks";
import type { Context } from "../context";

/** Without a key's `access`, it is shown no costs. */
export type Reader = Caller & { access?: KeyAccess };

/** Adds Redis's numbers, and all else that the API says of a SKU, to rows that were just read from MySQL. */
export async function describeSkus(
  { db, engine }: Context,
  { shop, access }: Reader,
  rows: SkuRow[],
): Promise<Result<{ skus: CatalogueSku[] }>> {
  if (rows.length === 0) return { ok: true, skus: [] };
  const keys = rows.map(({ key }) => key);
  const [bins, locations, reads] = await Promise.all([
    readBins(db, shop.id, keys),
    findLocations(db, shop.id),
    Promise.all([...inChunks(keys, MAX_LINES)].map((some) => engine.readSkus(shop, some))),
  ]);
  const live = new Map<string, LiveSku>();
  for (const read of reads) {
    if (!read.ok) return read;
    for (const [key, sku] of read.skus) live.set(key, sku);
  }
  const saleIds = [...live.values()].flatMap((sku) => sku.sales ?? []);
  const open = await notEnded(db, shop.id, saleIds);

  const skus = rows.map((row): CatalogueSku => {
    // Imports can grow a product past what Redis reads at one instant. MySQL's one statement is an instant too.
    const redis = rows.length > MAX_LINES ? row : live.get(row.key);
    return {
      ...skuView(row, redis),
      ...placesOf(unitsByLocation(redis ?? row), locations, bins.get(row.key)),
      incoming: (redis ?? row).incoming ?? 0,
      barcodes: row.barcodes ?? [],
      lowStockThreshold: row.lowStockThreshold,
      sales: live.get(row.key)?.sales?.filter((id) => open.has(id)) ?? [],
      ...(access && seesCosts(access) && { supplier: row.supplier, unitCost: row.unitCost }),
    };
  });
  return { ok: true, skus };
}

function placesOf(
  units: Map<string, number>,
  locations: StoredLocation[],
  bins: Map<string, string> | undefined,
): Pick<CatalogueSku, "levels" | "unsellable"> {
  const own = locations.filter(({ id, deleted }) => !deleted && (units.get(id) || bins?.has(id)));
  return {
    levels: own.map(({ id }) => ({ location: id, units: units.get(id) ?? 0, bin: bins?.get(id) ?? null })),
    unsellable: own.reduce((sum, { id, sells }) => sum + (sells ? 0 : (units.get(id) ?? 0)), 0),
  };
}

async function notEnded(db: Database, shopId: number, saleIds: string[]): Promise<Set<string>> {
  if (saleIds.length === 0) return new Set();
  const rows = await db
    .select({ id: sales.id })
    .from(sales)
    .where(and(eq(sales.shopId, shopId), inList(sales.id, [...new Set(saleIds)]), gt(sales.endsAtMs, Date.now())));
  return new Set(rows.map(({ id }) => id));
}

/** A SKU that Redis has lost shows MySQL's numbers, to which the worker is about to restore it. */
export function skuView(row: SkuRow, redis: VersionedStock | undefined): SkuView {
  const { actual, available, held } = redis ?? row;
  return {
    code: row.code,
    name: row.name,
    productId: row.productId,
    ...stockLevel(actual, available, held),
    mysql: { actual: row.actual, available: row.available },
    stores: compareStores(redis, row),
  };
}
