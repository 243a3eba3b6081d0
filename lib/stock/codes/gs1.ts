// The trade item that a GS1 element string or Digital Link names. Lots, dates and serials are only stepped over.

export interface TradeItem {
  /** Of 14 digits. */
  gtin: string;
  /** How many of it the label says there are. */
  units?: number;
}

/** An application identifier, and its value. */
type Element = [ai: string, value: string];

/** How a scanner sends FNC1, which ends a value of no fixed length. */
export const SEPARATOR = "\x1d";
/** Far more than a label holds. */
const MAX_CHARACTERS = 500;

const FIXED_LENGTH = /^(?:00\d{18}|0[1-3]\d{14}|1[1-9]\d{6}|20\d\d|3[1-6]\d{8}|41\d{14})/;
const VARIABLE_LENGTH = /^(?:3[07]\d{1,8}|(?:10|2[1-5]|39|4[023]|7[0-2]|8[0-2]|9\d).+)/;
/** Only these are looked for around a lost separator. With every identifier, any digits could be cut anywhere. */
const COMMON = /^(?:0[0-2]|10|1[13567]\d\d(?:0[1-9]|1[0-2])[0-3]\d|21|24[01]|3[07]|3[1-6]\d[0-5]|400)/;
/** Without separators, a longer count is more likely one that has run into the next value. */
const LIKELY_COUNT = /^0*\d{1,4}$/;

export function hasCheckDigit(digits: string): boolean {
  const sum = [...digits].reverse().reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  return sum % 10 === 0;
}

/** Undefined too for a box or pallet whose count is missing or unclear, since it must not pass for one unit. */
export function readTradeItem(text: string): TradeItem | undefined {
  const elements = text.length > MAX_CHARACTERS ? [] : elementsOf(text);
  const [ai, gtin] = elements.find(([ai]) => ai === "01" || ai === "02") ?? [];
  if (!gtin) return undefined;
  // GS1 lets (30) count only an item of variable measure, whose GTIN starts with 9. One that is weighed is one unit.
  const isCounted = gtin.startsWith("9") && !elements.some(([ai]) => /^3[1256]/.test(ai));
  const countAi = ai === "02" ? "37" : isCounted && "30";
  const [units, ...others] = new Set(elements.filter(([ai]) => ai === countAi).map(([, value]) => Number(value)));
  if (units === undefined) return ai === "01" ? { gtin } : undefined;
  return units > 0 && others.length === 0 ? { gtin, units } : undefined;
}

function elementsOf(text: string): Element[] {
  const separated = /^https?:\/\//i.test(text) ? fromLink(text) : fromBrackets(text);
  if (!separated.includes(SEPARATOR)) return possibleElements(text, true);
  return separated.split(SEPARATOR).flatMap((part) => possibleElements(part, false));
}

function fromBrackets(text: string): string {
  return text.startsWith("(") ? text.replaceAll(" ", "").replace(/\((\d{2,4})\)/g, `${SEPARATOR}$1`) : text;
}

/** Older links say `gtin` for 01, and leave out its leading zeros. */
function fromLink(link: string): string {
  const gtin = /\/(?:01|gtin)\/(\d{8}|\d{12,14})(?:[/?#]|$)/.exec(link)?.[1];
  const attributes = [...link.matchAll(/[?&](\d{2,4})=([^&#]+)/g)].map(([, ai, value]) => `${ai}${value}`);
  return ["", gtin ? `01${gtin.padStart(14, "0")}` : "", ...attributes].join(SEPARATOR);
}

/** The elements of every way to read the whole text, from the left. A keyboard has no key for the separator. */
function possibleElements(text: string, mayLackSeparators: boolean): Element[] {
  // For each place, where an element that starts there can end so that the rest can be read too.
  const ends = new Map<number, number[]>();
  for (let start = text.length - 1; start >= 0; start--) {
    const possible = lengthsOfFirst(text.slice(start), mayLackSeparators).map((length) => start + length);
    const readable = possible.filter((end) => end === text.length || ends.has(end));
    if (readable.length > 0) ends.set(start, readable);
  }
  const reached = new Set([0]);
  return [...ends].reverse().flatMap(([start, itsEnds]) =>
    (reached.has(start) ? itsEnds : []).map((end): Element => {
      reached.add(end);
      return [text.slice(start, start + 2), text.slice(start + 2, end)];
    }),
  );
}

function lengthsOfFirst(text: string, mayLackSeparators: boolean): number[] {
  const fixed = FIXED_LENGTH.exec(text)?.[0];
  if (fixed) return fixed.startsWith("0") && !hasCheckDigit(fixed.slice(2)) ? [] : [fixed.length];
  const longest = VARIABLE_LENGTH.exec(text)?.[0].length ?? 0;
  if (!mayLackSeparators || !COMMON.test(text)) return longest === text.length ? [longest] : [];
  const lengths = Array.from({ length: longest - 2 }, (_, at) => at + 3);
  return lengths.filter((length) => {
    const [value, rest] = [text.slice(2, length), text.slice(length)];
    if (/^3[07]/.test(text) && !LIKELY_COUNT.test(value)) return false;
    // What a box holds has no serial (21), so the 12 of (37)12(10) is not cut in two.
    return rest === "" || (COMMON.test(rest) && !(text.startsWith("37") && rest.startsWith("21")));
  });
}
