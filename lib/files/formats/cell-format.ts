// What a workbook's cell shows under its format: 17 as `MUG-0017`, or 10.1 as `10.10`.
import { format as applyFormat, isDateFormat, isValidFormat } from "numfmt";
import { isRuined } from "../../stock/codes/codes";
import { cutCell } from "./sheet";

/** A spreadsheet keeps this many digits of a number, and drops the rest. */
const KEPT_DIGITS = 15;
/** A workbook names its built-in formats by number alone. These are the ranges that show a date or a time. */
const DATE_FORMAT_IDS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
] as const;
const BUILT_IN_PATTERNS: Record<number, string> = {
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  12: "# ?/?",
  13: "# ??/??",
  37: "#,##0;(#,##0)",
  38: "#,##0;(#,##0)",
  39: "#,##0.00;(#,##0.00)",
  40: "#,##0.00;(#,##0.00)",
};

export interface CellFormat {
  isDate: boolean;
  /** Absent where the value shows as it is. */
  pattern?: string;
}

export function cellFormat(id: number, pattern = BUILT_IN_PATTERNS[id]): CellFormat {
  if (pattern === undefined) return { isDate: DATE_FORMAT_IDS.some(([first, last]) => id >= first && id <= last) };
  if (/^(general|@)$/i.test(pattern) || !isValidFormat(pattern)) return { isDate: false };
  return { isDate: isDateFormat(pattern), pattern };
}

/** With all the digits that were kept. One that has lost some is in scientific notation, which marks it as ruined. */
export function plainNumber(value: number): string {
  const number = Number(value.toPrecision(KEPT_DIGITS));
  return Math.abs(number) >= 10 ** KEPT_DIGITS ? number.toExponential(5).toUpperCase() : String(number);
}

export function shownNumber(plain: string, format: CellFormat | undefined): string {
  if (!format?.pattern || isRuined(plain)) return plain;
  const shown = applyFormat(format.pattern, Number(plain), { throws: false }).trim();
  // A format that hides a number, or shortens a barcode to 5.01E+12, has not lost it.
  return shown === "" || isRuined(shown) ? plain : cutCell(shown);
}

export function shownText(text: string, format: CellFormat | undefined): string {
  return text && format?.pattern?.includes("@") ? cutCell(applyFormat(format.pattern, text, { throws: false })) : text;
}
