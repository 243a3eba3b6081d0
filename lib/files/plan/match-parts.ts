// Which SKUs a Parts cell names, among those that the shop has and those that the file makes.
import { asSeen, codeProblem } from "../../stock/codes/codes";
import { type ImportRow, type KeyedPart, keyOfRow, type RowProblem, type UnfitPart } from "../../stock/imports";
import { MAX_PARTS } from "../../stock/limits";
import { readCount } from "../../stock/numbers/counts";
import { skuKey } from "../../stock/records/sku";
import { inBatches } from "../pace";
import { type PartGuess, readingsOf, splitParts, unknownCodeOf, writeParts } from "../read/parts-cell";
import { type Catalogue, LOOK_UP_SIZE } from "./shop-catalogue";

/** A SKU that a cell may name, and why it can be no part. */
interface Nameable {
  key: string;
  sku: string;
  problem?: UnfitPart;
  /** Where the file gives it parts. */
  asBundle?: FileBundle;
  /** That row was not planned yet. */
  isUnsettled: boolean;
}

/** A SKU that the file gives parts. It counts as a bundle until its row is `planned`, and may then be refused. */
export interface FileBundle {
  planned?: ImportRow;
}

export type FindNameable = (code: string) => Nameable | undefined;

/** What the file does to the SKUs of its rows. */
export interface FileSkus {
  /** Of those without parts, by the `skuKey` of each code that the file gives them. */
  rows: Map<string, ImportRow>;
  /** Those that it gives parts: by their keys, and by the `skuKey`s of their codes. */
  bundles: { keys: Map<string, FileBundle>; codes: Map<string, FileBundle> };
}

/** A stored code may itself hold an invisible character. */
function spellingsOf(code: string): string[] {
  return [...new Set([code, asSeen(code)])];
}

/** Every text in these cells that could be a code. */
export function codesIn(cells: string[]): string[] {
  const codes = cells.flatMap((text) => splitParts(text)?.guesses.flatMap(({ code }) => spellingsOf(code)) ?? []);
  return [...new Set(codes)].filter((code) => !codeProblem(`'${code}`));
}

export async function findNameable(cells: string[], file: FileSkus, catalogue: Catalogue): Promise<FindNameable> {
  const found = new Map<string, Nameable>();
  for await (const codes of inBatches(codesIn(cells), LOOK_UP_SIZE)) {
    const keyOf = await catalogue.findKeys(codes);
    const rowOf = (code: string): ImportRow | undefined => file.rows.get(skuKey(code));
    const keyFor = (code: string, row = rowOf(code)): string => (row?.newCode ? keyOfRow(row) : keyOf(code));
    const known = await catalogue.findSkus([...(await catalogue.findTakenKeys(codes.map((code) => keyFor(code))))]);
    for (const code of codes) {
      const key = keyFor(code);
      const stored = known.get(key);
      const asBundle = file.bundles.keys.get(key) ?? file.bundles.codes.get(skuKey(code));
      const row = asBundle?.planned ?? rowOf(stored?.code ?? code);
      const isUnsettled = asBundle !== undefined && !asBundle.planned;
      const isBundle = stored?.parts || isUnsettled || asBundle?.planned?.isBundle;
      const text = stored?.code ?? row?.sku ?? code;
      const named: Nameable = { key, sku: text, asBundle, isUnsettled };
      if (isBundle) named.problem = { kind: "part_is_bundle", text };
      else if (stored?.archived && row?.outcome !== "created") named.problem = { kind: "part_archived", text };
      else if (!stored && row && row.outcome !== "created")
        named.problem = { kind: "part_not_made", text, otherRow: row.row };
      if (stored || row || named.problem) found.set(skuKey(code), named);
    }
  }
  return (code) => spellingsOf(code).flatMap((each) => found.get(skuKey(each)) ?? [])[0];
}

/** The parts that the cell gives the SKU of `ownKey`. */
export function matchParts(text: string, ownKey: string, find: FindNameable): KeyedPart[] | RowProblem {
  const cell = splitParts(text);
  if (!cell) return { kind: "too_many_parts", max: MAX_PARTS };
  const isCode = (code: string): boolean => find(code) !== undefined;
  // A bundle is often named after its parts, as `BEAN+MUG`, and cannot be meant as one.
  const likely = readingsOf(cell, (code) => isCode(code) && !isMeantAsBundle(find(code) as Nameable));
  const [reading, other] = likely.length > 0 ? likely : readingsOf(cell, isCode).slice(0, 1);
  if (!reading) return { kind: "part_unknown", text: unknownCodeOf(cell, isCode) ?? text };
  if (other) return { kind: "parts_ambiguous", text: writeReading(reading), other: writeReading(other) };
  if (reading.length > MAX_PARTS) return { kind: "too_many_parts", max: MAX_PARTS };

  const parts: KeyedPart[] = [];
  for (const guess of reading) {
    const { key, sku, problem } = find(guess.code) as Nameable;
    const quantity = readCount(guess.quantity);
    if (key === ownKey) return { kind: "part_of_itself" };
    if (problem) return problem;
    if (parts.some((part) => part.key === key)) return { kind: "part_twice", text: sku };
    if (typeof quantity !== "number" || quantity < 1) return { kind: "part_quantity", text: guess.quantity, part: sku };
    parts.push({ key, sku, quantity });
  }
  return parts;
}

function isMeantAsBundle({ problem, asBundle }: Nameable): boolean {
  return problem !== undefined && (problem.kind === "part_is_bundle" || asBundle !== undefined);
}

function writeReading(reading: PartGuess[]): string {
  return writeParts(reading.map(({ code, quantity }) => ({ sku: code, quantity: Number(quantity.normalize("NFKC")) })));
}

/** In whatever order they are listed. */
export function areSameParts(some: KeyedPart[] | null | undefined, other: KeyedPart[] | null | undefined): boolean {
  const spell = (parts: typeof some): string =>
    JSON.stringify((parts ?? []).map(({ key, quantity }) => `${quantity} ${key}`).sort());
  return spell(some) === spell(other);
}
