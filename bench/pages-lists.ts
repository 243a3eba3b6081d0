// Times every list on a production server, in a large shop against a small one.
import { insertShop } from "../lib/db/queries/shops";
import type { ShopRef } from "../lib/engine/types";
import type { Context } from "../lib/services/context";
import { DEMAND } from "../lib/services/roll-ups/demand";
import { rollUp } from "../lib/services/roll-ups/roll-up";
import { SOLD } from "../lib/services/roll-ups/sold";
import type { OrderList } from "../lib/stock/views/orders";
import { keyOf } from "./orders/rig";
import { CASES } from "./pages-cases";
import { HOT_SKU, seedHistory } from "./pages-seed";
import { compare, ownerCookie, time } from "./pages-timing";

const SMALL_SHOP_ORDERS = 100;

type KeyedShop = ShopRef & { apiKey: string };

export interface Readers {
  cookie: string;
  small: KeyedShop;
  large: KeyedShop;
}

/** As in a shop whose Overview and reorder list somebody opens now and then. */
export async function countSales({ dbOf }: Context, shop: ShopRef): Promise<void> {
  for (const totals of [SOLD, DEMAND]) await rollUp(dbOf(shop), totals, shop.id);
}

export async function prepareLists(context: Context, large: ShopRef): Promise<Readers> {
  const small = await insertShop(context, "Small", "real");
  await seedHistory(context, small, { orders: SMALL_SHOP_ORDERS });
  async function prepare(shop: ShopRef): Promise<KeyedShop> {
    await countSales(context, shop);
    // Loads Redis now, so that no page is timed against that.
    await context.engine.readSkus(shop, [HOT_SKU], 60_000);
    return { ...shop, apiKey: await keyOf(context, shop) };
  }
  return { cookie: await ownerCookie(context), small: await prepare(small), large: await prepare(large) };
}

/** Prints those whose names match `only`, and gives each one's median in the large shop. */
export async function timeLists(url: string, { cookie, small, large }: Readers, only: string): Promise<number[]> {
  const table: Record<string, Record<string, number>> = {};
  for (const [name, path, proof] of CASES.filter(([name]) => name.match(only))) {
    const timeIn = ({ id, apiKey }: KeyedShop): ReturnType<typeof time> =>
      time(url + (path.startsWith("/api/") ? path : `/shops/${id}${path}`), cookie, proof, apiKey);
    const [inSmall, inLarge] = [await timeIn(small), await timeIn(large)];
    table[name] = { ...compare(inSmall, inLarge), "large: first ms": Math.round(inLarge.firstMs) };
  }
  console.table(table);
  return Object.values(table).map((row) => row["large: median ms"] as number);
}

/** A search that finds nothing, followed to its end as the screen does. */
export async function timeWholeSearch(url: string, { cookie, large }: Readers): Promise<void> {
  const startMs = performance.now();
  let answers = 0;
  for (let cursor: string | null = ""; cursor !== null; answers += 1) {
    const page: string = `${url}/shops/${large.id}/data/orders?q=nobody${cursor && `&cursor=${cursor}`}`;
    cursor = ((await (await fetch(page, { headers: { cookie } })).json()) as OrderList).nextCursor;
  }
  console.log(`A search of all orders: ${answers} answers in ${Math.round(performance.now() - startMs)} ms`);
}
