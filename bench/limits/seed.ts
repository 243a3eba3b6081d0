// A shop at several limits at once: its SKUs lie at every location, and all its ids and names are as long as they may be.
import type { Caller, ShopRef } from "../../lib/engine/types";
import { editSkus } from "../../lib/services/catalogue/edit-skus";
import type { Context } from "../../lib/services/context";
import { createKey } from "../../lib/services/keys/create-key";
import * as limits from "../../lib/stock/limits";
import { MAIN } from "../../lib/stock/records/location";
import { inChunks } from "../../lib/util/in-chunks";
import { addSkus, HOT_SKU, must, PLENTY, stockShop } from "../orders/rig";

/** At least. */
export const UNITS_AT_EACH = 100;

export interface Sizes {
  /** What fills each id and name. */
  letter: string;
  skus: number;
  orders: number;
}

export interface Seeded {
  shop: ShopRef;
  apiKey: string;
  /** All that sell, but for `main`. */
  locations: string[];
  /** SKUs that lie at each of them. */
  spread: string[];
  /** SKUs that are all at `main`. The seeded orders and deliveries have these. */
  plain: string[];
  orderIds: string[];
  smallShops: ShopRef[];
  long(start: string, characters?: number): string;
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function linesOf(codes: string[], quantity = 1): { sku: string; quantity: number }[] {
  return codes.map((sku) => ({ sku, quantity }));
}

export async function seedLimits(context: Context, sizes: Sizes): Promise<Seeded> {
  const { engine } = context;
  const long = (start: string, characters = limits.MAX_ID_CHARACTERS): string =>
    start + sizes.letter.repeat(characters - start.length);
  const name = long("", limits.MAX_NAME_CHARACTERS);
  const plain = times(limits.MAX_LINES, (n) => long(`p${n}-`));
  const shop = await stockShop(context, plain, PLENTY / 2);
  const caller: Caller = { shop, actor: "cli" };
  const locations = times(limits.MAX_LOCATIONS - 2, (n) => long(`l${n}-`, limits.MAX_LOCATION_ID_CHARACTERS));
  for (const id of locations) must(await engine.createLocation(caller, { id, name, sells: true }));

  let count = 0;
  const spread = times(sizes.skus, (n) => long(`s${n}-`));
  for (const some of inChunks(spread)) await addSkus(context, shop, some, 0);
  const bins = Object.fromEntries(locations.map((id) => [id, long("", limits.MAX_BIN_CHARACTERS)]));
  for (const some of inChunks(spread, Math.floor(limits.MAX_LINES / locations.length))) {
    const changes = some.flatMap((sku) =>
      locations.map((location) => ({ sku, location, by: UNITS_AT_EACH + (count++ % 7) })),
    );
    must(await engine.changeStock(caller, { id: some[0] as string, reason: "received", changes }));
    const barcodesOf = (code: string): string[] =>
      times(limits.MAX_BARCODES, (n) => `${n}${code}`.slice(0, limits.MAX_BARCODE_CHARACTERS));
    const skus = some.map((code) => ({
      code,
      name,
      bins,
      barcodes: barcodesOf(code),
      unitCost: "1.2345",
      supplier: name,
    }));
    must(await editSkus(context, caller, { skus }));
  }

  const orderIds = times(sizes.orders, (n) => long(`o${n}-`));
  for (const id of orderIds)
    must(
      await engine.placeOrder(caller, { id, lines: linesOf(plain), holdSeconds: limits.MAX_HOLD_SECONDS, paid: false }),
    );
  for (const id of times(limits.MAX_SALES_OF_SKU, (n) => long(`d${n}-`))) {
    must(await engine.sendDelivery(caller, { id, to: MAIN, supplier: name, lines: linesOf(plain) }));
    const items = spread.slice(0, limits.MAX_SALE_SKUS).map((sku) => ({ sku, quota: 1 }));
    must(
      await engine.createSale(caller, { id, items, startsAt: "2099-01-01T00:00:00Z", endsAt: "2099-01-02T00:00:00Z" }),
    );
  }
  const smallShops: ShopRef[] = [];
  while (smallShops.length < limits.MAX_CHECKOUT_SHOPS) smallShops.push(await stockShop(context, [HOT_SKU], PLENTY));
  const { apiKey } = must(await createKey(context, { shop }, { name: "Benchmark", access: "write" }));
  return { shop, apiKey, locations, spread, plain, orderIds, smallShops, long };
}
