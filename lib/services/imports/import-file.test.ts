import { readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { and, eq } from "drizzle-orm";
import { describe, expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../../test/context";
import { environmentOf } from "../../../test/databases";
import {
  caller,
  context,
  kinds,
  losingAnswer,
  manyRows,
  order,
  preview,
  send,
  shopRows,
  stock,
  switchToNewShop,
} from "../../../test/imports";
import { parseResult, runStockade } from "../../../test/stockade";
import { speaking } from "../../../test/words";
import { CHUNK_ROWS } from "../../db/queries/imports/previews";
import { importChunks, importPreviews } from "../../db/schema/imports";
import { ledger } from "../../db/schema/ledger";
import { PlaceOrder } from "../../stock/commands";
import { exportRefusedRows } from "./export-refused-rows";
import { listImportRows } from "./list-import-rows";

it.each([
  [
    "shopify-products.csv",
    [
      "APRON-SG-S 12 Linen apron: Sage / S",
      "APRON-SG-L 0 Linen apron: Sage / L",
      "0412 7 Linen apron: Rust / L",
      "SPOON 25 Oak spoon: ",
    ],
    2,
    ["2 no_sku"],
  ],
  ["shopify-inventory.csv", ["JUG-S 14 Milk jug: Small", "JUG-L 9 Milk jug: Large"], 1, []],
  ["woocommerce.csv", ["mitts 14 Mittens: ", "scarf-grey 6 Wool scarf: Wool scarf - Grey"], 2, ["5 negative"]],
  ["magento.csv", ["rope-8 150 rope-8: "], 1, ["4 fraction"]],
  [
    "medusa.csv",
    ["CANDLE-FIG-T 8 Candle: Tall", "CANDLE-FIG-S 3 Candle: Short", "CANDLE-PINE-T 5 Candle: Tall"],
    2,
    [],
  ],
  ["vendure.csv", ["KT-RW 30 Kettle: red|wood", "KT-BS 20 Kettle: blue|steel"], 1, ["4 twice", "5 twice"]],
  ["amazon.txt", ['SL-13 4 "Snug" sleeve for a 13" laptop: ', "5012345678900 0 Cable tidy: "], 2, []],
  ["shopify-locations.csv", ["JUG-S 15 Milk jug: Small", "JUG-L 9 Milk jug: Large"], 1, []],
  ["shopify-states.csv", ["HONEY 5 Honey: ", "WAX 9 Beeswax: "], 2, []],
  ["amazon-fba.txt", ["LAMP 12 Desk lamp: ", "SHADE 7 Lamp shade: "], 2, []],
  ["ebay.csv", ["BELL 3 Bike bell: ", "CAP-R 4 Cap: Colour=Red", "CAP-B 1 Cap: Colour=Blue"], 2, []],
  ["etsy.csv", ["BOWL 2 Bowl: "], 1, ["3 several_codes"]],
  ["square.csv", ["SOAP-L 9 Soap: Lavender", "SOAP-M 2 Soap: Mint"], 1, []],
  ["loyverse.csv", ["20001 15 Scone: ", "20002 0 Bun: "], 2, []],
  ["zoho.csv", ["NAIL 85 Nails: "], 1, []],
  ["woocommerce-ids.csv", ["sock-s 3 Socks: Socks - S", "sock-l 8 Socks: Socks - L"], 1, []],
  ["bigcommerce.csv", ["SHAWL-G 5 Shawl: Colour=Green", "SHAWL-W 1 Shawl: Colour=White", "PIN 8 Pin: "], 2, []],
  ["vend.csv", ["MAT 17 Mat: ", "ROD 5 Rod: "], 2, ["4 negative"]],
  ["chinese-erp.csv", ["碗-01 31 饭碗: ", "筷-02 6 竹筷: "], 2, []],
  ["chinese-till.csv", ["6911111111114 20 乌龙茶: ", "6922222222228 3 白茶: "], 2, ["4 no_sku"]],
  ["chinese-codes.csv", ["P-01 6 茶壶: "], 1, []],
  ["chinese.csv", ["茶杯-青 18 陶瓷茶杯: 青色", "茶杯-白 6 陶瓷茶杯: 白色"], 1, []],
])("takes %s as it is, and again without a change", async (name, expected, productCount, refused) => {
  const file = readFileSync(new URL(`../../../test/stock-files/${name}`, import.meta.url));
  expect(kinds((await send(file)).refused)).toEqual(refused);
  const rows = await shopRows();
  expect(rows.map((row) => `${row.code} ${row.actual} ${row.product}: ${row.variant}`)).toEqual(expected);
  expect(new Set(rows.map((row) => row.productId)).size).toBe(productCount);
  expect(await send(file, { id: "again" })).toMatchObject({ created: 0, changed: 0, unchanged: expected.length });
});

describe("counts", () => {
  it("are only shown by a preview, and once applied the ledger names the file", async () => {
    await send("sku,qty\nA,5\nB,5\nC,5");
    const file = "sku,qty\n a ,0\nB,5\nC,\nD,2\nE,";
    const report = await preview(file);
    expect(report).toMatchObject({ applied: false, created: 1, changed: 1, unchanged: 1 });
    expect(report.changes).toEqual([
      { row: 2, sku: "a", before: 5, after: 0 },
      { row: 5, sku: "D", before: null, after: 2 },
    ]);
    expect(kinds(report.skipped)).toEqual(["4 blank", "6 blank"]);
    expect(await stock()).toEqual({ A: 5, B: 5, C: 5 });

    await send(file, { name: "week 2.csv" });
    expect(await stock()).toEqual({ A: 0, B: 5, C: 5, D: 2 });
    const rows = await context
      .dbOf(caller.shop)
      .select()
      .from(ledger)
      .where(and(eq(ledger.shopId, caller.shop.id), eq(ledger.kind, "set")));
    expect(rows).toMatchObject([{ reason: "count", note: "Import: week 2.csv", actor: "key:test" }]);
  });

  it("are refused below pending, with the numbers", async () => {
    await send("sku,qty\nA,10");
    await order("A", 4);
    expect((await send("sku,qty\nA,3")).refused).toMatchObject([
      { row: 2, message: expect.stringMatching(/^3 is below the 4 pending/) },
    ]);
  });

  it("add up over locations, and one bad location refuses them all", async () => {
    const report = await send("sku,location,qty\nA,x,1\nB,x,1\nA,y,2\nB,y,-1\nC,x,1\nc,X,1\nC,y,1");
    expect(report.changes).toEqual([
      { row: 2, otherRows: [4], sku: "A", before: null, after: 3, note: "Added up from 2 locations." },
    ]);
    expect(kinds(report.refused)).toEqual(["3 other_row_refused", "5 negative", "6 twice", "7 twice", "8 twice"]);
  });

  it("take the new column only while the current one holds", async () => {
    await send("sku,qty\nA,5\nB,5\nC,5\nD,5\nG,5");
    const report = await send("sku,current,new\nA,5,8\nB,6,8\nC,6,\nD,5,\nE,3,\nF,3,4\nG,-5,1\nH,-5,1");
    expect(kinds(report.refused)).toEqual(["3 current_differs", "8 current_differs"]);
    expect(kinds(report.skipped)).toEqual(["4 left_differs"]);
    expect(await stock()).toEqual({ A: 8, B: 5, C: 5, D: 5, E: 3, F: 4, G: 5, H: 1 });
  });
});

describe("new SKUs", () => {
  it("join their siblings' product or the one of that name, and nothing is renamed", async () => {
    await send("sku,product,qty\nA,Mug,1\nB,Tee,1");
    await send("sku,product,qty\nC,MUG,1\nD,Shirt,1\nB,Shirt,2");
    const [a, b, c, d] = await shopRows();
    expect([c.productId, d.productId, b.product]).toEqual([a.productId, b.productId, "Tee"]);
  });

  it("bring an archived code back only with units to sell", async () => {
    await send("sku,product,variant,qty\nA,Mug,Red,1\nB,Mug,Blue,1");
    await context.engine.archiveSkus(caller, ["A", "B"]);
    expect(kinds((await send("sku,qty\nA,0\nB,4")).skipped)).toEqual(["2 archived"]);
    expect(await shopRows()).toMatchObject([{ code: "B", actual: 4, product: "Mug", variant: "Blue" }]);
  });
});

describe("a preview", () => {
  it("is applied by another server, less what has changed since", async () => {
    await send("sku,qty\nSHIPPED,10\nSAME,10\nORDERED,10\nSOLD,10\nGONE,10");
    const file = "sku,qty\nSHIPPED,20\nSAME,10\nORDERED,2\nSOLD,20\nGONE,20\nRACED,20\nNEW,20";
    const { previewId } = await preview(file);
    await Promise.all([order("SHIPPED", 1, true), order("SAME", 1, true), order("ORDERED", 3), order("SOLD", 3)]);
    await context.engine.archiveSkus(caller, ["GONE"]);
    await send("sku,qty\nRACED,1");

    const other = await openTestContext(context.databases);
    const report = await send(file, { previewId }, other).finally(other.close);
    expect(kinds(report.refused)).toEqual(["2 stale", "3 stale", "4 below_pending", "6 gone", "7 created_since"]);
    expect(report).toMatchObject({ applied: true, created: 1, changed: 1, unchanged: 0 });
    expect(await stock()).toEqual({ SHIPPED: 9, SAME: 9, ORDERED: 10, SOLD: 20, RACED: 1, NEW: 20 });
  });

  it("belongs to its shop and its file", async () => {
    const { previewId } = await preview("sku,qty\nA,1");
    expect(await send("sku,qty\nA,2", { previewId })).toMatchObject({ code: "invalid_request" });
    await switchToNewShop();
    expect(await send("sku,qty\nA,1", { previewId })).toMatchObject({ code: "not_found" });
  });

  it("expires, and gives way to newer ones", async () => {
    const chunksKept = () => context.dbOf(caller.shop).$count(importChunks, eq(importChunks.shopId, caller.shop.id));
    const age = (id, change) =>
      context.dbOf(caller.shop).update(importPreviews).set(change).where(eq(importPreviews.id, id));
    const old = await preview("sku,qty\nA,1");
    await age(old.previewId, { createdAtMs: Date.now() - 25 * 3_600_000 });
    expect(await send("", { previewId: old.previewId })).toMatchObject({ code: "not_found" });
    const big = await preview("sku,qty\nA,1");
    await age(big.previewId, { createdAtMs: Date.now() - 2 * 3_600_000, chunks: 1_500 });
    await preview("sku,qty\nA,1");
    expect(await chunksKept()).toBe(1);
  });

  it("is listed a page at a time", async () => {
    const { previewId } = await preview(`${manyRows(CHUNK_ROWS + 100, 1)}\nBAD,x`);
    const page = async (input) =>
      (await listImportRows(context, caller, { previewId, offset: 0, ...input })).rows.map((row) => row.sku);
    expect(await page({ offset: CHUNK_ROWS - 10 })).toEqual(
      Array.from({ length: 50 }, (_, at) => `S${CHUNK_ROWS - 10 + at}`),
    );
    expect(await page({ outcome: "refused" })).toEqual(["BAD"]);
  });

  it.each(["csv", "xlsx"])("gives its refused rows as %s, refused again until they are mended", async (format) => {
    await send("sku,qty\nSTALE,5");
    const file = "sku,location,qty\nOK,,1\n0017,x,-1\n0017,y,2\n1.3E+18,,1\nB,,1.250\nC,,1,250\nSTALE,,9";
    const { previewId } = await preview(file);
    await order("STALE", 1, true);
    await send(file, { previewId });
    const { download } = await exportRefusedRows(context, speaking(caller), { previewId, format });
    const again = await send(await buffer(download.bytes));
    expect(again.refused.map(({ sku, kind }) => `${sku} ${kind}`)).toEqual([
      "0017 negative",
      "0017 other_row_refused",
      "1.3E+18 ruined_code",
      "B ambiguous",
      "C not_a_number",
      "STALE current_differs",
    ]);
  });
});

describe("an interrupted import", () => {
  const count = 2 * CHUNK_ROWS + 10;

  it("finishes when the file is sent again", async () => {
    expect(await send(manyRows(count, 3), {}, losingAnswer("createSkus"))).toMatchObject({ code: "unavailable" });
    expect(await send(manyRows(count, 3))).toMatchObject({ continued: true, created: count, refused: [] });
  });

  it.each(["createSkus", "changeStock"])("adds a delivery once, though an answer to %s is lost", async (call) => {
    await send("sku,qty\nS0,10");
    const delivery = [manyRows(count, 3), { mode: "add" }] as const;
    expect(await send(...delivery, losingAnswer(call))).toMatchObject({ code: "unavailable" });
    expect(await send(...delivery)).toMatchObject({ continued: true, changed: 1, created: count - 1, refused: [] });
    expect(Object.values(await stock())).toEqual([13, ...Array(count - 1).fill(3)]);
  });

  it("applies no count twice, even where shipments have brought actual back to what the preview saw", async () => {
    await send(manyRows(count, 3));
    const { previewId } = await preview(manyRows(count, 5));
    expect(await send("", { previewId }, losingAnswer("changeStock"))).toMatchObject({ code: "unavailable" });
    await Promise.all([order("S0", 2, true), order(`S${CHUNK_ROWS}`, 2, true)]);
    expect(await send("", { previewId })).toMatchObject({ changed: count, refused: [] });
    expect(await stock()).toMatchObject({ S0: 3, [`S${CHUNK_ROWS}`]: 3, [`S${count - 1}`]: 5 });
  });
});

it("loses no order and oversells nothing when it is applied twice at once in a flash sale", async () => {
  await send(manyRows(600, 100));
  const { previewId } = await preview(manyRows(600, 60));
  const buy = (_, at) =>
    context.engine.placeOrder(caller, PlaceOrder.parse({ id: `o${at}`, lines: [{ sku: "S599", quantity: 1 }] }));
  const applying = Promise.all([send("", { previewId }), send("", { previewId })]);
  let sold = 0;
  for (let wave = 0; wave < 12; wave++) {
    sold += (await Promise.all(Array.from({ length: 10 }, (_, at) => buy(_, wave * 10 + at)))).filter(
      (result) => result.ok,
    ).length;
  }
  const [report] = await applying;
  // The count either came in time, or found more than 60 pending and was refused.
  expect(sold).toBe(report.refused.length === 0 ? 60 : 100);
  expect(await stock()).toMatchObject({ S0: 60, S598: 60, S599: sold });
  expect(await context.engine.audit(caller.shop)).toMatchObject({ problems: [] });
});

it("previews and then applies a file from the command line", async () => {
  const env = { ...environmentOf(context.databases), REDIS_URL: context.redisUrl };
  const command = ["import", "test/stock-files/shopify-locations.csv", "--shop", String(caller.shop.id)];
  const shown = await runStockade(env, [...command, "--quantity-column", "Barn"]);
  expect(shown.stdout).toContain("row 2  JUG-S  new → 11");
  expect(await stock()).toEqual({});
  const advice = /To apply it, add: (.*)/.exec(shown.stdout)[1].split(" ");
  expect(parseResult(await runStockade(env, [...command, ...advice, "--json"]))).toMatchObject({ created: 2 });
  expect(await stock()).toEqual({ "JUG-S": 11, "JUG-L": 9 });
});

it("takes each answer about a file from the command line, and applies the file once", async () => {
  const folder = await mkdtemp(join(tmpdir(), "stockade-import-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "note.csv"), "name;qty;price\nOak tray;1,200;4\nOak tray;5;4");
  const env = { ...environmentOf(context.databases), REDIS_URL: context.redisUrl };
  const answers = "--apply --id n1 --mode add --add-repeats --decimal-mark . --make-codes".split(" ");
  const command = ["import", join(folder, "note.csv"), "--shop", String(caller.shop.id), ...answers];
  expect((await runStockade(env, command)).stdout).toContain("Columns not read: price");
  expect((await runStockade(env, command)).stdout).toContain("Applied before: 1 created");
  expect(await stock()).toEqual({ "OAK-TRAY": 1205 });
});
