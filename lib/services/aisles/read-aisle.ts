import { and, between, eq, isNotNull, isNull, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { findLocations } from "../../db/queries/locations";
import { resolveKeys } from "../../db/queries/sku-names";
import { skuOf, skuSlices } from "../../db/queries/skus";
import { products, skuPlaces, skus } from "../../db/schema/catalogue";
import { LocationId } from "../../stock/commands";
import { Bin } from "../../stock/commands/catalogue";
import { describeLocations, MAIN, unitsAt } from "../../stock/records/location";
import { fullNameOf } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import {
  AISLE_ORDERS,
  AISLE_PAGE_SIZE,
  type AislePage,
  type AisleSku,
  boundsOf,
  MAX_AISLE_KEYS,
} from "../../stock/views/aisle";
import { productOfSku } from "../inventory/filter";
import { defineRead } from "../use-case";

const AtLocation = z.object({ location: LocationId.default(MAIN) });

export const ReadAisle = AtLocation.extend({
  from: Bin.default(""),
  to: Bin.default(""),
  order: z.enum(AISLE_ORDERS).catch("bin"),
  offset: z.coerce.number().int().min(0).catch(0),
});
const Listed = z.array(z.string()).max(MAX_AISLE_KEYS).default([]);
export const ReadAisleSkus = AtLocation.extend({ keys: Listed, codes: Listed });

/** The SKUs in a range of bins or, without a range, all that the location has. A bundle is on no shelf. */
export const readAisle = defineRead(
  { input: ReadAisle, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, query): Promise<Result<AislePage>> => {
    const db = dbOf(shop);
    const { location } = query;
    const locations = describeLocations(await findLocations(db, shop.id));
    if (!locations.some(({ id }) => id === location)) return { ok: false, code: "location_not_found", id: location };
    const keys = (await findKeys(db, shop.id, query)).map(({ key }) => key);
    const found = await describeSkus(db, shop.id, location, keys.slice(0, AISLE_PAGE_SIZE));
    return { ok: true, skus: found, hasMore: keys.length > AISLE_PAGE_SIZE };
  },
);

export const readAisleSkus = defineRead(
  { input: ReadAisleSkus, role: "viewer", mayBeLarge: true },
  async (context, { shop }, { location, keys, codes }): Promise<Result<{ skus: AisleSku[] }>> => {
    const db = context.dbOf(shop);
    const coded = codes.map(await resolveKeys(db, shop.id, codes));
    return { ok: true, skus: await describeSkus(db, shop.id, location, [...keys, ...coded]) };
  },
);

function placeOfSku(location: string): SQL | undefined {
  return and(skuOf(skuPlaces), eq(skuPlaces.location, location));
}

/** One more than a page, to tell whether another follows. */
function findKeys(db: Database, shopId: number, query: z.output<typeof ReadAisle>): Promise<{ key: string }[]> {
  const { location, from, to, order, offset } = query;
  // Null comes first, and so what was never counted.
  const first = order === "uncounted" ? [skuPlaces.countedAtMs] : [];
  const isActive = and(eq(skus.shopId, shopId), eq(skus.archived, false), isNull(skus.parts));
  const isHere = or(
    isNotNull(skuPlaces.bin),
    location === MAIN ? isNull(skus.levels) : undefined,
    sql`JSON_CONTAINS_PATH(${skus.levels}, 'one', ${`$."${location}"`})`,
  );
  const listed =
    from || to
      ? db
          .select({ key: skus.key })
          .from(skuPlaces, { forceIndex: "by_walk" })
          .innerJoin(skus, placeOfSku(location), { forceIndex: "PRIMARY" })
          .where(and(isActive, between(skuPlaces.binOrder, ...boundsOf(query))))
          .orderBy(...first, skuPlaces.binOrder, skuPlaces.skuKey)
      : db
          .select({ key: skus.key })
          .from(skus, { forceIndex: "PRIMARY" })
          .leftJoin(skuPlaces, placeOfSku(location), { forceIndex: "PRIMARY" })
          .where(and(isActive, isHere))
          .orderBy(...first, isNull(skuPlaces.binOrder), skuPlaces.binOrder, skus.key);
  return listed.limit(AISLE_PAGE_SIZE + 1).offset(offset);
}

/** In the order of `keys`, without the unknown ones. MySQL has every answered write. */
async function describeSkus(db: Database, shopId: number, location: string, keys: string[]): Promise<AisleSku[]> {
  const described: AisleSku[] = [];
  for (const some of await skuSlices(db, shopId, keys))
    described.push(...(await describeSome(db, shopId, location, some)));
  return described;
}

async function describeSome(db: Database, shopId: number, location: string, keys: string[]): Promise<AisleSku[]> {
  const rows = await db
    .select({ sku: skus, product: products.name, bin: skuPlaces.bin, countedAtMs: skuPlaces.countedAtMs })
    .from(skus, { forceIndex: "PRIMARY" })
    .leftJoin(products, productOfSku, { forceIndex: "PRIMARY" })
    .leftJoin(skuPlaces, placeOfSku(location), { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), inList(skus.key, keys)));
  const byKey = new Map(
    rows.map(({ sku, product, bin, countedAtMs }): [string, AisleSku] => {
      const { key, code, available, archived, version } = sku;
      const name = fullNameOf({ productName: product, name: sku.name });
      const units = unitsAt(sku, location);
      const labels = { aliases: sku.aliases ?? [], barcodes: sku.barcodes ?? [], cases: sku.cases ?? [] };
      return [key, { key, code, name, ...labels, bin, units, countedAtMs, available, archived, version }];
    }),
  );
  return keys.flatMap((key) => byKey.get(key) ?? []);
}
