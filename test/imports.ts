// Importing this gives each test a new shop to send stock files to.
import { and, eq } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { products, skus } from "../lib/db/schema/catalogue";
import type { Caller } from "../lib/engine/types";
import { findSkus } from "../lib/files/shop-catalogue";
import { importFile } from "../lib/services/imports/import-file";
import { PlaceOrder } from "../lib/stock/commands";
import { unitsByLocation } from "../lib/stock/location";
import { skuKey } from "../lib/stock/sku";
import { createTestShop, openTestContext, type TestContext } from "./context";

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
export const manyRows = (count, quantity) =>
  `sku,qty\n${Array.from({ length: count }, (_, at) => `S${at},${quantity}`).join("\n")}`;

export function shopRows() {
  return context.db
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
  const sku = (await findSkus(context.db, caller.shop.id, [skuKey(code)], true)).get(skuKey(code));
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
