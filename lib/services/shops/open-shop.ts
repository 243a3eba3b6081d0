import { z } from "zod";
import type { User } from "../../stock/access/membership";
import { Name } from "../../stock/commands";
import type { WriteResult } from "../../stock/results";
import { newProductId } from "../../util/ids";
import type { Context } from "../context";
import { defineWrite } from "../use-case";
import { DEMO_CATALOGUE } from "./demo-catalogue";
import { sellDemoExtras } from "./demo-selling";
import { supplyDemoShop } from "./demo-supply";
import { createOwnShop, findSeller, listMemberShops, mayOpenShop } from "./membership";

export const CreateShop = z.strictObject({ name: Name, demo: z.boolean() });
export type CreateShop = z.output<typeof CreateShop>;

export const openShop = defineWrite(
  { input: CreateShop, role: "user" },
  async (context, user: User, { name, demo }): Promise<WriteResult<{ shopId: number }>> => {
    if (!(await mayOpenShop(context, user))) return { ok: false, code: "forbidden" };
    if (demo) return openDemoShop(context, user, name);
    const { shop, existed } = await createOwnShop(context, user, name, "real");
    return { ok: true, shopId: shop.id, replayed: existed };
  },
);

/** A person has one demo shop. Asking again finishes stocking it, should the first try have been cut short. */
async function openDemoShop(context: Context, user: User, name: string): Promise<WriteResult<{ shopId: number }>> {
  const known = (await listMemberShops(context, user)).find((shop) => shop.demo && shop.role === "owner");
  const seller =
    (known && (await findSeller(context, user, known.id))) ?? (await createOwnShop(context, user, name, "demo"));
  const opened = { ok: true, shopId: seller.shop.id, replayed: false } as const;

  const skus = DEMO_CATALOGUE.products.flatMap(([productName, variants]) => {
    const productId = newProductId();
    return variants.map(([code, name, actual]) => ({ code, name, actual, productId, productName }));
  });
  const stocked = await context.engine.createSkus(seller, { skus, reason: "received" });
  if (!stocked.ok) return stocked.code === "sku_exists" ? opened : stocked;

  await Promise.all(
    DEMO_CATALOGUE.orders.map(async ([state, units], index) => {
      const id = `DEMO-${1001 + index}`;
      const lines = Object.entries(units).map(([sku, quantity]) => ({ sku, quantity }));
      await context.engine.placeOrder(seller, { id, lines, paid: state !== "held", holdSeconds: 24 * 60 * 60 });
      if (state === "shipped") await context.engine.shipOrder(seller, id, { id: "parcel-1" });
    }),
  );
  await supplyDemoShop(context, seller);
  await sellDemoExtras(context, seller);
  return opened;
}
