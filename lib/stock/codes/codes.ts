// How a cell of a file or a paste becomes a SKU code.
import { MAX_ID_CHARACTERS } from "../limits";
import { skuKey } from "../records/sku";

// Control characters separate the parts of Redis fields, and half a surrogate pair has no UTF-8 form.
export const UNPRINTABLE = /[\p{Cc}\p{Cs}]/u;
const RUINED = /^(\d([.,]\d+)?E\+\d+|#(N\/A|(DATE|REF|VALUE|NUM|NULL|DIV\/0)!|NAME\?))$/i;
/** Joiners and tags shape emoji and some scripts, so they stay there. */
const INVISIBLE =
  /(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}\p{M}\p{sc=Arabic}])\p{Join_Control}|(?!\p{Emoji_Component}|\p{Join_Control})\p{Cf}/gu;

/** A leading apostrophe is the spreadsheets' way to say "this is text". */
export function withoutTextMark(cell: string): string {
  return cell.startsWith("'") ? cell.slice(1).trim() : cell;
}

/** A long number in scientific notation, or an error value: either way the code is lost. */
export function isRuined(cell: string): boolean {
  return RUINED.test(cell);
}

/** The text as it looks: without invisible characters, and with plain spaces for no-break and wide ones. */
export function asSeen(text: string): string {
  return /[^ -~]/.test(text)
    ? text
        .replace(INVISIBLE, "")
        .replace(/\p{Zs}/gu, " ")
        .trim()
    : text.trim();
}

/** The code that the cell shows, and so the one that a new SKU gets. */
export function readCode(cell: string): string {
  return withoutTextMark(asSeen(cell));
}

/** The keys to look a cell's SKU up by, best first: a stored code may itself hold an invisible character. */
export function codeKeys(cell: string): string[] {
  return [...new Set([skuKey(withoutTextMark(cell.trim())), skuKey(readCode(cell))])];
}

export type CodeProblem =
  { kind: "no_sku" | "unprintable_code" } | { kind: "ruined_code"; text: string } | { kind: "long_code"; max: number };

/** Why the cell can be no SKU's code. */
export function codeProblem(cell: string): CodeProblem | undefined {
  const code = readCode(cell);
  if (code === "") return { kind: "no_sku" };
  if (isRuined(asSeen(cell))) return { kind: "ruined_code", text: cell };
  if (UNPRINTABLE.test(code)) return { kind: "unprintable_code" };
  if (code.length > MAX_ID_CHARACTERS && [...code].length > MAX_ID_CHARACTERS)
    return { kind: "long_code", max: MAX_ID_CHARACTERS };
  return undefined;
}
