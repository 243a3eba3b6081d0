import { and, desc, eq, gt, inArray, isNotNull, sql } from "drizzle-orm";
import { inList, plainRows } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { readBinsOfSlice } from "../../db/queries/bins";
import { skuOf, skuSlices } from "../../db/queries/skus";
import { barcodes, products, skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import type { Levels } from "../../stock/records/location";
import { newProductId } from "../../util/ids";
import { inBatches } from "../pace";

export interface KnownSku {
  name: string;
  productId: string;
  productName: string;
  actual: number;
  available: number;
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

export interface SkuNames extends Pick<KnownSku, "name" | "productName" | "archived"> {
  code: string;
  hasBarcodes: boolean;
}

interface BarcodeOwner {
  code: string;
  units: number;
}

export const LOOK_UP_SIZE = 500;

/** What planning needs to know of a shop. A call names at most `LOOK_UP_SIZE` SKUs or products. */
export interface Catalogue {
  findSkus(keys: string[]): Promise<Map<string, KnownSku>>;
  findProducts(names: string[]): Promise<KnownProduct[]>;
  /** Of the products of these names, archived SKUs last. */
  findSkusOfProducts(names: string[]): Promise<SkuNames[]>;
  /** By `barcodeKey`, with the units that it stands for. An archived SKU gives its barcodes up, so it is left out. */
  findOwners(keys: string[]): Promise<Map<string, BarcodeOwner>>;
  /** The codes that hold an invisible character or an unusual space. */
  findOddCodes(): Promise<string[]>;
  /** For each of these new keys that has one, the code of a SKU that differs from it only in punctuation. */
  findLookalikes(keys: string[]): Promise<Map<string, string>>;
  isEmpty(): Promise<boolean>;
  newProductId(): string;
}

const ODD_CHARACTER = String.raw`(?! )[\p{Cf}\p{Zs}]`;
const PUNCTUATION = [..." -_./:,"];

function withoutPunctuation(key: string): string {
  return PUNCTUATION.reduce((rest, mark) => rest.replaceAll(mark, ""), key);
}

/** MySQL has every answered write, and Lua checks each count again when it is applied. */
export function shopCatalogue(db: Database, shopId: number, withBins: boolean): Catalogue {
  return {
    findSkus: (keys) => findKnownSkus(db, shopId, keys, withBins),
    async findOwners(keys) {
      const owners = new Map<string, BarcodeOwner>();
      for await (const batch of inBatches([...new Set(keys)], LOOK_UP_SIZE)) {
        const found = await db
          .select({ key: barcodes.key, code: skus.code, units: barcodes.units })
          .from(barcodes, { forceIndex: "PRIMARY" })
          .innerJoin(skus, skuOf(barcodes), { forceIndex: "PRIMARY" })
          .where(and(eq(barcodes.shopId, shopId), inList(barcodes.key, batch), eq(skus.archived, false)));
        for (const { key, ...owner } of found) owners.set(key, owner);
      }
      return owners;
    },
    async findSkusOfProducts(names) {
      if (names.length === 0) return [];
      const { code, name, archived } = skus;
      const hasBarcodes = isNotNull(skus.barcodes).mapWith(Boolean);
      return db
        .select({ code, name, archived, hasBarcodes, productName: products.name })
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
        .where(and(eq(products.shopId, shopId), inList(products.name, names)))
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
      const bare = PUNCTUATION.reduce((rest, mark) => sql`REPLACE(${rest}, ${mark}, '')`, sql`${skus.key}`);
      const found = await db
        .select({ key: skus.key, code: skus.code })
        .from(skus, { forceIndex: "PRIMARY" })
        .where(and(eq(skus.shopId, shopId), eq(skus.archived, false), inArray(bare, keys.map(withoutPunctuation))));
      const codes = new Map(found.map(({ key, code }) => [withoutPunctuation(key), code]));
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
  const details = { levels, elsewhere, barcodes: skus.barcodes, lowStockThreshold, supplier, unitCost };
  // The indexes are named because, just after an import, MySQL's statistics are those of an empty shop.
  const query = db
    .select({ key, name, productId, productName: products.name, actual, available, archived, ...details })
    .from(skus, { forceIndex: "PRIMARY" })
    .leftJoin(products, and(eq(products.shopId, skus.shopId), eq(products.id, productId)), { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), inList(key, keys)));
  const rows = await plainRows<[Buffer, string, Buffer, string, number, number, number, ...StoredDetails]>(db, query);
  const bins = withBins ? await readBinsOfSlice(db, shopId, keys) : undefined;
  return new Map(
    rows.map(([key, name, productId, productName, actual, available, archived, ...details]) => {
      const [levels, elsewhere, barcodes, lowStockThreshold, supplier, unitCost] = details;
      const sku: KnownSku = {
        name,
        productId: productId.toString(),
        productName,
        actual,
        available,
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
}

type Text = Buffer | string | null;
type StoredDetails = [
  levels: Text,
  elsewhere: number,
  barcodes: Text,
  threshold: number | null,
  supplier: Text,
  cost: string | null,
];
