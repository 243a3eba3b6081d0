import { parseAccept } from "hono/utils/accept";
import { cookies, headers } from "next/headers";
import { hasLocale } from "next-intl";
import { getRequestConfig } from "next-intl/server";
import { LANGUAGE_COOKIE } from "@/components/shell/cookies";
import { CATALOGUE } from "./catalogue";
import { LOCALES } from "./locales";

export default getRequestConfig(async () => {
  const chosen = (await cookies()).get(LANGUAGE_COOKIE)?.value;
  const accepted = parseAccept((await headers()).get("accept-language") ?? "");
  const wanted = [chosen, ...accepted.map(({ type }) => type.toLowerCase().split("-")[0])];
  const locale = wanted.find((language) => hasLocale(LOCALES, language)) ?? "en";
  // Only so that server and browser agree. Times are shown by `Time`, in the viewer's own zone.
  return { locale, messages: CATALOGUE[locale], timeZone: "UTC" };
});
