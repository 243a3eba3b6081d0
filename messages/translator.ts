import { type _Translator, createTranslator } from "use-intl/core";
import { CATALOGUE } from "./catalogue";
import type { Locale } from "./locales";

export type Translator = _Translator<(typeof CATALOGUE)[Locale]>;

/** For what is worded outside a page, as an export is. */
export function translatorFor(locale: Locale): Translator {
  return createTranslator({ locale, messages: CATALOGUE[locale], timeZone: "UTC" });
}
