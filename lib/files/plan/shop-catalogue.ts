import { and, desc, eq, gt, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import { inList, plainRows } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { readBinsOfSlice } from "../../db/queries/bins";
import { availableOf, type BundleRow, findBundlesOf, findParts } from "../../db/queries/bundles";
import { resolveKeys } from "../../db/queries/sku-names";
import { nameSkus, skuOf, skuSlices } from "../../db/queries/skus";
import { barcodes, bundleParts, products, skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { skuNames } from "../../db/schema/sku-names";
import type { KeyedPart } from "../../stock/imports";
import type { StoredPart } from "../../stock/records/bundle";
import type { Levels } from "../../stock/records/location";
import { namesOf, skuKey, UNNAMED } from "../../stock/records/sku";
import { newProductId } from "../../util/ids";
import { inBatches } from "../pace";

export interface KnownSku {
  code: string;
  name: string;
  productId: string;
  productName: string;
  actual: number;
  available: number;
  /** Null unless it is a bundle, whose own numbers are 0. */
  parts: KeyedPart[] | null;
  /** How many of it those parts make. */
  made: number | null;
  incoming: number;
  /** See `stillWaiting`. */
  waiting: number;
  takesPreorders: boolean;
  archived: boolean;
  levels: Levels | null;
  /** Selling, unsellable and in transit. */
  owned: number;
  barcodes: string[];
  bins: Map<string, string> | undefined;
  lowStockThreshold: number | null;
  supplier: string | null;
  unitCost: string | null;
}

export interface KnownProduct {
  id: string;
  name: string;
}

export interface SkuNames extends Pick<KnownSku, "code" | "name" | "productName" | "archived" | "actual"> {
  key: string;
  hasBarcodes: boolean;
}

interface BarcodeOwner {
  key: string;
  code: string;
  units: number;
}

export const LOOK_UP_SIZE = 500;
const KEYS_AT_ONCE = 2_000;

/** What planning needs to know of a shop. A call names at most `LOOK_UP_SIZE` SKUs or products. */
export interface Catalogue {
  /** See `findKeys`. */
  findKeys(codes: string[]): Promise<(code: string) => string>;
  /** Whether any SKU has been renamed, or given an alias. */
  hasOtherCodes(): Promise<boolean>;
  /** All of the shop's keys, some at a time. */
  listKeys(): AsyncIterable<string[]>;
  /** Those of the keys that a SKU has. */
  findTakenKeys(keys: string[]): Promise<Set<string>>;
  findSkus(keys: string[]): Promise<Map<string, KnownSku>>;
  /** Of archived bundles too. */
  findBundleKeys(): Promise<Set<string>>;
  findBundlesOf(keys: string[]): Promise<Map<string, BundleRow[]>>;
  /** By key, how many bundles that are not archived each part is in. */
  countBundlesByPart(): Promise<Map<string, number>>;
  findProducts(names: string[]): Promise<KnownProduct[]>;
  /** Of the products of these names, archived SKUs last. */
  findSkusOfProducts(names: string[]): Promise<SkuNames[]>;
  /** By `barcodeKey`, with the units that it stands for. An archived SKU gives its barcodes up, so it is left out. */
  findOwners(keys: string[]): Promise<Map<string, BarcodeOwner>>;
  /** The codes that hold an invisible character or an unusual space. */
  findOddCodes(): Promise<string[]>;
  /** For each of these new `skuKey`s that has one, the code of a SKU with a code that differs only in punctuation. */
  findLookalikes(keys: string[]): Promise<Map<string, string>>;
  isEmpty(): Promise<boolean>;
  newProductId(): string;
}

/** A product whose SKUs have all moved away is as good as gone. */
const HAS_SKUS = sql`EXISTS (SELECT 1 FROM skus FORCE INDEX (by_product)
  WHERE skus.shop_id = products.shop_id AND skus.product_id = products.id)`;
const ODD_CHARACTER = String.raw`(?! )[\p{Cf}\p{Zs}]`;
const PUNCTUATION = [..." -_./:,"];

function withoutPunctuation(key: string): string {
  return PUNCTUATION.reduce((rest, mark) => rest.replaceAll(mark, ""), key);
}

/** MySQL has every answered write, and Lua checks each count again when it is applied. */
export function shopCatalogue(db: Database, shopId: number, withBins: boolean): Catalogue {
  return {
    findKeys: (codes) => findKeys(db, shopId, codes),
    async hasOtherCodes() {
      return (await db.select().from(skuNames).where(eq(skuNames.shopId, shopId)).limit(1)).length > 0;
    },
    async *listKeys() {
      for (let after: string | undefined = ""; after !== undefined; ) {
        const query = db
          .select({ key: skus.key })
          .from(skus, { forceIndex: "PRIMARY" })
          .where(and(eq(skus.shopId, shopId), gt(skus.key, after)))
          .orderBy(skus.key)
          .limit(KEYS_AT_ONCE);
        const keys: string[] = (await plainRows<[Buffer]>(db, query)).map(([key]) => key.toString());
        yield keys;
        after = keys[KEYS_AT_ONCE - 1];
      }
    },
    async findTakenKeys(keys) {
      if (keys.length === 0) return new Set();
      const query = db
        .select({ key: skus.key })
        .from(skus, { forceIndex: "PRIMARY" })
        .where(and(eq(skus.shopId, shopId), inList(skus.key, keys)));
      return new Set((await plainRows<[Buffer]>(db, query)).map(([key]) => key.toString()));
    },
    findSkus: (keys) => findKnownSkus(db, shopId, keys, withBins),
    async findBundleKeys() {
      const query = db
        .selectDistinct({ key: bundleParts.bundleKey })
        .from(bundleParts)
        .where(eq(bundleParts.shopId, shopId));
      return new Set((await plainRows<[Buffer]>(db, query)).map(([key]) => key.toString()));
    },
    findBundlesOf: (keys) => findBundlesOf(db, shopId, keys),
    async countBundlesByPart() {
      const query = db
        .select({ key: bundleParts.skuKey, bundles: sql`COUNT(*)`.mapWith(Number) })
        .from(bundleParts)
        .innerJoin(skus, and(eq(skus.shopId, shopId), eq(skus.key, bundleParts.bundleKey)), { forceIndex: "PRIMARY" })
        .where(and(eq(bundleParts.shopId, shopId), eq(skus.archived, false)))
        .groupBy(bundleParts.skuKey);
      return new Map((await query).map(({ key, bundles }) => [key, bundles]));
    },
    async findOwners(keys) {
      const owners = new Map<string, BarcodeOwner>();
      for await (const batch of inBatches([...new Set(keys)], LOOK_UP_SIZE)) {
        const found = await db
          .select({ barcode: barcodes.key, key: skus.key, code: skus.code, units: barcodes.units })
          .from(barcodes, { forceIndex: "PRIMARY" })
          .innerJoin(skus, skuOf(barcodes), { forceIndex: "PRIMARY" })
          .where(and(eq(barcodes.shopId, shopId), inList(barcodes.key, batch), eq(skus.archived, false)));
        for (const { barcode, ...owner } of found) owners.set(barcode, owner);
      }
      return owners;
    },
    async findSkusOfProducts(names) {
      if (names.length === 0) return [];
      const { key, code, name, archived, actual } = skus;
      const hasBarcodes = isNotNull(skus.barcodes).mapWith(Boolean);
      return db
        .select({ key, code, name, archived, actual, hasBarcodes, productName: products.name })
        .from(products, { forceIndex: "by_name" })
        .innerJoin(skus, and(eq(skus.shopId, products.shopId), eq(skus.productId, products.id)), {
          forceIndex: "by_product",
        })
        .where(and(eq(products.shopId, shopId), inList(products.name, names)))
        .orderBy(archived, skus.firstSeq);
    },
    findProducts: (names) =>
      db
        .select({ id: products.id, name: products.name })
        .from(products, { forceIndex: "by_name" })
        .where(and(eq(products.shopId, shopId), inList(products.name, names), HAS_SKUS))
        .orderBy(desc(products.id)),
    async findOddCodes() {
      // The first test is far cheaper, and spares most codes the second.
      const isOdd = sql`LENGTH(${skus.code}) > CHAR_LENGTH(${skus.code}) AND ${skus.code} REGEXP ${ODD_CHARACTER}`;
      const rows = await db
        .select({ code: skus.code })
        .from(skus, { forceIndex: "PRIMARY" })
        .where(and(eq(skus.shopId, shopId), isOdd));
      return rows.map(({ code }) => code);
    },
    async findLookalikes(keys) {
      const isLike = (name: SQL): SQL =>
        inArray(
          PUNCTUATION.reduce((rest, mark) => sql`REPLACE(${rest}, ${mark}, '')`, name),
          keys.map(withoutPunctuation),
        );
      const [names, isActive] = [{ code: skus.code, aliases: skus.aliases }, eq(skus.archived, false)];
      const found = await Promise.all([
        db
          .select(names)
          .from(skus, { forceIndex: "PRIMARY" })
          .where(and(eq(skus.shopId, shopId), isActive, isLike(sql`${skus.key}`))),
        db
          .select(names)
          .from(skuNames)
          .innerJoin(skus, skuOf(skuNames), { forceIndex: "PRIMARY" })
          .where(and(eq(skuNames.shopId, shopId), isActive, isLike(sql`${skuNames.name}`))),
      ]);
      const codes = new Map(
        found.flat().flatMap((sku) => namesOf(sku).map((name) => [withoutPunctuation(name), sku.code])),
      );
      return new Map(
        keys.flatMap((key) => {
          const code = codes.get(withoutPunctuation(key));
          return code ? [[key, code]] : [];
        }),
      );
    },
    async isEmpty() {
      return (await db.select({ key: skus.key }).from(skus).where(eq(skus.shopId, shopId)).limit(1)).length === 0;
    },
    newProductId,
  };
}

/**
 * Gives the key of the SKU that each code finds or, for a new code, the key that its SKU will get, as in
 * create_skus.lua. What an import remembers of a row is kept by that key.
 */
export async function findKeys(db: Database, shopId: number, codes: string[]): Promise<(code: string) => string> {
  const keyOf = await resolveKeys(db, shopId, codes);
  const coming = new Map<string, string>();
  let givenUp = codes.filter((code) => keyOf(code).startsWith(UNNAMED)).map(skuKey);
  for (let count = 1; givenUp.length > 0; count++) {
    const keyFor = (name: string): string => (count === 1 ? name : `${name}#K${count}`);
    const taken = await nameSkus(db, shopId, givenUp.map(keyFor));
    for (const name of givenUp) coming.set(name, keyFor(name));
    givenUp = givenUp.filter((name) => taken.has(keyFor(name)));
  }
  return coming.size === 0 ? keyOf : (code) => coming.get(skuKey(code)) ?? keyOf(code);
}

export async function hasStock(db: Database, shopId: number): Promise<boolean> {
  const found = await db
    .select({ actual: skus.actual })
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), eq(skus.archived, false), gt(skus.actual, 0)))
    .limit(1);
  return found.length > 0;
}

