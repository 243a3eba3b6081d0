import * as en from "./en";
import type { Locale } from "./locales";
import * as zh from "./zh";

export const CATALOGUE: Record<Locale, typeof en> = { en: { ...en }, zh: { ...zh } };

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof en;
  }
}
