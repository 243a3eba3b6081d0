import { asSeen } from "../codes/codes";
import { MAX_QUANTITY } from "../limits";

export const DECIMAL_MARKS = [".", ","] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** Digits, in groups or not (`1 250`, `1,250,000`, `1,25,000`), then perhaps decimals. */
const NUMBER = {
  ".": /^(\d*|[1-9]\d{0,2}(?:(?:,\d{2,3})*,\d{3}|(?:[ '’]\d{3})+))(?:\.(\d*))?$/,
  ",": /^(\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ '’]\d{3})+))(?:,(\d*))?$/,
};
const NEGATIVE = /^[-−–] ?(.+)$|^\((.+)\)$|^(.+)-$/;

/** Full-width digits and no-break spaces become plain ones, and invisible characters and a text mark go. */
function plain(text: string): string {
  return asSeen(text).normalize("NFKC").replace(/^'/, "").trim();
}

/** What the text means with each decimal mark under which it is a number at all. */
export function decimalReadings(text: string): { mark: DecimalMark; digits: string; decimals: string }[] {
  if (!/\d/.test(text)) return [];
  return DECIMAL_MARKS.flatMap((mark) => {
    const [, digits, decimals = ""] = NUMBER[mark].exec(text) ?? [];
    return digits === undefined ? [] : { mark, digits: digits.replace(/\D/g, ""), decimals };
  });
}

function readings(text: string): { mark: DecimalMark; whole: number; isWhole: boolean }[] {
  return decimalReadings(text).map(({ mark, digits, decimals }) => ({
    mark,
    whole: Number(digits),
    isWhole: !/[1-9]/.test(decimals),
  }));
}

/** The decimal mark that a count such as `40,0` or `1,250,000` proves. A fraction is a mistake, and proves nothing. */
export function provenMark(text: string): DecimalMark | undefined {
  if (!/[.,．，]/.test(text)) return undefined;
  const [only, other] = readings(plain(text));
  return only?.isWhole && !other ? only.mark : undefined;
}

/** The decimal mark of a file or a paste, if its counts prove one and only one. */
export function settledMark(cells: Iterable<string>): DecimalMark | undefined {
  const marks = new Set(Array.from(cells, provenMark));
  marks.delete(undefined);
  return marks.size === 1 ? [...marks][0] : undefined;
}

export type CountProblem =
  | { kind: "not_a_number" | "negative" | "fraction" | "ambiguous" | "signed"; text: string }
  | { kind: "too_big"; max: number };

/** Null where the cell gives no count. `mark` is the file's decimal mark, if its other counts settle it. */
export function readCount(text: string, mark?: DecimalMark): number | null | CountProblem {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  const number = plain(text);
  if (number === "" || number.toLowerCase() === "not stocked") return null;

  const found = readings(number);
  const [first, second] = found;
  if (!first) {
    if (readings(NEGATIVE.exec(number)?.slice(1).join("") ?? "").length > 0) return { kind: "negative", text };
    return { kind: /^\+\d+$/.test(number) ? "signed" : "not_a_number", text };
  }
  const meant = second && second.whole !== first.whole ? found.find((reading) => reading.mark === mark) : first;
  if (!meant) return { kind: "ambiguous", text };
  if (!meant.isWhole) return { kind: "fraction", text };
  return meant.whole > MAX_QUANTITY ? { kind: "too_big", max: MAX_QUANTITY } : meant.whole;
}

/** What was typed in a field. "1,200" is how screens write it, while "1.200" stays ambiguous. */
export function readTyped(text: string): ReturnType<typeof readCount> {
  return readCount(text, plain(text).includes(".") ? undefined : ".");
}

/** 0 for a blank, and undefined for what is no whole number. */
export function typedUnits(text = ""): number | undefined {
  const count = readTyped(text) ?? 0;
  return typeof count === "number" ? count : undefined;
}

/** For sums, and for a form whose fields have been checked. */
export function unitsIn(text = ""): number {
  return typedUnits(text) ?? 0;
}
