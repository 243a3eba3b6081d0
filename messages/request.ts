import compile from "@eloqnt/icu-minify/compile";
import { parseAccept } from "hono/utils/accept";
import { cookies, headers } from "next/headers";
import { hasLocale } from "next-intl";
import { getRequestConfig } from "next-intl/server";
import { LANGUAGE_COOKIE } from "@/components/shell/cookies";
import { CATALOGUE } from "./catalogue";
import { LOCALES } from "./locales";

type Tree = { [key: string]: string | Tree };

function compileAll(tree: Tree): object {
  return Object.fromEntries(
    Object.entries(tree).map(([key, value]) => [key, typeof value === "string" ? compile(value) : compileAll(value)]),
  );
}

const compiled: Partial<typeof CATALOGUE> = {};

export default getRequestConfig(async () => {
  const chosen = (await cookies()).get(LANGUAGE_COOKIE)?.value;
  const accepted = parseAccept((await headers()).get("accept-language") ?? "");
  const wanted = [chosen, ...accepted.map(({ type }) => type.toLowerCase().split("-")[0])];
  const locale = wanted.find((language) => hasLocale(LOCALES, language)) ?? "en";
  // A plural is compiled to an object with no prototype, which React will not send to the browser. Its copy has one.
  compiled[locale] ??= structuredClone(compileAll(CATALOGUE[locale])) as (typeof CATALOGUE)[typeof locale];
  // Only so that server and browser agree. Times are shown by `Time`, in the viewer's own zone.
  return { locale, messages: compiled[locale], timeZone: "UTC" };
});
