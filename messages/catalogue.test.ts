import { readdirSync } from "node:fs";
import { parse } from "@formatjs/icu-messageformat-parser";
import { describe, expect, it } from "vitest";
import { CATALOGUE } from "./catalogue";
import { LOCALES } from "./locales";

function flatten(tree, prefix = "") {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

function placeholders(elements) {
  return elements.flatMap(({ type, value, options = {}, children = [] }) => [
    ...(type === 0 || value === undefined ? [] : [value]),
    ...Object.values(options).flatMap((option) => placeholders(option.value)),
    ...placeholders(children),
  ]);
}

function outline(locale) {
  return Object.fromEntries(
    flatten(CATALOGUE[locale]).map(([key, text]) => [key, [...new Set(placeholders(parse(text)))].sort()]),
  );
}

describe.each(LOCALES)("the %s catalogue", (locale) => {
  it("has every English message, with the same placeholders, and no other", () => {
    expect(outline(locale)).toEqual(outline("en"));
  });

  it("has no blank message", () => {
    expect(flatten(CATALOGUE[locale]).filter(([, text]) => !text.trim())).toEqual([]);
  });

  it("lists every file in its index", () => {
    const files = readdirSync(new URL(locale, import.meta.url)).filter((name) => name.endsWith(".json"));
    expect(Object.keys(CATALOGUE[locale])).toHaveLength(files.length);
  });
});
