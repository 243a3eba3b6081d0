"use client";

import { useLocale } from "next-intl";
import { type ReactNode, useMemo } from "react";
import { useHydrated } from "./use-hydrated";

const STYLES = {
  dateTime: { dateStyle: "medium", timeStyle: "short" },
  precise: { dateStyle: "medium", timeStyle: "medium" },
  date: { dateStyle: "medium" },
  day: { month: "short", day: "numeric" },
  time: { timeStyle: "medium" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

type TimeStyle = keyof typeof STYLES;

/** Formats in the viewer's zone. The server cannot know it, so until the page has hydrated the text is empty. */
export function useTimeFormat(style: TimeStyle = "dateTime"): (at: string | number) => string {
  const locale = useLocale();
  const inBrowser = useHydrated();
  return useMemo(() => {
    if (!inBrowser) return () => "";
    const format = new Intl.DateTimeFormat(locale, STYLES[style]);
    return (at: string | number) => format.format(new Date(at));
  }, [inBrowser, locale, style]);
}

/** `at` is ISO 8601, or milliseconds since 1970. */
export function Time({ at, style }: { at: string | number; style?: TimeStyle }): ReactNode {
  return (
    <time dateTime={new Date(at).toISOString()} className="whitespace-nowrap tabular-nums">
      {useTimeFormat(style)(at)}
    </time>
  );
}