/** The actual that each of these SKUs was last created with under this note. */
export async function findCreated(
  db: Database,
  shopId: number,
  keys: string[],
  note: string,
): Promise<Map<string, number>> {
  const rows = await db
    .select({ key: ledger.skuKey, actual: ledger.actual })
    .from(ledger, { forceIndex: "by_sku" })
    .where(
      and(eq(ledger.shopId, shopId), inList(ledger.skuKey, keys), eq(ledger.kind, "create"), eq(ledger.note, note)),
    )
    .orderBy(ledger.seq);
  return new Map(rows.map(({ key, actual }) => [key, actual]));
}

/** By key, archived ones too. */
export async function findKnownSkus(
  db: Database,
  shopId: number,
  keys: string[],
  withBins = false,
): Promise<Map<string, KnownSku>> {
  const known = new Map<string, KnownSku>();
  for (const some of await skuSlices(db, shopId, keys)) {
    for (const [key, sku] of await findSome(db, shopId, some, withBins)) known.set(key, sku);
  }
  return known;
}

async function findSome(
  db: Database,
  shopId: number,
  keys: string[],
  withBins: boolean,
): Promise<Map<string, KnownSku>> {
  const { key, name, productId, actual, available, archived, levels, lowStockThreshold, supplier, unitCost } = skus;
  const elsewhere = sql`${skus.unsellable} + ${skus.inTransit}`;
  const details = {
    levels,
    elsewhere,
    barcodes: skus.barcodes,
    lowStockThreshold,
    supplier,
    unitCost,
    code: skus.code,
    parts: skus.parts,
    incoming: skus.incoming,
    waiting: sql`${skus.waiting} - ${skus.earmarked}`,
    takesPreorders: isNotNull(skus.preorder),
  };
  // The indexes are named because, just after an import, MySQL's statistics are those of an empty shop.
  const query = db
    .select({ key, name, productId, productName: products.name, actual, available, archived, ...details })
    .from(skus, { forceIndex: "PRIMARY" })
    .leftJoin(products, and(eq(products.shopId, skus.shopId), eq(products.id, productId)), { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), inList(key, keys)));
  const rows = await plainRows<[Buffer, string, Buffer, string, number, number, number, ...StoredDetails]>(db, query);
  const bins = withBins ? await readBinsOfSlice(db, shopId, keys) : undefined;
  const recipes = new Map<string, { parts: StoredPart[] }>();
  const known = new Map(
    rows.map(([key, name, productId, productName, actual, available, archived, ...details]) => {
      const [levels, elsewhere, barcodes, lowStockThreshold, supplier, unitCost, code, ...selling] = details;
      const [parts, incoming, waiting, takesPreorders] = selling;
      if (parts !== null) recipes.set(key.toString(), { parts: JSON.parse(parts.toString()) });
      const sku: KnownSku = {
        code,
        name,
        productId: productId.toString(),
        productName,
        actual,
        available,
        parts: null,
        made: null,
        incoming: Number(incoming),
        waiting: Number(waiting),
        takesPreorders: Number(takesPreorders) === 1,
        archived: archived === 1,
        levels: levels === null ? null : JSON.parse(levels.toString()),
        owned: actual + Number(elsewhere),
        barcodes: barcodes === null ? [] : JSON.parse(barcodes.toString()),
        bins: bins?.get(key.toString()),
        lowStockThreshold,
        supplier: supplier?.toString() ?? null,
        unitCost,
      };
      return [key.toString(), sku];
    }),
  );
  const found = await findParts(db, shopId, [...recipes.values()]);
  for (const [key, { parts }] of recipes) {
    Object.assign(known.get(key) as KnownSku, {
      parts: parts.map(([key, quantity]) => ({ key, sku: found.get(key)?.code ?? key, quantity })),
      made: availableOf(parts, found),
    });
  }
  return known;
}

type Text = Buffer | string | null;
type StoredDetails = [
  levels: Text,
  elsewhere: number,
  barcodes: Text,
  threshold: number | null,
  supplier: Text,
  cost: string | null,
  code: string,
  parts: Text,
  incoming: number,
  waiting: number,
  takesPreorders: number,
];
