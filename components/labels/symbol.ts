import JsBarcode from "jsbarcode";

const TRADE_FORMATS: Record<number, string> = { 8: "EAN8", 12: "UPC", 13: "EAN13" };
/** Clear modules on each side, without which a scanner does not find the bars. */
const QUIET_ZONE = 11;
/** Narrower bars blur on an office printer, and are a dot and a half of a 203 dpi label printer. */
const MIN_MODULE_MM = 0.19;
const MAX_MODULE_MM = 0.375;

export interface BarcodeSymbol {
  /** An SVG path, one unit high and one unit per module. */
  path: string;
  modules: number;
  widthMm: number;
}

function encode(text: string, format: string): string | undefined {
  const drawn: { encodings?: { data: string }[] } = {};
  // With a `valid` callback, the library draws nothing where it would otherwise throw.
  JsBarcode(drawn, text, { format, flat: true, displayValue: false, valid: () => {} });
  return drawn.encodings?.map(({ data }) => data).join("");
}

/** An EAN or UPC where the check digit is right, and otherwise Code 128, which holds any plain ASCII. */
export function symbolOf(text: string, isBarcode: boolean, roomMm: number): BarcodeSymbol | "unencodable" | "tooLong" {
  if (!/^[ -~]+$/.test(text)) return "unencodable";
  // A scanner may put a 0 before a UPC, which would find a barcode but not a code.
  const format = isBarcode && TRADE_FORMATS[text.length];
  const bars = (format && encode(text, format)) || encode(text, "CODE128");
  if (!bars) return "unencodable";
  const modules = bars.length + 2 * QUIET_ZONE;
  if (modules * MIN_MODULE_MM > roomMm) return "tooLong";
  const runs = [...bars.matchAll(/1+/g)].map(
    ({ 0: run, index }) => `M${index + QUIET_ZONE} 0h${run.length}v1h-${run.length}z`,
  );
  return { path: runs.join(""), modules, widthMm: Math.min(roomMm, modules * MAX_MODULE_MM) };
}
