import { expect, it } from "vitest";
import { readClipboard } from "./clipboard";

const pairsOf = (text) => readClipboard(text).pairs.map(({ code, text }) => [code, text]);

it.each([
  ["a spreadsheet's cells", "A-1\t4\r\nB 2\t5\r\n"],
  ["empty rows", "\nA-1\t4\n\t\nB 2\t5"],
  ["counts before codes", "4\tA-1\n5\tB 2"],
  ["an empty column between", "A-1\t\t4\nB 2\t\t5"],
  ["commas", "A-1,4\nB 2, 5"],
  ["spaces", "A-1 4\nB 2   5"],
])("reads SKUs and counts from %s", (_, text) => {
  expect(pairsOf(text)).toEqual([
    ["A-1", "4"],
    ["B 2", "5"],
  ]);
});

it("keeps codes as text", () => {
  expect(pairsOf('0017\t4\n"PIPE 3"""\t5')).toEqual([
    ["0017", "4"],
    ['PIPE 3"', "5"],
  ]);
});

it.each([
  ["MUG\tten\nA\t4\nB\t\n\t7\n'a\t4\n1.3E+18\t2", { pairs: [1, 2], noCount: [3], noCode: [4, 6], repeated: [5] }],
  ["4255\t\n4256\t", { noCount: [1, 2] }],
  ["4255\t", { noCount: [1] }],
  ["\t4\n\t5", { noCode: [1, 2] }],
  ["Count\tSKU\n4\tA\n5\t", { pairs: [1, 2], noCode: [3] }],
])("accounts for every row of %j", (text, expected) => {
  const { shape, ...table } = readClipboard(text);
  const rows = Object.entries(table).map(([name, list]) => [name, list.map(({ row }) => row)]);
  expect(Object.fromEntries(rows.filter(([, list]) => list.length > 0))).toEqual(expected);
});

it("keeps every count of a column on its own row", () => {
  const texts = ["", "1,200", "1 300", "n/a", "-3"];
  expect(readClipboard(`${texts.join("\n")}\n`)).toEqual({ shape: "column", texts });
});

it("refuses what it would have to guess at, or cannot save", () => {
  expect(readClipboard("A\t4\t5")).toEqual({ shape: "too_wide" });
  expect(readClipboard("A\t4\na\t5")).toEqual({ shape: "conflict", code: "a" });
  expect(readClipboard("A\t4\n".repeat(200_000))).toEqual({ shape: "too_long" });
});
