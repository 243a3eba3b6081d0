import { findOrder, orderOf, skuKeysOf } from "../../db/queries/orders/orders";
import type { Result } from "../../stock/results";
import { OfOrder, type OrderStory } from "../../stock/views/orders";
import { defineRead } from "../use-case";
import { foreseeRefusal } from "./late-payment";
import { stillOut } from "./origins";
import { readShelves } from "./read-shelves";
import { readTimeline } from "./timeline";

/** An order with its timeline. */
export const readOrderStory = defineRead(
  { input: OfOrder, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { orderId }): Promise<Result<OrderStory>> => {
    const db = dbOf(shop);
    const row = await findOrder(db, shop.id, orderId);
    if (!row) return { ok: false, code: "order_not_found" };
    const keys = skuKeysOf(row);
    const [byKey, { steps, earlierSteps }] = await Promise.all([readShelves(db, shop.id, keys), readTimeline(db, row)]);
    const sources = stillOut(row, steps);
    for (const { lines } of steps) for (const line of lines ?? []) line.sku = byKey.get(line.sku)?.code ?? line.sku;
    const skus = keys.map((key) => ({
      code: key,
      name: "",
      shelves: [],
      ...byKey.get(key),
      shippedFrom: sources.get(key) ?? [],
    }));
    const paymentRefusal = row.status === "expired" ? await foreseeRefusal(db, row) : undefined;
    return { ok: true, order: orderOf(row, byKey), skus, steps, earlierSteps, paymentRefusal };
  },
);
