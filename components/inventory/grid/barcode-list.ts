// A SKU's barcodes as one line of text, in which a case's is followed by its units: "4006381333931, 14006381333938 ×12".
import { allBarcodes, type Case, distinctBarcodes, lastingBarcode } from "@/lib/stock/codes/barcode";
import { MAX_BARCODES, MAX_QUANTITY } from "@/lib/stock/limits";

interface Barcodes {
  barcodes: string[];
  cases: Case[];
}

const SEPARATOR = /[,;，；、]/;
/** An x counts after a space or a trade number, but not in a barcode such as BOX12. */
const WITH_UNITS = /^(.*?)(?:\s*×|(?:\s+|(?<=^\d{8,14}))[x*](?=\s*\d))\s*(.*)$/i;
/** Its comma would end the entry, and leave a case of 1. */
const GROUPED_UNITS = /[×x*]\s*\d{1,3},\d{3}\b/i;

export function showBarcodes(sku: Barcodes): string {
  return allBarcodes(sku).map(showEntry).join(", ");
}

/** Undefined for units that are no whole number, a case that is listed twice, or too many entries. */
export function readBarcodes(text: string, sku: Barcodes): Barcodes | undefined {
  // A barcode that came by file or through the API may itself hold a comma, or look like a case.
  const stored = new Map(allBarcodes(sku).map((entry) => [showEntry(entry), entry]));
  const whole = [...stored.keys()].filter((shown) => SEPARATOR.test(shown) && text.includes(shown));
  const others = whole.reduce((rest, shown) => rest.replace(shown, ""), text);
  const typed = [...whole, ...others.split(SEPARATOR).map((each) => each.trim())].filter(Boolean);
  const entries = typed.map((each) => stored.get(each) ?? readEntry(each));
  const barcodes = entries.filter(({ units }) => units === 1).map(({ barcode }) => barcode);
  const cases = entries.filter(({ units }) => units !== 1);
  const isReadable =
    !GROUPED_UNITS.test(others) &&
    entries.every(({ barcode, units }) => barcode && units >= 1 && units <= MAX_QUANTITY) &&
    distinctBarcodes(cases.map(({ barcode }) => barcode)).length === cases.length &&
    Math.max(barcodes.length, cases.length) <= MAX_BARCODES;
  return isReadable ? { barcodes, cases } : undefined;
}

function showEntry({ barcode, units }: Case): string {
  return units > 1 ? `${barcode} ×${units}` : barcode;
}

function readEntry(text: string): Case {
  const [, barcode = text, units = "1"] = WITH_UNITS.exec(text) ?? [];
  return { barcode: lastingBarcode(barcode), units: /^\d+$/.test(units) ? Number(units) : Number.NaN };
}
