import { skuKey } from "./sku";

// Eleven digits are a UPC whose first zero a spreadsheet has dropped.
const TRADE_NUMBER = /^(\d{8}|\d{11,14})$/;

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
