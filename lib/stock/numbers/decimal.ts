// Money is a decimal string of four places, and is reckoned in whole ten-thousandths. No floating point touches it.
import { type DecimalMark, decimalReadings } from "./counts";

const PLACES = 4;
const MAX_DIGITS = 10;
export const MAX_COST_MINOR = 10n ** BigInt(MAX_DIGITS + PLACES) - 1n;
/** `$4`, `US$ 4`, `4 €`, `4 EUR`, `4元`. */
const CURRENCY = /^(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3})\s*|\s*(?:\p{Sc}|[A-Z]{3}|元)$/gu;

export function toMinor(amount: string): bigint {
  const [whole = "", fraction = ""] = amount.split(".");
  return BigInt(whole + fraction.padEnd(PLACES, "0"));
}

export function fromMinor(minor: bigint): string {
  if (minor < 0n) return `-${fromMinor(-minor)}`;
  const digits = minor.toString().padStart(PLACES + 1, "0");
  return `${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`;
}

export function toMinorOrNull(amount: string | null | undefined): bigint | null {
  return amount == null ? null : toMinor(amount);
}

export function fromMinorOrNull(minor: bigint | null): string | null {
  return minor === null ? null : fromMinor(minor);
}

/** `minor × part ÷ whole`, with a half rounded away from zero. */
export function shareOf(minor: bigint, part: number, whole: number): bigint {
  const [product, divisor] = [minor * BigInt(whole < 0 ? -part : part), BigInt(Math.abs(whole))];
  return (2n * product + (product < 0n ? -divisor : divisor)) / (2n * divisor);
}

/** To so many places, as a screen rounds it. */
export function roundedTo(places: number, minor: bigint): bigint {
  const step = 10 ** (PLACES - places);
  return shareOf(minor, 1, step) * BigInt(step);
}

export function worthOf(units: number, unitCost: string): string {
  return fromMinor(BigInt(units) * toMinor(unitCost));
}

/** Of the lines that have a cost. */
export function totalCost(lines: { quantity: number; unitCost?: string | null }[]): string {
  return fromMinor(lines.reduce((sum, line) => sum + BigInt(line.quantity) * toMinor(line.unitCost ?? "0"), 0n));
}

/** As a person writes it: 4.5000 is 4.50, and 0.1250 is 0.125. */
export function plainAmount(amount: string): string {
  return amount.replace(/(\.\d{2}\d*?)0+$/, "$1");
}

export type CostProblem = { kind: "negative" | "ambiguous" | "too_precise" | "too_big" | "not_a_number" };

/** A cost as typed or pasted, or null for none. `1,250` is ambiguous unless `mark` says which is the decimal mark. */
export function readCost(text: string, mark?: DecimalMark): string | null | CostProblem {
  const amount = readAmount(text, mark);
  if (amount === null || "kind" in amount) return amount;
  return amount.decimals.length > PLACES ? { kind: "too_precise" } : roundedCost(amount);
}

/** Likewise for a file, whose program may have worked a cost out to many places. */
export function readRoundedCost(text: string, mark?: DecimalMark): string | null | CostProblem {
  const amount = readAmount(text, mark);
  return amount === null || "kind" in amount ? amount : roundedCost(amount);
}

interface Amount {
  whole: string;
  decimals: string;
}

function readAmount(text: string, mark: DecimalMark | undefined): Amount | null | CostProblem {
  const number = text.normalize("NFKC").trim().replace(/^'/, "").replace(CURRENCY, "");
  if (text.trim() === "") return null;
  const found = decimalReadings(number);
  const meant = found.length > 1 && /[.,]/.test(number) ? found.find((each) => each.mark === mark) : found[0];
  if (found.length === 0) return { kind: /^[-−–(].*\d|\d-$/.test(number) ? "negative" : "not_a_number" };
  if (!meant) return { kind: "ambiguous" };
  return { whole: meant.digits, decimals: meant.decimals.replace(/0+$/, "") };
}

/** Half up. */
function roundedCost({ whole, decimals }: Amount): string | CostProblem {
  const minor = toMinor(`${whole}.${decimals.slice(0, PLACES)}`) + (decimals.charAt(PLACES) >= "5" ? 1n : 0n);
  return minor > MAX_COST_MINOR ? { kind: "too_big" } : fromMinor(minor);
}

/** The decimal mark of a file or a paste, if its costs prove one and only one. */
export function costMark(cells: Iterable<string>): DecimalMark | undefined {
  const marks = new Set<DecimalMark>();
  for (const cell of cells) {
    const [only, other] = decimalReadings(cell.normalize("NFKC").trim().replace(CURRENCY, ""));
    if (only && !other) marks.add(only.mark);
  }
  return marks.size === 1 ? [...marks][0] : undefined;
}
