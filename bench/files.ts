// Imports and exports on a real server, while orders arrive in the same shop. Linux only, as memory comes from /proc.

import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { z } from "zod";
import { writeTable } from "../lib/files/formats/write-table";
import { inBatches } from "../lib/files/pace";
import { readStockFile } from "../lib/files/read/read-stock-file";
import type { Context } from "../lib/services/context";
import { createShopWithKey } from "../lib/services/shops/create-shop-with-key";
import type { FileFormat } from "../lib/stock/imports";
import { FILE_FORMATS, MAX_FILE_ROWS, MEGABYTE } from "../lib/stock/limits";
import { startStockade } from "../test/stockade";
import { figure } from "./orders/report";
import { HOT_SKU, install, must, PLENTY, type Rig, residentMb, withRig } from "./orders/rig";
import { ownerCookie } from "./pages-timing";

const ORDERS_PER_SECOND = 100;
const UPLOADS_AT_ONCE = 8;
const UPLOAD_BYTES = 48 * MEGABYTE;
const VARIANTS = ["S", "M", "L", "XL"];

const { values } = parseArgs({
  options: {
    skus: { type: "string", multiple: true, default: ["10000", "100000"] },
    format: { type: "string", multiple: true, default: [...FILE_FORMATS] },
    uploads: { type: "boolean", default: false },
  },
});
const options = z
  .object({ skus: z.coerce.number().int().positive().array(), format: z.enum(FILE_FORMATS).array() })
  .parse(values);

function printRow(cells: string[]): void {
  process.stdout.write(`| ${cells.join(" | ")} |\n`);
}

function stockFile(skus: number, format: FileFormat, extraUnits: number): Promise<Buffer> {
  const columns = ["SKU", "Product", "Variant", "Quantity"].map((header) => ({ header, width: 20 }));
  const rows = Array.from({ length: skus }, (_, at) => {
    const product = Math.floor(at / VARIANTS.length);
    const variant = VARIANTS[at % VARIANTS.length] ?? "";
    return [`SHIRT-${product}-${variant}`, `Linen shirt, pattern ${product}`, variant, (at % 90) + extraUnits];
  });
  return buffer(writeTable({ name: "stock", columns, batches: inBatches(rows) }, format).bytes);
}

interface Bench {
  context: Context;
  shopId: string;
  call(path: string, body?: string | Buffer, key?: string): Promise<Buffer>;
  timed<Value>(step: string, work: () => Promise<Value>): Promise<Value>;
}

function check(what: string, found: number, expected: number): void {
  if (found !== expected) throw new Error(`${what}: ${found}, not ${expected}.`);
}

