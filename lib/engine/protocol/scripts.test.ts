import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PROBLEMS } from "../../api/problems";
import { LUA_FOLDER } from "../../runtime/paths";
import { FORMAT } from "./keys";

const read = (path) => readFileSync(join(LUA_FOLDER, path), "utf8");
const files = readdirSync(LUA_FOLDER, { recursive: true }).filter((path) => path.endsWith(".lua"));
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

it("has the same format as the engine", () => {
  expect(matches(read("includes/keys.lua"), /^local FORMAT = (\d+)$/gm)).toEqual([`${FORMAT}`]);
});

it("gives no refusal that callers do not know", () => {
  const forTheEngine = [
    "applied",
    "replayed",
    "look_up",
    "later",
    "known",
    "possible",
    "not_due",
    "expired",
    "queue_changed",
    "unsettled",
    "invalid",
  ];
  const codes = new Set(files.flatMap((path) => matches(read(path), /\bcode = "(\w+)"/g)));
  expect([...codes].filter((code) => !(code in PROBLEMS) && !forTheEngine.includes(code))).toEqual([]);
  expect(codes).toContain("insufficient_stock");
});

it.each(files)("includes in %s all that it uses", (path) => {
  const sharedBy = (file) =>
    matches(read(file), /^local (?:function )?([\w, ]+?)(?: =|\()/gm).flatMap((names) => names.split(", "));
  const includedBy = (file) =>
    matches(read(file), /^--include (includes\/\w+)$/gm).flatMap((name) => [
      `${name}.lua`,
      ...includedBy(`${name}.lua`),
    ]);
  const own = new Set([path, ...includedBy(path)].flatMap(sharedBy));
  const code = read(path).replace(/--.*|"[^"]*"/g, "");
  const elsewhere = files.filter((file) => file.startsWith("includes")).flatMap(sharedBy);
  const isUsed = (name) =>
    new RegExp(`(?<![\\w.])${name}[.(]`).test(code) && !new RegExp(`local [\\w, ]*\\b${name}\\b`).test(code);
  expect(elsewhere.filter((name) => !own.has(name) && isUsed(name))).toEqual([]);
});
