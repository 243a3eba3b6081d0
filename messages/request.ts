import compile from "@eloqnt/icu-minify/compile";
import { headers } from "next/headers";
import { getRequestConfig } from "next-intl/server";
import { CATALOGUE } from "./catalogue";
import { localeOf } from "./locale-of";

type Tree = { [key: string]: string | Tree };

function compileAll(tree: Tree): object {
  return Object.fromEntries(
    Object.entries(tree).map(([key, value]) => [key, typeof value === "string" ? compile(value) : compileAll(value)]),
  );
}

const compiled: Partial<typeof CATALOGUE> = {};

export default getRequestConfig(async () => {
  const locale = localeOf(await headers());
  // A plural is compiled to an object with no prototype, which React will not send to the browser. Its copy has one.
  compiled[locale] ??= structuredClone(compileAll(CATALOGUE[locale])) as (typeof CATALOGUE)[typeof locale];
  // Only so that server and browser agree. Times are shown by `Time`, in the viewer's own zone.
  return { locale, messages: compiled[locale], timeZone: "UTC" };
});