async function startBench(rig: Rig, skus: number, format: FileFormat): Promise<Bench> {
  const context = await install(rig);
  const cookie = await ownerCookie(context);
  const { shopId, apiKey } = must(await createShopWithKey(context, { name: "Benchmark" }));
  const server = await startStockade({ DATABASE_URL: context.databaseUrl, REDIS_URL: rig.redis.url });
  rig.cleanup.add(async () => void (await server.stop()));

  async function call(path: string, body?: string | Buffer, key = apiKey): Promise<Buffer> {
    const headers = { authorization: `Bearer ${key}`, cookie, "x-stockade-upload": "1" };
    const response = await fetch(server.url + path, { method: body ? "POST" : "GET", headers, body: body as BodyInit });
    const bytes = Buffer.from(await response.arrayBuffer());
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${bytes}`);
    return bytes;
  }
  let idleMb: number | undefined;

  /** Orders are sent on a schedule, not in turn, so that a stall counts against every order that it holds up. */
  async function timed<Value>(step: string, work: () => Promise<Value>): Promise<Value> {
    const orders: Promise<number>[] = [];
    let peakMb = 0;
    const sender = setInterval(() => {
      const sentAt = performance.now();
      const order = JSON.stringify({ id: crypto.randomUUID(), lines: [{ sku: HOT_SKU, quantity: 1 }] });
      orders.push(call("/api/v1/orders", order).then(() => performance.now() - sentAt));
      if (orders.length % 10 === 1) peakMb = Math.max(peakMb, residentMb(server.pid));
    }, 1000 / ORDERS_PER_SECOND);
    const startedAt = performance.now();
    const value = await work().finally(() => clearInterval(sender));
    const seconds = (performance.now() - startedAt) / 1000;
    const latencies = (await Promise.all(orders)).sort((left, right) => left - right);
    const p99Ms = latencies[Math.floor(latencies.length * 0.99)] ?? 0;
    idleMb ??= peakMb;
    printRow([step, format, ...[skus, seconds, Math.max(0, peakMb - idleMb), peakMb, p99Ms].map(figure)]);
    return value;
  }

  await call("/api/v1/products", JSON.stringify({ name: "Hot", skus: [{ code: HOT_SKU, actual: PLENTY }] }));
  return { context, shopId, call, timed };
}

async function measureFiles(rig: Rig, skus: number, format: FileFormat): Promise<void> {
  const [catalogue, stockTake] = [await stockFile(skus, format, 0), await stockFile(skus, format, 1)];
  const { shopId, call, timed } = await startBench(rig, skus, format);
  const download = (name: string): Promise<Buffer> => call(`/shops/${shopId}/data/${name}-export?format=${format}`);
  // Next.js loads a route on its first use.
  await Promise.all([download("stock"), download("ledger")]);
  await timed("orders alone", () => setTimeout(3_000));
  const created = await timed("import, all new", () => call("/api/v1/imports?apply=true", catalogue));
  check("SKUs created", JSON.parse(String(created)).created, skus);
  const exported = await timed("export stock", () => download("stock"));
  check("Rows exported", (await readStockFile(exported)).rows.length, skus + 1);
  await timed("export ledger", () => download("ledger"));
  const changed = await timed("import, all changed", () => call("/api/v1/imports?apply=true", stockTake));
  check("SKUs changed", JSON.parse(String(changed)).changed, skus);
}

/** Previews of the largest files, each for another shop, half through the API and half through the dashboard. */
async function measureUploads(rig: Rig): Promise<void> {
  const nameLength = Math.floor(UPLOAD_BYTES / MAX_FILE_ROWS) - "S000000,,1\n".length;
  const rows = Array.from({ length: MAX_FILE_ROWS }, (_, at) => {
    const number = String(at).padStart(6, "0");
    return `S${number},${number.padEnd(nameLength, "x")},1\n`;
  });
  const file = Buffer.from(`SKU,Product,Quantity\n${rows.splice(0).join("")}`);
  const { context, call, timed } = await startBench(rig, MAX_FILE_ROWS, "csv");
  async function upload(_: unknown, at: number): Promise<void> {
    const { shopId, apiKey } = must(await createShopWithKey(context, { name: `Uploader ${at}` }));
    const path = at % 2 === 0 ? "/api/v1/imports" : `/shops/${shopId}/data/import-file`;
    const answer = JSON.parse(String(await call(path, file, apiKey)));
    check("SKUs previewed", (answer.summary?.tally ?? answer).created, MAX_FILE_ROWS);
  }
  await timed("orders alone", () => setTimeout(3_000));
  await timed(`${UPLOADS_AT_ONCE} uploads at once`, () => Promise.all(Array.from({ length: UPLOADS_AT_ONCE }, upload)));
}

const head = ["step", "format", "SKUs", "seconds", "more MB", "peak MB", "orders' p99 ms"];
printRow(head);
printRow(head.map(() => "---"));
const UNTIMED = { seconds: 0, rounds: 0 };
if (values.uploads) await withRig(UNTIMED, measureUploads);
for (const skus of values.uploads ? [] : options.skus) {
  for (const format of options.format) await withRig(UNTIMED, (rig) => measureFiles(rig, skus, format));
}
