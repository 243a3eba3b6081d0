import { expect, it } from "vitest";
import { readClipboard } from "./clipboard";

it.each([
  ["a spreadsheet's cells", "A-1\t4\r\nB 2\t5\r\n"],
  ["a heading and empty rows", "商家编码\t库存\n\nA-1\t4\n\t\nB 2\t5"],
  ["counts before codes", "4\tA-1\n5\tB 2"],
  ["an empty column between", "A-1\t\t4\nB 2\t\t5"],
  ["a row not yet counted", "A-1\t4\nC-3\t\nB 2\t5"],
  ["a row given twice alike", "A-1\t4\nB 2\t5\nA-1\t4"],
  ["commas", "A-1,4\nB 2, 5"],
  ["spaces", "A-1 4\nB 2   5"],
])("reads SKUs and counts from %s", (_, text) => {
  expect(readClipboard(text)).toEqual({
    shape: "pairs",
    pairs: [
      ["A-1", "4"],
      ["B 2", "5"],
    ],
  });
});

it("keeps codes as text", () => {
  expect(readClipboard('0017\t4\n"PIPE 3"""\t5').pairs).toEqual([
    ["0017", "4"],
    ['PIPE 3"', "5"],
  ]);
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
