import { and, eq, gt } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { findArrivals } from "../../db/queries/arrivals";
import { readBins } from "../../db/queries/bins";
import { availableOf, findParts, type PartRow, spellParts } from "../../db/queries/bundles";
import { findLocations } from "../../db/queries/locations";
import type { SkuRow } from "../../db/queries/skus";
import { sales } from "../../db/schema/sales";
import type { Engine } from "../../engine/engine";
import type { Caller, LiveSkus, ShopRef } from "../../engine/types";
import { inBatches } from "../../files/pace";
import { type KeyAccess, seesCosts } from "../../stock/access/api-key";
import { MAX_LINES } from "../../stock/limits";
import { bundlesMade, type StoredPart } from "../../stock/records/bundle";
import { type StoredLocation, skusAtOnce, unitsByLocation } from "../../stock/records/location";
import { expectedAtOf, preorderable, stillWaiting } from "../../stock/records/preorder";
import { compareStores, stockLevel, type VersionedStock } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import type { CatalogueSku, SkuView } from "../../stock/views/catalogue";
import { inChunks } from "../../util/in-chunks";
import type { Context } from "../context";

/** Without a key's `access`, it is shown no costs. */
export type Reader = Caller & { access?: KeyAccess };

/** Adds Redis's numbers, and all else that the API says of a SKU, to rows that were just read from MySQL. */
export async function describeSkus(
  { dbOf, engine }: Context,
  { shop, access }: Reader,
  rows: SkuRow[],
): Promise<Result<{ skus: CatalogueSku[] }>> {
  const db = dbOf(shop);
  if (rows.length === 0) return { ok: true, skus: [] };
  const keys = rows.map(({ key }) => key);
  const preordered = rows.filter(({ preorder }) => preorder).map(({ key }) => key);
  const parts = await findParts(db, shop.id, rows);
  const [bins, locations, arrivals, read] = await Promise.all([
    readBins(db, shop.id, keys),
    findLocations(db, shop.id),
    findArrivals(db, shop.id, preordered),
    readLive(engine, shop, [...new Set([...keys, ...parts.keys()])]),
  ]);
  if (!read.ok) return read;
  const { skus: live, isOneInstant } = read;
  const saleIds = [...live.values()].flatMap((sku) => sku.sales ?? []);
  const open = await notEnded(db, shop.id, saleIds);

  function describe(row: SkuRow): CatalogueSku {
    // MySQL's one statement is an instant too.
    const redis = isOneInstant ? live.get(row.key) : row;
    const stock = redis ?? row;
    const waiting = stillWaiting(stock);
    return {
      ...skuView(row, redis),
      ...(row.parts && bundleNumbers(row.parts, parts, isOneInstant ? live : undefined)),
      parts: spellParts(row.parts, parts),
      preorder: row.preorder,
      waiting,
      preorderable: preorderable(stock),
      expectedAt: expectedAtOf(row.preorder, arrivals.get(row.key) ?? [], waiting + 1),
      ...placesOf(unitsByLocation(stock), locations, bins.get(row.key)),
      incoming: stock.incoming ?? 0,
      aliases: row.aliases ?? [],
      barcodes: row.barcodes ?? [],
      cases: row.cases ?? [],
      lowStockThreshold: row.lowStockThreshold,
      sales: live.get(row.key)?.sales?.filter((id) => open.has(id)) ?? [],
      ...(access &&
        seesCosts(access) && {
          supplier: row.supplier,
          supplierCode: row.supplierCode,
          packSize: row.packSize,
          unitCost: row.unitCost,
        }),
    };
  }
  const skus: CatalogueSku[] = [];
  for await (const some of inBatches(rows, skusAtOnce(locations, MAX_LINES))) skus.push(...some.map(describe));
  return { ok: true, skus };
}

function bundleNumbers(
  parts: StoredPart[],
  stored: Map<string, PartRow>,
  live: LiveSkus["skus"] | undefined,
): Pick<SkuView, "actual" | "available" | "mysql"> {
  const { available } = bundlesMade(parts, (key) => (live?.get(key) ?? stored.get(key))?.available);
  const inMysql = availableOf(parts, stored);
  return { actual: available, available, mysql: { actual: inMysql, available: inMysql } };
}

async function readLive(engine: Engine, shop: ShopRef, keys: string[]): Promise<Result<LiveSkus>> {
  const all: LiveSkus = { skus: new Map(), isOneInstant: keys.length <= MAX_LINES };
  for (const some of inChunks(keys, MAX_LINES)) {
    const read = await engine.readSkus(shop, some);
    if (!read.ok) return read;
    for (const [key, sku] of read.skus) all.skus.set(key, sku);
    all.isOneInstant &&= read.isOneInstant;
  }
  return { ok: true, ...all };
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
