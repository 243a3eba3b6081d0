// A leading apostrophe is the spreadsheets' way to say "this is text". Reading takes one off; writing adds one.
import { isRuined } from "../../stock/codes/codes";

/** Words that a spreadsheet takes for a truth value, or for the start of a date such as `MAR1` or `Sept-2`. */
const CONVERTED_WORDS =
  /^((true|false)$|(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)[\W\d]+$)/i;

/** For a cell that is typed as text already, so that only our own reader needs telling. */
export function markForReader(text: string): string {
  return text.startsWith("'") || isRuined(text) ? `'${text}` : text;
}

/** For CSV, where a spreadsheet may read anything that does not start with a letter as a number, date or formula. */
export function markForSpreadsheet(text: string): string {
  return text === "" || (/^\p{L}/u.test(text) && !CONVERTED_WORDS.test(text)) ? text : `'${text}`;
}
