import { hash } from "node:crypto";
import { expect, it } from "vitest";
import { BloomSet } from "./bloom-set";

const COUNT = 128_000;

it.each([
  ["numbers", (n) => `${n}`],
  ["numbers after a long start", (n) => `${"shop.example.com/".repeat(6)}${n}`],
  ["numbers before a long end", (n) => `${n}@${"mail.example.com".repeat(6)}`],
  ["random ids", (n) => hash("md5", `${n}`)],
  ["Chinese names", (n) => String.fromCharCode(0x4e00 + (n % 1_000), 0x4e00 + Math.floor(n / 1_000))],
])("knows every one of many %s, and few that it was not given", (_, textOf) => {
  const set = new BloomSet();
  const texts = Array.from({ length: 2 * COUNT }, (_, n) => textOf(n));
  const [given, others] = [0, 1].map((parity) => texts.filter((_, n) => n % 2 === parity));
  for (const text of given) set.add(text);
  expect(set.bytes).toBe(4 * COUNT);
  expect(given.filter((text) => set.lacks(text))).toEqual([]);
  // Four full filters, so one is to be expected of each.
  expect(others.filter((text) => !set.lacks(text)).length).toBeLessThan(8);
  expect(given.filter((text) => !set.lacks(text, 1)).length).toBeLessThan(8);
});
