export const LOCALES = ["en", "zh"] as const;
export type Locale = (typeof LOCALES)[number];

export const LANGUAGE_COOKIE = "stockade_language";
export const LANGUAGE_NAMES: Record<Locale, string> = { en: "English", zh: "简体中文" };
