// A scanner presses the keys of a US keyboard. A computer set to French shows what its own keys have there.

const DIGIT_ROW = `à&é"'(-è_ç`;
/** Macs and Belgian keyboards differ in these two. */
const OTHER_DIGITS: Record<string, string> = { "§": "6", "!": "8" };
const ALL_DIGITS = /^[à&é"'(\-è_ç§!]{3,}$/;
/** Letters alone could be a code as it was meant. */
const TELLTALE = /[à&é"'(èç)?,]/;
const FRENCH = `${DIGIT_ROW})°qQaAwWzZ,?mM;:!$90`;
const US = "0123456789-_aAqQzZwWmM;:,./]()";

/** What a US scanner sent, if the text looks like its keys on a French keyboard. */
export function asUsKeys(text: string): string | undefined {
  if (ALL_DIGITS.test(text)) return text.replace(/./g, (key) => OTHER_DIGITS[key] ?? `${DIGIT_ROW.indexOf(key)}`);
  return TELLTALE.test(text) ? text.replace(/./g, (key) => US[FRENCH.indexOf(key)] ?? key) : undefined;
}

/** A scan as its label reads. Only a whole number is sure enough to be shown, or stored, in place of what came. */
export function asPrinted(text: string): string {
  const sent = asUsKeys(text) ?? "";
  return /^(\][A-Za-z]\d)?\d{8}/.test(sent) ? sent : text;
}
