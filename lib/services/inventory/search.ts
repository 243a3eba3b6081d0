// One search for the inventory, the SKU pickers, exports and the API: every word, in any order, in any of three texts.
import { and, or, type SQL, sql } from "drizzle-orm";
import type { AnyMySqlColumn } from "drizzle-orm/mysql-core";
import { contains } from "../../db/contains";
import { products, skus } from "../../db/schema/catalogue";
import { skuKey } from "../../stock/sku";

/** More would narrow a search little, and each is tried on every SKU that has none of them. */
const LEADING_WORDS = 3;

/** Over `skus` joined to `products`. Undefined for an empty search. */
export function matchesSearch(q: string): SQL | undefined {
  return and(...wordsOf(q).map((word) => or(inOwnText(word), inProductName(word))));
}

/** Two conditions on one table each, to look for candidates without a join. Every match meets at least one. */
export function searchHalves(q: string): { ownText?: SQL; productName?: SQL } {
  const words = wordsOf(q).slice(0, LEADING_WORDS);
  return { ownText: or(...words.map(inOwnText)), productName: and(...words.map(inProductName)) };
}

/** Longest first, as those rule out the most. */
function wordsOf(q: string): string[] {
  return [...new Set(q.normalize("NFC").match(/\S+/g))].sort((a, b) => b.length - a.length);
}

function inOwnText(word: string): SQL | undefined {
  return or(contains(folded(skus.key), skuKey(word)), contains(folded(skus.name), word));
}

function inProductName(word: string): SQL {
  return contains(folded(products.name), word);
}

/** Ignores case and accents, whatever the database's own collation. MySQL and MariaDB both have this one. */
function folded(column: AnyMySqlColumn): SQL {
  return sql`CONVERT(${column} USING utf8mb4) COLLATE utf8mb4_unicode_520_ci`;
}
