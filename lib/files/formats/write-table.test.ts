import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SkuCode } from "../../stock/commands";
import { readStockFile } from "../read/read-stock-file";
import { writeTable } from "./write-table";
import { writeXlsx } from "./write-xlsx";

const columns = ["SKU", "Product", "Quantity"].map((header) => ({ header, width: 10 }));

function tableOf(...batches) {
  return {
    name: "stock",
    columns,
    batches: (async function* () {
      yield* batches;
    })(),
  };
}

describe.each(["csv", "xlsx"])("%s", (format) => {
  it("gives back every code as it was", async () => {
    const awkward = [
      "0017",
      "1320633609858965506",
      "=1+1",
      "红色-XL",
      "'90s",
      "''",
      "' a",
      "1E+5",
      "#N/A",
      "MAR1",
      "_x0041_",
      'a,"b";<c>&',
      '"q"',
      "Total",
    ];
    const random = fc.sample(fc.string({ unit: "grapheme", minLength: 1 }), { seed: 7, numRuns: 500 });
    const codes = [...awkward, ...random.flatMap((text) => SkuCode.safeParse(text).data ?? [])];
    const { bytes } = writeTable(tableOf(codes.map((exact) => [{ exact }, "=Mug", 3])), format);
    const { rows } = await readStockFile(await buffer(bytes));
    expect(rows.map(({ written, sku, product, count, problem }) => [written ?? sku, product, count, problem])).toEqual(
      codes.map((code) => [code, "=Mug", 3, undefined]),
    );
  });

  it("fails, and does not end as if whole, when its source fails", async () => {
    async function* batches() {
      yield [["A", "", 1]];
      throw new Error("MySQL went away");
    }
    await expect(buffer(writeTable({ name: "stock", columns, batches: batches() }, format).bytes)).rejects.toThrow(
      "MySQL went away",
    );
  });
});

it("marks in CSV what a spreadsheet would convert or run, and nothing else", async () => {
  const rows = [
    [{ exact: "0017" }, "@SUM(A1)", -2],
    [{ exact: "SEPT-2" }, "a;=1+1", null],
    [{ exact: "MARBLE-2" }, "7.5", new Date("2030-01-31T09:00:00Z")],
  ];
  expect(String(await buffer(writeTable(tableOf(rows), "csv").bytes))).toBe(
    "\ufeffSKU,Product,Quantity\r\n'0017,'@SUM(A1),-2\r\n'SEPT-2,\"a;=1+1\",\r\nMARBLE-2,7.5,2030-01-31 09:00:00\r\n",
  );
});

it("goes on to another sheet when one is full", async () => {
  const batch = (...codes) => codes.map((code) => [code, "", 1]);
  const file = await buffer(writeXlsx(tableOf(batch("A"), batch("B", "C", "D")), 3));
  const second = await readStockFile(file, { sheet: "stock 2" });
  expect(second.layout.sheets).toEqual(["stock", "stock 2"]);
  expect(second.rows.map((row) => row.sku)).toEqual(["C", "D"]);
});
