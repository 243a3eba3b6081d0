// Times the catalogue's reads over HTTP, and its bulk edit, on throwaway stores: npx tsx bench/catalogue.ts
import { Command } from "commander";
import { insertShop } from "../lib/db/queries/shops";
import { startServer } from "../lib/runtime/server";
import { readSettings } from "../lib/runtime/settings";
import { editSkus } from "../lib/services/catalogue/edit-skus";
import { readLiveStock } from "../lib/services/inventory/read-inventory";
import { readLines } from "../lib/services/lines/read-lines";
import { findSaleChoices } from "../lib/services/sales/find-choices";
import { textsOf } from "../lib/stock/imports/lines";
import { MAX_LINES } from "../lib/stock/limits";
import { newProductId } from "../lib/util/ids";
import { inChunks } from "../lib/util/in-chunks";
import { figure } from "./orders/report";
import { keyOf, must, withRig } from "./orders/rig";
import { percentile } from "./orders/turns";

const { skus: size, runs } = new Command()
  .option("--skus <n>", "in the shop", Number, 100_000)
  .option("--runs <n>", "of each lookup, after as many to warm up; a search gets a twentieth", Number, 200)
  .parse()
  .opts<{ skus: number; runs: number }>();

const PAGE = 50;
const codeOf = (index: number): string => `SKU-${index}`;
const barcodeOf = (index: number): string => `${4_000_000_000_000 + index}`;
const binOf = (index: number): string => `A-${index % 100}-${index % 7}`;
const pageOf = (run: number): string[] =>
  Array.from({ length: PAGE }, (_, at) => codeOf(at === 0 ? 0 : (run * 7_919 + at * 13) % size));

async function time(name: string, count: number, work: (run: number) => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < 2 * count; run++) {
    const startedMs = performance.now();
    await work(run);
    if (run >= count) times.push(performance.now() - startedMs);
  }
  console.log(`| ${name} | ${figure(percentile(times, 0.5))} | ${figure(percentile(times, 0.95))} |`);
}

await withRig({ seconds: 0, rounds: 0 }, async ({ mysql, redis, cleanup }) => {
  const settings = readSettings({ PORT: "0", LOG_LEVEL: "warn", DATABASE_URL: mysql.url, REDIS_URL: redis.url });
  const { context, url, close } = await startServer(settings, { dashboard: "none", say: () => {} });
  cleanup.add(close);
  const shop = await insertShop(context, "Benchmark", "real");
  const apiKey = await keyOf(context, shop);
  const caller = { shop, actor: "cli" } as const;

  const describe = async (indexes: number[], unitCost: string): Promise<unknown> => {
    const skus = indexes.map((index) => ({
      code: codeOf(index),
      barcodes: [barcodeOf(index)],
      bins: { main: binOf(index) },
      supplier: `Supplier ${index % 20}`,
      unitCost,
    }));
    return must(await editSkus(context, caller, { skus }));
  };
  const all = Array.from({ length: size }, (_, index) => index);
  for (const indexes of inChunks(all)) {
    const product = (index: number) => ({ productId: newProductId(), productName: `Mug ${index}` });
    const skus = indexes.map((index) => ({ code: codeOf(index), name: "Blue", actual: 9, ...product(index) }));
    must(await context.engine.createSkus(caller, { skus }));
    await describe(indexes, "1.0000");
  }
  const window = { startsAt: "2020-01-01T00:00:00Z", endsAt: "2100-01-01T00:00:00Z" };
  must(await context.engine.createSale(caller, { id: "drop", sku: codeOf(0), quota: 5, ...window }));

  const get = async (path: string): Promise<void> => {
    const response = await fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${apiKey}` } });
    const { items } = (await response.json()) as { items?: unknown[] };
    if (!items?.length) throw new Error(`${path} found nothing.`);
  };
  const few = Math.ceil(runs / 20);
  console.log(`| ${size.toLocaleString("en")} SKUs, in ms | p50 | p95 |\n| --- | ---: | ---: |`);
  await time(`${PAGE} SKUs by code, one in a sale`, runs, (run) => get(`/skus?code=${pageOf(run).join("&code=")}`));
  await time("A SKU by barcode", runs, (run) => get(`/skus?barcode=${barcodeOf(run % size)}`));
  const seller = { ...caller, role: "owner", user: { id: "", name: "", email: "" } } as const;
  const lookUp = async (codes: string[]): Promise<void> => {
    const { stored } = must(await readLiveStock(context, seller, { codes, scanned: true }));
    if (stored?.skus.length !== codes.length) throw new Error("A barcode was not found.");
  };
  await time("The dashboard's look-up of a scan", runs, (run) => lookUp([barcodeOf(run % size)]));
  await time("Its reading of 1,000 pasted barcodes", few, async (run) => {
    const rows = all.slice(0, MAX_LINES).map((index) => `${barcodeOf((index + run * MAX_LINES) % size)}\t4`);
    await lookUp(
      textsOf(must(await readLines(context, caller, { bytes: Buffer.from(rows.join("\n")), of: "counts" }))),
    );
  });
  await time("100 products", few, () => get("/products"));
  await time("The API's search for a barcode", few, () => get(`/skus?q=${barcodeOf(size - 1)}`));
  await time("The API's search for an aisle", few, () => get("/skus?q=A-99"));
  for (const q of [barcodeOf(size - 1), binOf(99), "A-99"])
    await time(`The dashboard's search for ${q}`, few, async () => must(await findSaleChoices(context, caller, { q })));
  await time("A new cost for 1,000 SKUs", few, (run) => describe(all.slice(0, MAX_LINES), `${run + 2}.0000`));
});
