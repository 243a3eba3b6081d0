import { setTimeout as sleep } from "node:timers/promises";
import { and, eq } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import { insertShop } from "../../db/queries/shops";
import { resolveKeys } from "../../db/queries/sku-names";
import { skus as skuRows } from "../../db/schema/catalogue";
import { RETRY_PAUSE_MS } from "../../engine/shard";
import type { Caller, ShopRef } from "../../engine/types";
import { MAX_LINES } from "../../stock/limits";
import type { RefusalCode, Result } from "../../stock/results";
import { skusOnSale } from "../../stock/simulation";
import { newProductId } from "../../util/ids";
import type { OpenStrategy, SimulatorStores, Strategy } from "../types";

const DAY_SECONDS = 24 * 60 * 60;
const SALE_ID = "rehearsal";
const MAX_SENDS = 4;
const TURNED_AWAY: RefusalCode[] = ["insufficient_stock", "sale_sold_out", "buyer_limit"];

/** The product's own path, in throwaway shops on the simulation shard. */
export const engine: OpenStrategy = async (stores, { skus, sale }) => {
  const shops = new Map<number, ShopRef>();
  for (const number of new Set(skus.map(({ shop }) => shop))) {
    const shop = await insertShop(stores, "Simulation", "simulation");
    shops.set(number, shop);
    const product = { name: "", productId: newProductId(), productName: "Simulation" };
    const own = skus
      .filter((sku) => sku.shop === number)
      .map(({ sku, stock }) => ({ ...product, code: sku, actual: stock }));
    for (let first = 0; first < own.length; first += MAX_LINES) {
      succeeded(await stores.engine.createSkus(simulatorIn(shop), { skus: own.slice(first, first + MAX_LINES) }));
    }
  }
  const shopOf = (number: number): ShopRef => shops.get(number) as ShopRef;

  const [first] = skus;
  if (sale && first) {
    // Wide open on both sides, since Redis's clock decides.
    const [startsAt, endsAt] = [dayFromNow(-1), dayFromNow(1)];
    const { perBuyerLimit, exclusive } = sale;
    const items = skusOnSale({ sale, stock: first.stock }, first.sku).map(({ sku, quota = 0 }) => ({ sku, quota }));
    const terms = { id: SALE_ID, items, perBuyerLimit, exclusive, startsAt, endsAt };
    succeeded(await stores.engine.createSale(simulatorIn(shopOf(first.shop)), terms));
  }
  const named = sale && !sale.exclusive ? SALE_ID : undefined;
  return { ...throughEngine(stores, shopOf, named), wipe: () => stores.engine.dropSimulationKeys() };
};

/** The same path, in shops that exist already. */
export function throughEngine(
  { placement, engine }: SimulatorStores,
  shopOf: (shop: number) => ShopRef,
  sale?: string,
): Strategy {
  return {
    async buy({ id, shop, lines, buyer }) {
      const order = { id, lines, buyer, sale, paid: false, holdSeconds: DAY_SECONDS };
      const result = await resending(() => engine.placeOrder(simulatorIn(shopOf(shop)), order));
      return result.ok || !TURNED_AWAY.includes(result.code) ? succeeded(result).ok : false;
    },
    async cancel({ id, shop }) {
      succeeded(await resending(() => engine.cancelOrder(simulatorIn(shopOf(shop)), id)));
    },
    async readStock({ shop, sku }, others = []) {
      const [db, codes] = [placement.dbOf(shopOf(shop).shard), [sku, ...others]];
      const keys = codes.map(await resolveKeys(db, shopOf(shop).id, codes));
      const rows = await db
        .select({ available: skuRows.available })
        .from(skuRows)
        .where(and(eq(skuRows.shopId, shopOf(shop).id), inList(skuRows.key, keys)));
      const { skus } = succeeded(await resending(() => engine.readSkus(shopOf(shop), keys)));
      const total = (each: { available: number }[]): number => each.reduce((sum, { available }) => sum + available, 0);
      return { redis: total([...skus.values()]), mysql: total(rows) };
    },
    books: (shop) => ({ db: placement.dbOf(shopOf(shop).shard), tables: "real", shopId: shopOf(shop).id }),
  };
}

function simulatorIn(shop: ShopRef): Caller {
  return { shop, actor: "simulator" };
}

function dayFromNow(sign: 1 | -1): string {
  return new Date(Date.now() + sign * DAY_SECONDS * 1000).toISOString();
}

/** What any client does with an unknown outcome: it asks again under the same id. */
async function resending<Value>(send: () => Promise<Result<Value>>): Promise<Result<Value>> {
  for (let sends = 1; ; sends += 1) {
    const result = await send();
    if (result.ok || result.code !== "unavailable" || sends === MAX_SENDS) return result;
    await sleep(RETRY_PAUSE_MS);
  }
}

function succeeded<Value>(result: Result<Value>): { ok: true } & Value {
  if (!result.ok) throw Object.assign(new Error(`The engine answered ${result.code}.`), { refusal: result });
  return result;
}
