import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { speaking } from "../../../test/words";
import { skuFinder } from "../../stock/codes/find-sku";
import { matchRows, sumLines, textsOf } from "../../stock/imports/lines";
import { editSkus } from "../catalogue/edit-skus";
import { exportDelivery } from "../deliveries/export-delivery";
import { findNamedSkus } from "../inventory/stored-skus";
import { readLines } from "./read-lines";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

async function openShop(codes: string[]) {
  const trader = await openTrader(context, Object.fromEntries(codes.map((code) => [code, 0])));
  async function open(bytes, of) {
    const table = await readLines(context, trader.caller, { bytes: Buffer.from(bytes), of });
    return [
      table,
      table.ok && skuFinder(await findNamedSkus(context.dbOf(trader.shop), trader.shop.id, textsOf(table))),
    ];
  }
  async function read(bytes) {
    const [table, find] = await open(bytes, "quantities");
    if (!table.ok) return table.problem;
    const { lines, skipped } = sumLines(table, find);
    return [...lines.map(({ found, units, unitCost }) => [found.sku.code, units, unitCost]), ...skipped];
  }
  async function counts(text) {
    const [table, find] = await open(text, "counts");
    return table.problem ?? matchRows(table, find).map(({ found, quantity }) => [found?.sku.code, quantity]);
  }
  return { trader, caller: trader.caller, read, counts };
}

it("reads counts however they were copied, and keeps codes as text", async () => {
  const { counts } = await openShop(["A-1", "B 2", "0017", 'PIPE 3"']);
  for (const text of [
    "A-1\t4\r\nB 2\t0\r\n",
    "\nA-1\t4\n\t\nB 2\t0",
    "4\tA-1\n0\tB 2",
    "A-1\t\t4\nB 2\t\t0",
    "\tA-1\t4\n\tB 2\t0",
    "A-1,4\nB 2, 0",
    "A-1;4\nB 2;0",
    "A-1 4\nB 2   0",
    "A-1，4\nB 2：0",
    "Monday\nOn hand\tSKU\n4\tA-1\n0\tB 2",
  ]) {
    expect(await counts(text), text).toEqual([
      ["A-1", "4"],
      ["B 2", "0"],
    ]);
  }
  expect(await counts('0017\t4\n"PIPE 3"""\t5\nA-1\t')).toEqual([
    ["0017", "4"],
    ['PIPE 3"', "5"],
    ["A-1", ""],
  ]);
  expect(await counts("A-1 1,200\nB 2 5")).toEqual([
    ["A-1", "1,200"],
    ["B 2", "5"],
  ]);
  expect(await counts("\t4\n\t5")).toEqual([
    [undefined, "4"],
    [undefined, "5"],
  ]);
  expect(await counts("A-1\t4\n".repeat(1_002))).toMatchObject({ kind: "too_many_rows" });
});

it("counts a case as its units, and takes no cost for a quantity", async () => {
  const { caller, read } = await openShop(["MUG"]);
  await editSkus(context, caller, { skus: [{ code: "MUG", cases: [{ barcode: "14006381333938", units: 12 }] }] });
  expect(await read("Thing\tMany\n14006381333938\t2\nmug\t1\n14006381333938\t1\t9.60")).toEqual([
    ["MUG", 25, null],
    { row: 4, text: "9.60", why: "case_cost" },
  ]);
  expect(await read("Item\tDescription\tQty\nMUG\tMug\t2")).toEqual([["MUG", 2, null]]);
  expect(await read("Thing\tAbout\tMany\nMUG\tMug\t2")).toMatchObject([{ why: "headings" }, { why: "bad_quantity" }]);
  expect(await read("MUG\t2\t0.123456")).toEqual([["MUG", 2, "0.1235"]]);
  expect(await read("MUG\t\t4.00")).toEqual({ kind: "no_rows" });
});

it("reads the same lines from a list however it is written, and from a purchase order's export", async () => {
  const { trader, caller, read } = await openShop(["MUG 2", "007"]);
  await editSkus(context, caller, { skus: [{ code: "007", barcodes: ["4006381333931"] }] });
  const lines = [
    { sku: "MUG 2", quantity: 1200, unitCost: "1.125" },
    { sku: "007", quantity: 2, unitCost: "4.5" },
  ];
  await trader.send("po", {}, { to: "main", supplier: "=Acme", lines });
  const exported = async (format) => {
    const { download } = await exportDelivery(context, speaking(caller), { id: "po", format });
    return buffer(download.bytes);
  };
  for (const file of [
    "mug 2\t1200\t1.125\n007\t2\t$4.50",
    "MUG 2;1.200;1,125\r\n\r\n4006381333931;1;4,50\r\n007;1;",
    'Spring order\nProduct,Price,Order qty,Item code\nMug,1.125,"1,200",MUG 2\nCup,9,,CUP\nSpy,4.5,2,007',
    "商品编码,采购数量,单价（元）\nMUG 2,1200,1.1250\n007,2,4.5",
    await exported("xlsx"),
    await exported("csv"),
  ]) {
    expect(await read(file)).toEqual([
      ["MUG 2", 1200, "1.1250"],
      ["007", 2, "4.5000"],
    ]);
  }
  expect(await read("MUG 2\nMUG 2 x3\n007 5\n007")).toEqual([
    ["MUG 2", 4, null],
    ["007", 6, null],
  ]);
  expect(await read("007\t1\t3\nCUP\t1\n007\t-1\n007\t1\t1,250\n007\t1\t-2\n007\t1\t4")).toEqual([
    ["007", 1, "3.0000"],
    { row: 2, text: "CUP", why: "unknown_sku" },
    { row: 3, text: "-1", why: "bad_quantity" },
    { row: 4, text: "1,250", why: "ambiguous" },
    { row: 5, text: "-2", why: "negative" },
    { row: 6, text: "4", why: "other_cost" },
  ]);
  expect(await read("MUG 2\t\n007\t5")).toEqual([["007", 5, null]]);
  expect(await read("007，5\n007: 2")).toEqual([["007", 7, null]]);
  expect(await read("007 5\n007 1,000")).toEqual([["007", 5, null], { row: 2, text: "1,000", why: "bad_quantity" }]);
  for (const text of ["007,40,4,50", "007,1,000", "007,1,200,4.50"]) {
    expect(await read(`007,2,3\n${text}`)).toEqual([["007", 2, "3.0000"], { row: 2, text, why: "cut" }]);
  }
  expect(await read("SKU,Quantity\n007,1,200")).toEqual([{ row: 2, text: "007,1,200", why: "cut" }]);
  expect(await read("\n")).toEqual({ kind: "empty" });
});
