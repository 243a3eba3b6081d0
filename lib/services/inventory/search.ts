// One search for the inventory, the SKU pickers, exports and the API: every word, in any order, in the code, an alias,
// a name, a barcode or the start of a bin.

import { and, between, eq, isNotNull, or, type SQL, sql } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import { plainRows } from "../../db/driver/bulk";
import { contains } from "../../db/driver/contains";
import type { Database } from "../../db/driver/database";
import { barcodes, products, skuPlaces, skus } from "../../db/schema/catalogue";
import { skuNames } from "../../db/schema/sku-names";
import { readBarcode } from "../../stock/codes/barcode";
import { binOrder } from "../../stock/codes/bin";
import { skuKey } from "../../stock/records/sku";

/** Each is tried on a sample of the shop. */
const MAX_WORDS_COMPARED = 5;
const SAMPLE_ROWS = 400;

/** Over `skus` joined to `products`. Undefined for an empty search. */
export function matchesSearch(shopId: number, q: string): SQL | undefined {
  return and(...wordsOf(q).map((word) => or(inOwnText(shopId, word), inProductName(word))));
}

/**
 * Two conditions on one table each, to look for candidates without a join. Every match has the search's rarest word in
 * one or the other.
 */
export async function searchHalves(
  db: Database,
  shopId: number,
  q: string,
): Promise<{ ownText?: SQL; productName?: SQL }> {
  const words = wordsOf(q).slice(0, MAX_WORDS_COMPARED);
  const word = words.length > 1 ? await rarestOf(db, shopId, words) : words[0];
  return word === undefined ? {} : { ownText: inOwnText(shopId, word), productName: inProductName(word) };
}

async function rarestOf(db: Database, shopId: number, words: string[]): Promise<string | undefined> {
  const hits = words.map((word, at) => [`word${at}`, sql`${or(inCodeOrName(word), inProductName(word))}`] as const);
  const sample = db
    .select(Object.fromEntries(hits))
    .from(skus, { forceIndex: "PRIMARY" })
    .leftJoin(products, and(eq(products.shopId, skus.shopId), eq(products.id, skus.productId)), {
      forceIndex: "PRIMARY",
    })
    .where(eq(skus.shopId, shopId))
    .limit(SAMPLE_ROWS);
  const rows = await plainRows<number[]>(db, sample);
  const counts = words.map((_, at) => rows.filter((row) => row[at]).length);
  return words[counts.indexOf(Math.min(...counts))];
}

/** Longest first, as those rule out the most. */
function wordsOf(q: string): string[] {
  return [...new Set(q.normalize("NFC").match(/\S+/g))].sort((a, b) => b.length - a.length);
}

function inOwnText(shopId: number, word: string): SQL | undefined {
  return or(inCodeOrName(word), isBarcode(shopId, word), startsBin(shopId, word));
}

function inCodeOrName(word: string): SQL | undefined {
  return or(inCode(word), inAliases(word), contains(folded(skus.name), word));
}

function inCode(word: string): SQL | undefined {
  // The collation folds less than `skuKey`, as of "ß". The key has the first code folded, which may be given up since.
  const first = sql`SUBSTRING_INDEX(${skus.key}, '#K', 1)`;
  const isGivenUp = sql`EXISTS (SELECT 1 FROM ${skuNames} WHERE ${skuNames.shopId} = ${skus.shopId}
    AND ${skuNames.name} = ${first} AND NOT ${skuNames.skuKey} <=> ${skus.key})`;
  const inFirst = and(contains(folded(first), skuKey(word)), sql`NOT ${isGivenUp}`);
  const asTyped = word.toLowerCase() === skuKey(word) ? undefined : contains(folded(skus.code), word);
  const isBeyondAscii = sql`LENGTH(${skus.code}) > CHAR_LENGTH(${skus.code})`;
  return or(contains(folded(skus.code), skuKey(word)), asTyped, and(isBeyondAscii, inFirst));
}

/** In their JSON, less the list's own marks, since parsing it would take longer than the scan. */
function inAliases(word: string): SQL | undefined {
  const listed = sql`REPLACE(SUBSTRING(${skus.aliases}, 3, CHAR_LENGTH(${skus.aliases}) - 4), '","', ' ')`;
  return and(isNotNull(skus.aliases), contains(folded(listed), JSON.stringify(word).slice(1, -1)));
}

/** Whole, or the 12 of "shirt 12" would match half the shop's barcodes. */
function isBarcode(shopId: number, word: string): SQL | undefined {
  const owners = readBarcode(word).map(({ key }) => {
    const owner = and(eq(barcodes.shopId, shopId), eq(barcodes.key, key));
    return sql`${skus.key} = (SELECT ${barcodes.skuKey} FROM ${barcodes} WHERE ${owner})`;
  });
  return or(...owners);
}

/** Only for a word with a digit, or the M of "shirt M" would match all of aisle M. Any word matches a whole bin. */
function startsBin(shopId: number, word: string): SQL {
  const order = binOrder(word);
  const inBin = between(skuPlaces.binOrder, order, /\d/.test(word) ? `${order}\u{10ffff}` : order);
  // By `firstSeq`, which is unique too: MySQL cannot hash so long a column as the key, and would compare every pair.
  return sql`${skus.firstSeq} IN (SELECT binned.first_seq FROM (
    SELECT DISTINCT own.first_seq FROM ${skuPlaces} FORCE INDEX (by_bin)
    STRAIGHT_JOIN ${skus} AS own FORCE INDEX (PRIMARY) ON own.shop_id = ${skuPlaces.shopId} AND own.sku_key = ${skuPlaces.skuKey}
    WHERE ${and(eq(skuPlaces.shopId, shopId), inBin)}
  ) AS binned)`;
}

function inProductName(word: string): SQL {
  return contains(folded(products.name), word);
}

/** Ignores case and accents, whatever the database's own collation. MySQL and MariaDB both have this one. */
function folded(column: AnyMySqlColumn | SQL): SQL {
  return sql`CONVERT(${column} USING utf8mb4) COLLATE utf8mb4_unicode_520_ci`;
}
