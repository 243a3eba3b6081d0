// A bundle's parts in one cell, as `2 x BEAN, 1 x MUG` or `BEAN*2+MUG`. A code may hold any of those marks itself, so
// only the shop's codes can tell how a cell is meant.
import { MAX_ID_CHARACTERS, MAX_PARTS } from "../../stock/limits";
import type { Part } from "../../stock/records/bundle";

/** A code with more separators than this must be in quotation marks. */
const MAX_SEPARATORS_IN_CODE = 5;
/** A code of surrogate pairs, with its quantity. */
const MAX_ITEM_LENGTH = 2 * MAX_ID_CHARACTERS + 32;

const QUOTED = `"(?:[^"]|""){1,${MAX_ITEM_LENGTH}}"|“[^”]{1,${MAX_ITEM_LENGTH}}”`;
const SEPARATOR = String.raw`[,;+|&\r\n，；、＋]|\s(?:and|\/)\s|\s(?<=[*×＊]\d{1,10}\s)`;
const QUOTED_OR_SEPARATOR = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${QUOTED})|(${SEPARATOR})`, "giu");
const IS_QUOTED = new RegExp(`^(?:${QUOTED})$`);

const NUMBER = String.raw`(?<quantity>\p{Nd}+(?:\.\p{Nd}+)?)`;
const UNIT = String.raw`(?:\s?(?:pcs?|units?|[个個件只支包盒袋瓶]))`;
const TIMES = "[*×✕✖＊]";
/** Between two other characters, only a small x means "times": `2XL-TEE` is a code. */
const WITH_QUANTITY = [
  String.raw`^${NUMBER}${UNIT}?(?:\s*${TIMES}|\s*[xX]\s|x)\s*(?<code>.+)$`,
  String.raw`^(?<code>.+?)(?:\s*[:：=]|\s*${TIMES}|\s+[xX]|x)\s*${NUMBER}${UNIT}?$`,
  String.raw`^(?<code>.+?)\s*[(（][x×]?${NUMBER}${UNIT}?[)）]$`,
  String.raw`^${NUMBER}(?:${UNIT}\s*|\s+)(?<code>.+)$`,
  String.raw`^(?<code>.+?)\s+${NUMBER}${UNIT}?$`,
].map((pattern) => new RegExp(pattern, "u"));

interface Guess {
  code: string;
  quantity: string;
}

/** What the cell's pieces from `first` up to `end` may mean. */
export interface PartGuess extends Guess {
  first: number;
  end: number;
}

export interface PartsCell {
  /** The texts between its separators. */
  pieces: string[];
  /** In the order of their `first`. */
  guesses: PartGuess[];
}

/** Undefined for a cell that is too long for the parts of any bundle. */
export function splitParts(text: string): PartsCell | undefined {
  if (text.length > MAX_PARTS * MAX_ITEM_LENGTH) return undefined;
  const cuts = [...text.matchAll(QUOTED_OR_SEPARATOR)].filter(([, separator]) => separator);
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  const spans = starts
    .map((from, at) => ({ from, to: cuts[at]?.index ?? text.length }))
    .filter(({ from, to }) => text.slice(from, to).trim() !== "");
  if (spans.length > MAX_PARTS * (MAX_SEPARATORS_IN_CODE + 1)) return undefined;
  const guesses = spans.flatMap(({ from }, first) =>
    spans.slice(first, first + MAX_SEPARATORS_IN_CODE + 1).flatMap(({ to }, more) => {
      // As in `BATTERY-AA+`, a code may end with what looks like a separator.
      const gap = text.slice(to, spans[first + more + 1]?.from);
      const isOwnPlus = gap.startsWith("+") && (gap.trim() !== "+" || first + more + 1 === spans.length);
      const items = isOwnPlus ? [to, to + 1] : [to];
      return items
        .flatMap((last) => guessItem(text.slice(from, last).trim()))
        .map((guess) => ({ first, end: first + more + 1, ...guess }));
    }),
  );
  return { pieces: spans.map(({ from, to }) => text.slice(from, to).trim()), guesses };
}

/** The likeliest first. */
function guessItem(item: string): Guess[] {
  if (item.length > MAX_ITEM_LENGTH) return [];
  const counted = WITH_QUANTITY.flatMap((pattern) => (pattern.exec(item)?.groups as Guess | undefined) ?? []);
  return [...counted, { code: item, quantity: "1" }].map(({ code, quantity }) => ({
    code: unquoted(code.trim()),
    quantity,
  }));
}

function unquoted(code: string): string {
  return IS_QUOTED.test(code) ? code.slice(1, -1).replaceAll('""', '"') : code;
}

/** Up to two ways to read the whole cell with the codes that `isCode` knows. */
export function readingsOf({ pieces, guesses }: PartsCell, isCode: (code: string) => boolean): PartGuess[][] {
  const upTo: PartGuess[][][] = [[[]], ...pieces.map(() => [])];
  const seen = new Set<string>();
  for (const guess of guesses.filter(({ code }) => isCode(code))) {
    const [before = [], after = []] = [upTo[guess.first], upTo[guess.end]];
    if (seen.has(JSON.stringify(guess))) continue;
    seen.add(JSON.stringify(guess));
    after.push(...before.slice(0, 2 - after.length).map((reading) => [...reading, guess]));
  }
  return pieces.length > 0 ? (upTo.at(-1) ?? []) : [];
}

/** Of a cell that has no reading: the code in the first piece that no known code accounts for. */
export function unknownCodeOf({ pieces, guesses }: PartsCell, isCode: (code: string) => boolean): string | undefined {
  const reached = new Set([0]);
  for (const { first, end, code } of guesses) if (reached.has(first) && isCode(code)) reached.add(end);
  const stuckAt = Math.max(...reached);
  return guesses.find(({ first }) => first === stuckAt)?.code ?? pieces[stuckAt];
}

/** In a form that has one reading. */
export function writeParts(parts: Part[]): string {
  const isPlain = (code: string): boolean => /^[\p{L}\p{N}._/-]+$/u.test(code) && /\p{L}/u.test(code);
  return parts
    .map(({ sku, quantity }) => `${quantity} × ${isPlain(sku) ? sku : `"${sku.replaceAll('"', '""')}"`}`)
    .join("; ");
}
