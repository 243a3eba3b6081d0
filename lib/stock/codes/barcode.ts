import { skuKey } from "../records/sku";
import { hasCheckDigit, readTradeItem } from "./gs1";

// Eleven digits are a UPC whose first zero a spreadsheet has dropped.
const TRADE_NUMBER = /^(\d{8}|\d{11,14})$/;
/** What a scanner can be set to send first, such as `]C1`, to name the kind of symbol. */
const SYMBOLOGY_ID = /^\][A-Za-z]\d(?=.)/;

/** A box of several units, with a barcode of its own. */
export interface Case {
  barcode: string;
  units: number;
}

export interface BarcodeReading {
  key: string;
  /** How many of that barcode the text itself states. Where the barcode is a case's, these are cases. */
  units?: number;
}

/** What two spellings of one barcode have in common. A UPC, an EAN and a GTIN-14 of the same number share it. */
export function barcodeKey(barcode: string): string {
  const digits = barcode.replace(/[\s-]/g, "");
  return TRADE_NUMBER.test(digits) ? digits.padStart(14, "0") : skuKey(barcode);
}

/** Keeps the first spelling of each. */
export function distinctBarcodes(barcodes: string[]): string[] {
  const keys = barcodes.map(barcodeKey);
  return barcodes.filter((_, index) => keys.indexOf(keys[index] as string) === index);
}

/** All of a SKU's barcodes, each with the units that a scan of it counts. */
export function allBarcodes(sku: { barcodes: string[] | null; cases: Case[] | null }): Case[] {
  return [...(sku.barcodes ?? []).map((barcode) => ({ barcode, units: 1 })), ...(sku.cases ?? [])];
}

/** The `barcodeKey`s under which a scanned text may be stored, best first. */
export function readBarcode(text: string): BarcodeReading[] {
  const content = contentOf(text);
  const { gtin = barcodeKey(content), ...count } = readTradeItem(content) ?? {};
  // A scanner sends a GS1 code without the brackets that are printed, and it may have been stored so.
  const unbracketed = content.startsWith("(") ? content.replace(/\((\d{2,4})\)/g, "$1") : content;
  const whole = new Set([text, content, unbracketed].map(barcodeKey));
  const named = [...new Set([gtin, otherUpcForm(gtin) ?? gtin])].filter((key) => !whole.has(key));
  return [...[...whole].map((key) => ({ key })), ...named.map((key) => ({ key, ...count }))];
}

/** What to store of a scan so that the next unit is found too: of a GS1 form its GTIN, as an EAN or UPC if it is one. */
export function lastingBarcode(text: string): string {
  const content = contentOf(text);
  return readTradeItem(content)?.gtin.replace(/^(0{6}|00?)/, "") ?? content;
}

function contentOf(text: string): string {
  return text.trim().replace(SYMBOLOGY_ID, "");
}

/** The key of a UPC-E's UPC-A, or the reverse. Without its check digit, any code of six digits would pass for one. */
function otherUpcForm(key: string): string | undefined {
  if (!/^00[01]\d{11}$/.test(key)) return undefined;
  const expanded = key.startsWith("000000") ? expandUpcE(key.slice(6)) : undefined;
  if (expanded) return barcodeKey(expanded);
  const upc = key.slice(2);
  const shortened = [
    `${upc.slice(0, 3)}${upc.slice(8, 11)}${upc[3]}`,
    `${upc.slice(0, 4)}${upc.slice(9, 11)}3`,
    `${upc.slice(0, 5)}${upc[10]}4`,
    `${upc.slice(0, 6)}${upc[10]}`,
  ].map((digits) => `${digits}${upc[11]}`);
  const short = shortened.find((each) => expandUpcE(each) === upc);
  return short && barcodeKey(short);
}

/** A UPC-E leaves out a run of zeros, and the digit before its check digit says where. */
function expandUpcE(short: string): string | undefined {
  const upc = short
    .replace(/^([01]\d\d)(\d{3})([0-2])(\d)$/, (_, maker, item, last, check) => `${maker}${last}0000${item}${check}`)
    .replace(/^([01]\d{3})(\d\d)3(\d)$/, (_, maker, item, check) => `${maker}00000${item}${check}`)
    .replace(/^([01]\d{4})(\d)4(\d)$/, (_, maker, item, check) => `${maker}00000${item}${check}`)
    .replace(/^([01]\d{5})([5-9])(\d)$/, (_, maker, item, check) => `${maker}0000${item}${check}`);
  return upc !== short && hasCheckDigit(upc) ? upc : undefined;
}
