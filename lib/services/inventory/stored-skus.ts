import { and, count, eq, inArray, isNotNull, max, sum } from "drizzle-orm";
import { inList, plainRows } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { selection } from "../../db/driver/rows";
import { findShopSettings } from "../../db/queries/shops";
import { resolveKeys } from "../../db/queries/sku-names";
import { type SkuRow, skuSlices } from "../../db/queries/skus";
import { barcodes, products, skuPlaces, skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { guessesAt, skuFinder } from "../../stock/codes/find-sku";
import type { InventorySku, ProductTotals, StoredSkus } from "../../stock/views/inventory";
import type { Seller } from "../shops/membership";
import { productOfSku, unitsOf } from "./filter";
import { describeSelling } from "./selling";

export interface NamedSku {
  sku: SkuRow;
  productName: string;
}

/** The index is named because, just after an import, MySQL's statistics are those of an empty shop. */
export function selectSkus(db: Database, forceIndex: "PRIMARY" | "by_product") {
  return db
    .select({ sku: skus, productName: products.name })
    .from(skus, { forceIndex })
    .innerJoin(products, productOfSku, { forceIndex: "PRIMARY" });
}

/** Read it before whatever it is to date, so that a change in between is not missed. */
export async function readLastSeq(db: Database, shopId: number): Promise<number> {
  const [row] = await db
    .select({ seq: max(ledger.seq) })
    .from(ledger)
    .where(eq(ledger.shopId, shopId));
  return row?.seq ?? 0;
}

export async function toStoredSkus(
  db: Database,
  { shop }: Seller,
  rows: NamedSku[],
  lastSeq: number,
): Promise<StoredSkus> {
  const keys = rows.map(({ sku }) => sku.key);
  const [places, sellingOf] = await Promise.all([
    readPlaces(db, shop.id, keys),
    describeSelling(
      db,
      shop.id,
      rows.map(({ sku }) => sku),
    ),
  ]);
  const described = rows.map((row) => ({ ...inventorySku(row, places.get(row.sku.key) ?? []), ...sellingOf(row.sku) }));
  return { skus: described, lowStockThreshold: (await findShopSettings(db, shop.id)).lowStockThreshold, lastSeq };
}

const PLACE = selection(skuPlaces, ["skuKey", "location", "bin", "countedAtMs"]);
type SkuPlaceRow = ReturnType<typeof PLACE.parse>;

async function readPlaces(db: Database, shopId: number, keys: string[]): Promise<Map<string, SkuPlaceRow[]>> {
  const places = new Map(keys.map((key): [string, SkuPlaceRow[]] => [key, []]));
  for (const some of await skuSlices(db, shopId, keys)) {
    const query = db
      .select({
        skuKey: skuPlaces.skuKey,
        location: skuPlaces.location,
        bin: skuPlaces.bin,
        countedAtMs: skuPlaces.countedAtMs,
      })
      .from(skuPlaces, { forceIndex: "PRIMARY" })
      .where(and(eq(skuPlaces.shopId, shopId), inList(skuPlaces.skuKey, some)));
    for (const values of await plainRows(db, query)) {
      const row = PLACE.parse(values);
      places.get(row.skuKey)?.push(row);
    }
  }
  return places;
}

function inventorySku({ sku, productName }: NamedSku, places: SkuPlaceRow[]): InventorySku {
  const { key, code, name, productId, lowStockThreshold, archived, supplier, supplierCode, packSize, unitCost } = sku;
  const { actual, available, held, version, levels, incoming, inTransit, waiting, earmarked, preorder } = sku;
  return {
    key,
    code,
    aliases: sku.aliases ?? [],
    name,
    productId,
    productName,
    lowStockThreshold,
    archived,
    barcodes: sku.barcodes ?? [],
    cases: sku.cases ?? [],
    supplier,
    supplierCode,
    packSize,
    unitCost,
    bins: places.flatMap(({ location, bin }) => (bin === null ? [] : [[location, bin]])),
    countedAtMs: places.flatMap(({ location, countedAtMs }) => (countedAtMs === null ? [] : [[location, countedAtMs]])),
    mysql: {
      actual,
      available,
      held,
      version,
      levels,
      incoming,
      ...((preorder || waiting > 0) && { preorder, waiting, earmarked }),
      ...(inTransit > 0 && { inTransit }),
    },
  };
}

/** Those that the texts name, as codes, aliases or barcodes. */
export async function findNamedSkus(db: Database, shopId: number, texts: string[]): Promise<NamedSku[]> {
  const guesses = texts.flatMap(guessesAt);
  const keysAs = (kind: string): string[] => [...new Set(guesses.flatMap(({ as, key }) => (as === kind ? key : [])))];
  const owners = await db
    .select({ key: barcodes.skuKey })
    .from(barcodes)
    .where(and(eq(barcodes.shopId, shopId), inArray(barcodes.key, keysAs("barcode"))));
  const coded = keysAs("code").map(await resolveKeys(db, shopId, keysAs("code")));
  const find = skuFinder(await findSkus(db, shopId, [...coded, ...owners.map(({ key }) => key)]));
  const named = texts.flatMap((text) => find(text) ?? []);
  return [...new Map(named.map((row) => [row.sku.key, row])).values()];
}

export function findSkus(db: Database, shopId: number, keys: string[]): Promise<NamedSku[]> {
  return selectSkus(db, "PRIMARY").where(and(eq(skus.shopId, shopId), inArray(skus.key, keys)));
}

export async function hasBins(db: Database, shopId: number): Promise<boolean> {
  const found = await db
    .select({ shopId: skuPlaces.shopId })
    .from(skuPlaces, { forceIndex: "by_bin" })
    .where(and(eq(skuPlaces.shopId, shopId), isNotNull(skuPlaces.binOrder)))
    .limit(1);
  return found.length > 0;
}

export function readProductTotals(
  db: Database,
  shopId: number,
  rows: NamedSku[],
  location?: string,
): Promise<ProductTotals[]> {
  const ids = [...new Set(rows.map(({ sku }) => sku.productId))];
  return db
    .select({
      id: skus.productId,
      skuCount: count(),
      units: sum(unitsOf(location)).mapWith(Number),
      actual: sum(skus.actual).mapWith(Number),
      available: sum(skus.available).mapWith(Number),
    })
    .from(skus, { forceIndex: "by_product" })
    .where(and(eq(skus.shopId, shopId), inArray(skus.productId, ids), eq(skus.archived, false)))
    .groupBy(skus.productId);
}
