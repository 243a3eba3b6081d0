"use client";

import { Languages } from "lucide-react";
import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices, MenuSeparator } from "@/components/ui/menu";
import { LANGUAGE_COOKIE, LANGUAGE_NAMES, LOCALES } from "@/messages/locales";
import { rememberChoice, THEME_COOKIE } from "./cookies";

const THEMES = ["system", "light", "dark"] as const;

/** The language and theme lines of a menu. */
export function Preferences(): ReactNode {
  const t = useTranslations("shell");
  const router = useRouter();
  const { dataset } = document.documentElement;
  return (
    <>
      <MenuChoices
        label={t("language")}
        value={useLocale()}
        options={LOCALES.map((value) => ({ value, label: <span lang={value}>{LANGUAGE_NAMES[value]}</span> }))}
        onChange={(locale) => {
          rememberChoice(LANGUAGE_COOKIE, locale);
          router.refresh();
        }}
      />
      <MenuSeparator />
      <MenuChoices
        label={t("theme")}
        value={dataset.theme ?? "system"}
        options={THEMES.map((value) => ({ value, label: t(`themes.${value}`) }))}
        onChange={(theme) => {
          rememberChoice(THEME_COOKIE, theme);
          dataset.theme = theme;
        }}
      />
    </>
  );
}

export function PreferencesMenu(): ReactNode {
  const trigger = (
    <Button variant="ghost" size="sm">
      <Languages />
      {LANGUAGE_NAMES[useLocale()]}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <Preferences />
    </Menu>
  );
}
