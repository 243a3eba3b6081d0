import { parseAccept } from "hono/utils/accept";
import { parse } from "hono/utils/cookie";
import { LANGUAGE_COOKIE, LOCALES, type Locale } from "./locales";

/** The language that the person chose, or else the first of their browser's that there is. */
export function localeOf(headers: Headers): Locale {
  const chosen = parse(headers.get("cookie") ?? "")[LANGUAGE_COOKIE];
  const accepted = parseAccept(headers.get("accept-language") ?? "");
  const wanted = [chosen, ...accepted.map(({ type }) => type.toLowerCase().split("-")[0])];
  return wanted.find((language): language is Locale => LOCALES.includes(language as Locale)) ?? "en";
}
