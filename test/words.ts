import { translatorFor } from "../messages/translator";

/** The caller of a download, in a language. */
export const speaking = (caller, locale = "en") => ({ ...caller, t: translatorFor(locale) });

/** The same, with each message's own name for its words: `orders.status.paid` is "paid". */
export const inKeys = (caller) => ({ ...caller, t: (key) => key.split(".").at(-1) });
