// What the text in a count cell means.
import { type DecimalMark, readCount, readTyped } from "@/lib/stock/numbers/counts";

export interface EntryText {
  text: string;
  /** `mark` is the decimal mark that the paste's other counts prove. */
  pasted?: { mark?: DecimalMark };
}

const ERRORS = ["negative", "signed", "fraction", "ambiguous", "too_big"] as const;
export type EntryError = (typeof ERRORS)[number] | "blank" | "not_a_number";
export type TypedCount = { count: number } | { by: number } | { error: EntryError };

/** A typed sign makes an adjustment. What is pasted is read as the importer reads it, and so is always a count. */
export function readEntry({ text, pasted }: EntryText): TypedCount {
  if (pasted) return entryOf(readCount(text, pasted.mark));
  const plain = text.normalize("NFKC").trim();
  const sign = /^[+\-−–](?=[\s\d])/.exec(plain)?.[0] ?? "";
  const entry = entryOf(readTyped(plain.slice(sign.length)));
  return sign && "count" in entry ? { by: sign === "+" ? entry.count : -entry.count } : entry;
}

function entryOf(count: ReturnType<typeof readCount>): TypedCount {
  if (typeof count === "number") return { count };
  return { error: count === null ? "blank" : (ERRORS.find((kind) => kind === count.kind) ?? "not_a_number") };
}

/** What actual would become, from what it is now. */
export function resultOf(entry: TypedCount, actual: number): number | undefined {
  if ("error" in entry) return undefined;
  return "count" in entry ? entry.count : actual + entry.by;
}
