import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, it } from "vitest";
import { CATALOGUE } from "../../../messages/catalogue";
import { createTestShop, openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { speaking } from "../../../test/words";
import type { Caller } from "../../engine/types";
import { readStockFile } from "../../files/read/read-stock-file";
import { parseFilter } from "../../stock/views/inventory";
import { importFile } from "../imports/import-file";
import { exportLedger } from "./export-ledger";
import { exportStock } from "./export-stock";

const SKUS = 1_100;
let context: TestContext;
let caller: Caller;

beforeAll(async () => {
  context = await openTestContext();
  const fill = async (file) => {
    caller = await createTestShop(context);
    await importFile(context, caller, {
      bytes: Buffer.from(`sku,product,qty\n${file}`),
      name: "=first.csv",
      apply: true,
    });
  };
  await fill("FOREIGN,Item,1");
  await fill(Array.from({ length: SKUS }, (_, at) => `00${at},Item ${at % 7},${at}`).join("\n"));
});
afterAll(() => context.close());

async function stockFile(query, format = "csv", locale = "en") {
  return buffer((await exportStock(context, speaking(caller, locale), { ...parseFilter(query), format })).bytes);
}

it.each([
  ["csv", "en"],
  ["xlsx", "zh"],
])("a %s export with %s headers is imported as it stands, and changes nothing", async (format, locale) => {
  const { report } = await importFile(context, caller, { bytes: await stockFile({}, format, locale), name: "x" });
  expect(report).toMatchObject({ created: 0, changed: 0, unchanged: SKUS, skipped: [], refused: [] });
  const { header } = CATALOGUE[locale].files;
  expect(report.columns).toMatchObject({
    current: [header.current],
    quantity: [header.quantity],
    variant: [header.variant],
  });
});

it("a stock export follows the view's filter and order", async () => {
  const counts = async (query) => (await readStockFile(await stockFile(query))).rows.map((row) => row.currentCount);
  expect(await counts({ sort: "-actual" })).toEqual(Array.from({ length: SKUS }, (_, at) => SKUS - 1 - at));
  expect(await counts({ view: "low", q: "item 3" })).toEqual([3]);
});

it("a ledger export has each matching row once, newest first", async () => {
  const lines = async (filter) => {
    const file = await buffer((await exportLedger(context, speaking(caller), { ...filter, format: "csv" })).bytes);
    return String(file).trim().split("\r\n").slice(1);
  };
  const created = await lines({ kind: "create" });
  expect(created.map((line) => Number(line.split(",")[3]))).toEqual(
    Array.from({ length: SKUS }, (_, at) => SKUS - 1 - at),
  );
  expect(created[0]).toMatch(
    /^[\d-]{10} [\d:]{8},'001099,Created,1099,1099,1099,1099,API key test,Stock count,Import: =first.csv,,Main,1099,1099,$/,
  );
  expect(await lines({ kind: "ship" })).toEqual([]);
});

it("a ledger export says which units were a bundle's, and which waited", async () => {
  const trader = await openTrader(context, { BEAN: 2, BOX: 0, TEA: 0 });
  await trader.bundle("BOX", { BEAN: 2 });
  await trader.takePreorders("TEA", 5);
  await trader.place("o1", { BOX: 1 });
  await trader.place("o2", { TEA: 3 }, { preorder: true });
  await importFile(context, trader.caller, { bytes: Buffer.from("sku,qty\nTEA,3"), name: "x", apply: true });
  await trader.fill();
  const file = await buffer((await exportLedger(context, speaking(trader.caller), { format: "csv" })).bytes);
  const rows = parse(file, { bom: true, columns: true }).slice(0, 5);
  expect(rows.map((row) => [row.SKU, row.Event, row.Order, row["Waiting change"], row.Bundle])).toEqual([
    ["TEA", "Given to a waiting order", "o2", "-3", ""],
    ["TEA", expect.any(String), "", "", ""],
    ["TEA", expect.any(String), "o2", "3", ""],
    ["BEAN", expect.any(String), "o1", "", "BOX"],
    ["TEA", "Parts or pre-orders changed", "", "", ""],
  ]);
});
