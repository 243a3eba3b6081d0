// BLEU has become BLUE, and a new SKU has taken the code BLEU. So neither has the key that goes with its code.
import { buffer } from "node:stream/consumers";
import { beforeEach, expect, it } from "vitest";
import { caller, context, known, order, send, shopRows } from "../../../test/imports";
import { speaking } from "../../../test/words";
import { parseFilter } from "../../stock/views/inventory";
import { readAisleSkus } from "../aisles/read-aisle";
import { readStockChart } from "../history/read-stock-chart";
import { archiveSku, restoreSku } from "../inventory/archive";
import { addProduct, editSku, giveBarcode } from "../inventory/edit-catalogue";
import { readInventory, readLiveStock } from "../inventory/read-inventory";
import { exportOrders } from "../orders/export-orders";
import { listOrders } from "../orders/list-orders";
import { editSkus } from "./edit-skus";

const edit = (input, server = context) => editSku(server, caller, input);

beforeEach(async () => {
  await send("sku,product,qty\nBLEU,Mug,5\nRED,Cup,7");
  await edit({ code: "BLEU", newCode: "BLUE" });
  await edit({ code: "BLUE", aliases: ["AMZ-1"] });
  expect((await addProduct(context, caller, { name: "Cheese", skus: [{ code: "BLEU", actual: 9 }] })).ok).toBe(true);
});

async function live(input) {
  const { stored, redis } = await readLiveStock(context, caller, { codes: [], ...input });
  return stored.skus.map(({ key, code }) => `${code} ${new Map(redis).get(key).actual}`).sort();
}

it("gives screens the SKU that a code, an alias, a scan or a key means", async () => {
  await giveBarcode(context, caller, { code: "amz-1", barcode: "X-1", units: 1 });
  expect(await live({ codes: ["bleu"] })).toEqual(["BLEU 9"]);
  expect(await live({ codes: ["BLUE", "AMZ-1", "X-1"], scanned: true })).toEqual(["BLUE 5"]);
  expect(await live({ codes: ["AMZ-1", "BLEU"], scanned: true })).toEqual(["BLEU 9", "BLUE 5"]);
  expect(await live({ keys: ["bleu"] })).toEqual(["BLUE 5"]);
  const { skus } = await readAisleSkus(context, caller, { location: "main", keys: [], codes: ["BLEU", "AMZ-1"] });
  expect(skus).toMatchObject([
    { code: "BLEU", units: 9 },
    { code: "BLUE", units: 5 },
  ]);
  expect((await readStockChart(context, caller, { code: "BLEU" })).points.at(-1).actual).toBe(9);
});

it("lists and exports each one's own orders", async () => {
  await order("AMZ-1", 2);
  await order("BLEU", 3);
  for (const [sku, code, units] of [
    ["AMZ-1", "BLUE", 2],
    ["BLEU", "BLEU", 3],
  ]) {
    const { items } = await listOrders(context, caller, { sku, status: "paid" });
    expect(items).toMatchObject([{ units, lines: [{ sku: code }] }]);
    await context.engine.shipOrder(caller, items[0].id, { id: "all", tracking: `T-${code}` });
  }
  const file = String(await buffer((await exportOrders(context, speaking(caller), { format: "csv" })).bytes));
  expect(file).toMatch(/,BLUE,Mug,2,.*T-BLUE/);
  expect(file).toMatch(/,BLEU,Cheese,3,.*T-BLEU/);
});

it("archives and restores by an alias, which no new SKU can take meanwhile", async () => {
  for (const _try of [1, 2]) expect((await archiveSku(context, caller, { code: "AMZ-1" })).ok).toBe(true);
  expect(await addProduct(context, caller, { name: "Other", skus: [{ code: "amz-1", actual: 1 }] })).toMatchObject({
    lines: [{ sku: "amz-1", code: "sku_exists", takenBy: "BLUE" }],
  });
  expect([(await known("BLUE")).archived, (await known("BLEU")).archived]).toEqual([true, false]);
  await restoreSku(context, caller, { code: "AMZ-1" });
  expect((await known("BLUE")).archived).toBe(false);
});

it("makes one new product for a move that is sent twice, and hides the one that is left", async () => {
  const productIds = [];
  for (const _try of [1, 2]) {
    await edit({ code: "BLUE", newProduct: "Beaker" });
    productIds.push((await known("BLUE")).productId);
  }
  expect(productIds[0]).toBe(productIds[1]);
  const { stored } = await readInventory(context, caller, parseFilter({}));
  expect(stored.skus.map(({ productName }) => productName)).toEqual(["Beaker", "Cheese", "Cup"]);

  await edit({ code: "RED", newProduct: "Mug" });
  await send("sku,product,variant,qty\nGREEN,Mug,Green,1");
  const mugs = (await shopRows()).filter(({ product }) => product === "Mug");
  expect([mugs.length, new Set(mugs.map(({ productId }) => productId)).size]).toEqual([2, 1]);
});

/** A server on which `after` follows the first rename, and may replace its answer. */
function afterRename(after) {
  const engine = Object.create(context.engine);
  engine.nameSku = async (...input) => {
    delete engine.nameSku;
    const result = await context.engine.nameSku(...input);
    return (await after()) ?? result;
  };
  return { ...context, engine };
}

it("finishes an edit whose rename got no answer", async () => {
  const input = { code: "BLUE", newCode: "NAVY", aliases: [], name: "Deep" };
  const server = afterRename(() => ({ ok: false, code: "unavailable" }));
  expect((await edit(input, server)).code).toBe("unavailable");
  expect((await edit(input, server)).ok).toBe(true);
  expect(await known("BLUE")).toMatchObject({ code: "NAVY", name: "Deep" });
});

it("takes a rename back if its details are refused after all", async () => {
  const server = afterRename(async () => {
    await editSkus(context, caller, { skus: [{ code: "RED", barcodes: ["X-1"] }] });
  });
  expect((await edit({ code: "BLUE", newCode: "NAVY", barcodes: ["X-1"] }, server)).code).toBe("barcode_taken");
  const { stored } = await readLiveStock(context, caller, { codes: ["NAVY", "BLUE"] });
  expect(stored.skus).toMatchObject([{ code: "BLUE", aliases: ["AMZ-1"], barcodes: [] }]);
});
