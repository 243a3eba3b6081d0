// Importing this gives each test a new shop to send stock files to.

import { buffer } from "node:stream/consumers";
import { and, eq, sql } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { resolveKey } from "../lib/db/queries/sku-names";
import { products, skus } from "../lib/db/schema/catalogue";
import { importAdditions, importPreviews, imports } from "../lib/db/schema/imports";
import type { Caller } from "../lib/engine/types";
import { findKnownSkus } from "../lib/files/plan/shop-catalogue";
import { exportStock } from "../lib/services/exports/export-stock";
import { exportRefusedRows } from "../lib/services/imports/export-refused-rows";
import { importFile } from "../lib/services/imports/import-file";
import { previewImport } from "../lib/services/imports/preview-import";
import { PlaceOrder } from "../lib/stock/commands";
import { DAY_MS } from "../lib/stock/limits";
import { unitsByLocation } from "../lib/stock/records/location";
import { parseFilter } from "../lib/stock/views/inventory";
import { createTestShop, openTestContext, type TestContext } from "./context";
import { createShopBeside } from "./shops";
import { inKeys, speaking } from "./words";

export let context: TestContext;
export let caller: Caller;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());
beforeEach(switchToNewShop);

export async function switchToNewShop() {
  caller = await createTestShop(context);
}

export async function send(file, options = {}, server = context) {
  const result = await importFile(server, caller, {
    bytes: Buffer.from(file),
    name: "count.csv",
    apply: true,
    ...options,
  });
  return result.ok ? result.report : result;
}
export const preview = (file) => send(file, { apply: false });
export const kinds = (list) => list.map(({ row, kind }) => `${row} ${kind}`);
export const warnings = (report) => report.warnings.map(({ kind }) => kind);

/** As the dashboard sends a file: gives the preview's summary. */
export async function choose(file, options = {}) {
  const upload = { bytes: Buffer.from(file), name: "count.csv", isWatched: true, ...options };
  const result = await previewImport(context, caller, upload);
  return result.ok ? result.summary : result;
}
export const applyPreview = ({ previewId }) => send("", { previewId });

/** A server that loses the engine's answer to its second write, after the write has happened. */
export function losingAnswer(call) {
  let calls = 0;
  const engine = Object.create(context.engine);
  engine[call] = async (...input) => {
    const result = await context.engine[call](...input);
    return ++calls === 2 ? { ok: false, code: "unavailable" } : result;
  };
  return { ...context, engine };
}

/** Ages the shop's imports, and lets another shop's preview clear away what has expired. */
export async function passDays(days) {
  const earlier = (column) => sql`${column} - ${days * DAY_MS + 1}`;
  const db = context.dbOf(caller.shop);
  const ofShop = (table) => eq(table.shopId, caller.shop.id);
  await db
    .update(imports)
    .set({ startedAtMs: earlier(imports.startedAtMs) })
    .where(ofShop(imports));
  await db
    .update(importPreviews)
    .set({ createdAtMs: earlier(importPreviews.createdAtMs) })
    .where(ofShop(importPreviews));
  await db
    .update(importAdditions)
    .set({ atMs: earlier(importAdditions.atMs) })
    .where(ofShop(importAdditions));
  // Only a shop in the same database does.
  const other = await createShopBeside(context, caller.shop);
  await importFile(context, other, { bytes: Buffer.from("sku,qty\nA,1"), name: "other.csv" });
}

export async function exported(query = {}, format = "csv", locale = "en") {
  return buffer((await exportStock(context, speaking(caller, locale), { ...parseFilter({}), ...query, format })).bytes);
}

export async function refusedRows({ previewId }) {
  const t = (key) => (key.startsWith("files.") ? speaking(caller) : inKeys(caller)).t(key);
  const { download } = await exportRefusedRows(context, { ...caller, t }, { previewId, format: "csv" });
  return String(await buffer(download.bytes));
}

export const manyRows = (count, quantity) =>
  `sku,qty\n${Array.from({ length: count }, (_, at) => `S${at},${quantity}`).join("\n")}`;

export function shopRows() {
  return context
    .dbOf(caller.shop)
    .select({
      code: skus.code,
      actual: skus.actual,
      variant: skus.name,
      product: products.name,
      productId: products.id,
    })
    .from(skus)
    .innerJoin(products, and(eq(products.shopId, skus.shopId), eq(products.id, skus.productId)))
    .where(and(eq(skus.shopId, caller.shop.id), eq(skus.archived, false)))
    .orderBy(skus.firstSeq);
}
export const stock = async () => Object.fromEntries((await shopRows()).map((row) => [row.code, row.actual]));

export async function addLocation(id, name = id, sells = true) {
  expect((await context.engine.createLocation(caller, { id, name, sells })).ok).toBe(true);
}

/** A SKU's units by location, and the details that it has. */
export async function known(code) {
  const db = context.dbOf(caller.shop);
  const key = await resolveKey(db, caller.shop.id, code);
  const sku = (await findKnownSkus(db, caller.shop.id, [key], true)).get(key);
  return { ...sku, units: Object.fromEntries(unitsByLocation(sku)), bins: Object.fromEntries(sku.bins ?? []) };
}

export async function order(sku, quantity, ship = false) {
  const id = crypto.randomUUID();
  const placed = await context.engine.placeOrder(
    caller,
    PlaceOrder.parse({ id, lines: [{ sku, quantity }], paid: true }),
  );
  expect(placed.ok).toBe(true);
  if (ship) expect((await context.engine.shipOrder(caller, id, { id: "all" })).ok).toBe(true);
}
