// Times the inventory's reads on throwaway stores: npx tsx bench/inventory.ts [--skus 10000,100000] [--locations 5]
// [--bundles 0]
import { parseArgs } from "node:util";
import { insertShop } from "../lib/db/queries/shops";
import type { SkuRow } from "../lib/db/queries/skus";
import { openContext } from "../lib/runtime/context";
import { createLog } from "../lib/runtime/log";
import { editSkus } from "../lib/services/catalogue/edit-skus";
import { cursorAt } from "../lib/services/inventory/cursor";
import {
  ReadInventory,
  readInventory,
  readInventoryTotals,
  readLiveStock,
} from "../lib/services/inventory/read-inventory";
import type { Seller } from "../lib/services/shops/membership";
import { MAX_LINES } from "../lib/stock/limits";
import type { Result } from "../lib/stock/results";
import { INVENTORY_PAGE_SIZE } from "../lib/stock/views/inventory";
import { newProductId } from "../lib/util/ids";
import { inChunks } from "../lib/util/in-chunks";
import { startThrowawayMysql, startThrowawayRedis } from "../test/throwaway-stores";

const { values: options } = parseArgs({
  options: {
    skus: { type: "string", default: "10000,100000" },
    locations: { type: "string", default: "5" },
    bundles: { type: "string", default: "0" },
  },
});
const SIZES = options.skus.split(",").map(Number);
const SITES = Array.from({ length: Number(options.locations) - 1 }, (_, index) => `site-${index + 1}`);
const location = SITES.at(-1) ?? "main";
const RUNS = 5;
const BRANDS = ["Alpine", "Brass", "Canvas", "Denim", "Enamel", "Flannel", "Granite", "Harbour", "Indigo", "Juniper"];
const lastPages = cursorAt(
  { productId: "", actual: 0, available: 0, firstSeq: 0 } as SkuRow,
  "Juniper stoneware mug 98",
);

const QUERIES: Record<string, object> = {
  "First page": {},
  "A page near the end": { cursor: lastPages },
  "Sort by available": { sort: "-available" },
  "Sort by pending": { sort: "-pending" },
  "Low stock": { view: "low" },
  "An empty view": { view: "archived" },
  "Search for one code": { q: "sku-9876-" },
  "Search for a tenth, last by name": { q: "juniper" },
  "Search that finds all": { q: "mug" },
  "Search that finds none": { q: "teapot" },
  "Two words that find one": { q: "mug sku-9876-" },
  "Two words, one in every SKU's name": { q: "blue juniper" },
  "Search for one code, sorted": { q: "sku-9876-", sort: "actual" },
  "Search that finds all, sorted": { q: "mug", sort: "actual" },
  "Search that finds all, in low stock": { q: "mug", view: "low" },
  "Search that finds all, in an empty view": { q: "mug", view: "archived" },
  "Search for a barcode": { q: "4000000009876" },
  "One location": { location, view: "here" },
  "One location, sorted by its units": { location, view: "here", sort: "-actual" },
  "One location, search that finds all, sorted": { location, view: "here", q: "mug", sort: "actual" },
  "One location, search that finds none": { location, view: "here", q: "teapot" },
  "An empty location": { location: "set-aside", view: "here" },
};

const [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
const { context, close } = await openContext({
  databaseUrl: mysql.url,
  redisUrl: redis.url,
  publicUrl: "",
  log: createLog("warn"),
});

/** A product for each SKU, which is the most that a page has to join. Nearly every SKU is at every location. */
async function seedShop(size: number): Promise<Seller> {
  const shop = await insertShop(context, `${size} SKUs`, "real");
  const seller: Seller = { shop, actor: "cli", role: "owner", user: { id: "", name: "", email: "" } };
  for (const id of SITES) await mustSucceed(context.engine.createLocation(seller, { id, name: id, sells: true }));
  for (let start = 0; start < size; start += MAX_LINES) {
    const skus = Array.from({ length: MAX_LINES }, (_, offset) => start + offset).map((index) => ({
      code: `SKU-${index}-XL`,
      name: "Large, blue",
      actual: (index * 7) % 499,
      productId: newProductId(),
      productName: `${BRANDS[index % BRANDS.length]} stoneware mug ${index}`,
    }));
    await mustSucceed(context.engine.createSkus(seller, { skus }));
    const lines = skus
      .filter(({ actual }) => actual >= 10 * SITES.length)
      .map(({ code, actual }) => ({ sku: code, quantity: 1 + (actual % 10) }));
    for (const to of SITES)
      await mustSucceed(context.engine.moveStock(seller, { id: `${to} ${start}`, from: "main", to, lines }));
    const details = skus.map(({ code }, offset) => ({
      code,
      barcodes: [`${4_000_000_000_000 + start + offset}`],
      bins: { main: `A-${start / MAX_LINES}-${offset}` },
    }));
    await mustSucceed(editSkus(context, seller, { skus: details }));
  }
  for (const some of inChunks(
    Array.from({ length: Number(options.bundles) }, (_, index) => index),
    MAX_LINES,
  ))
    await seedBundles(seller, size, some);
  return seller;
}

/** Each of three parts, from all over the shop. */
async function seedBundles(seller: Seller, size: number, indexes: number[]): Promise<void> {
  const product = (index: number) => ({ productId: newProductId(), productName: `Gift box ${index}` });
  const skus = indexes.map((index) => ({ code: `BOX-${index}`, name: "", actual: 0, ...product(index) }));
  await mustSucceed(context.engine.createSkus(seller, { skus }));
  await Promise.all(
    indexes.map((index) => {
      const parts = [1, 2, 3].map((quantity) => ({
        sku: `SKU-${(index * 37 + quantity * 1_009) % size}-XL`,
        quantity,
      }));
      return mustSucceed(context.engine.defineSku(seller, { code: `BOX-${index}`, parts }));
    }),
  );
}

async function mustSucceed(work: Promise<Result>): Promise<void> {
  const result = await work;
  if (!result.ok) throw new Error(`Refused: ${result.code}`);
}

async function medianMs(read: () => Promise<Result>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const startedMs = performance.now();
    await mustSucceed(read());
    times.push(performance.now() - startedMs);
  }
  return times.sort((a, b) => a - b)[RUNS >> 1] as number;
}

const codes = Array.from({ length: INVENTORY_PAGE_SIZE }, (_, index) => `SKU-${index * 100}-XL`);
const reads = new Map<string, (seller: Seller) => Promise<Result>>();
for (const [name, query] of Object.entries(QUERIES)) {
  reads.set(name, (seller) => readInventory(context, seller, ReadInventory.parse(query)));
}
reads.set("Totals", (seller) => readInventoryTotals(context, seller, {}));
reads.set("Totals of one location", (seller) => readInventoryTotals(context, seller, { location }));
reads.set("Live numbers of a page", (seller) => readLiveStock(context, seller, { codes }));

const sellers = await Promise.all(SIZES.map(seedShop));
console.log(`| Median of ${RUNS}, in ms | ${SIZES.map((size) => `${size.toLocaleString("en")} SKUs`).join(" | ")} |`);
console.log(`| --- |${" ---: |".repeat(SIZES.length)}`);
for (const [name, read] of reads) {
  const figures: string[] = [];
  for (const seller of sellers) figures.push((await medianMs(() => read(seller))).toFixed(0));
  console.log(`| ${name} | ${figures.join(" | ")} |`);
}

await close();
await Promise.all([mysql.close(), redis.close()]);
