// Which SKU a scanned, typed or pasted text names. The server and the browser both decide it here.
import { namesOf } from "../records/sku";
import { allBarcodes, barcodeKey, type Case, readBarcode } from "./barcode";
import { codeKeys, readCode } from "./codes";
import { asUsKeys } from "./keyboard-layout";

export interface Findable {
  code: string;
  aliases: string[] | null;
  archived: boolean;
  barcodes: string[] | null;
  cases: Case[] | null;
}

/** A `skuKey` or a `barcodeKey` that a text may stand for, and how many of it. */
interface Guess {
  as: "code" | "barcode";
  key: string;
  units: number;
}

/** `units` is what one scan of the text counts: more than 1 for a case. */
export type FindSku<Item> = (text: string) => (Item & { units: number }) | undefined;

/** Best first: a code or an alias, a barcode, and then a code that is itself a barcode in another form. */
export function guessesAt(text: string): Guess[] {
  return [text, asUsKeys(text.trim()) ?? []].flat().flatMap((spelling) => {
    const barcodes = readBarcode(readCode(spelling)).map(({ key, units = 1 }) => ({ key, units }));
    return [
      ...codeKeys(spelling).map((key): Guess => ({ as: "code", key, units: 1 })),
      ...barcodes.map((each): Guess => ({ as: "barcode", ...each })),
      ...barcodes.flatMap(({ key, units }) => lengthsOf(key).map((own): Guess => ({ as: "code", key: own, units }))),
    ];
  });
}

/** A GTIN-14 as an EAN-13, a UPC and an EAN-8 too, as far as it starts with zeros. */
function lengthsOf(key: string): string[] {
  if (!/^\d{14}$/.test(key)) return [key];
  return [0, 1, 2, 6].flatMap((zeros) => (key.startsWith("0".repeat(zeros)) ? key.slice(zeros) : []));
}

/** An archived SKU is found only where no other is. */
export function skuFinder<Item extends { sku: Findable }>(items: Item[]): FindSku<Item> {
  const index = {
    code: new Map(items.flatMap((item) => namesOf(item.sku).map((name) => [name, { item, units: 1 }]))),
    barcode: new Map(
      items.flatMap((item) =>
        allBarcodes(item.sku).map(({ barcode, units }) => [barcodeKey(barcode), { item, units }]),
      ),
    ),
  };
  return (text) => {
    const found = guessesAt(text).flatMap(({ as, key, units }) => {
      const entry = index[as].get(key);
      return entry ? { ...entry.item, units: units * entry.units } : [];
    });
    return found.find(({ sku }) => !sku.archived) ?? found[0];
  };
}
