import { findOrder, orderOf, skuKeysOf } from "../../db/queries/orders/orders";
import type { Result } from "../../stock/results";
import { OfOrder, type OrderStory } from "../../stock/views/orders";
import { defineRead } from "../use-case";
import { findExpected } from "./expected";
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
    const [byKey, { steps, earlierSteps }, expected] = await Promise.all([
      readShelves(db, shop.id, keys),
      readTimeline(db, row),
      findExpected(db, row),
    ]);
    const sources = stillOut(row, steps);
    const codeOf = (key: string): string => byKey.get(key)?.code ?? key;
    for (const line of steps.flatMap(({ lines }): { sku: string; bundle?: string }[] => lines ?? [])) {
      line.sku = codeOf(line.sku);
      line.bundle &&= codeOf(line.bundle);
    }
    const skus = keys.map((key) => ({
      code: key,
      name: "",
      shelves: [],
      ...byKey.get(key),
      shippedFrom: sources.get(key) ?? [],
      expectedAt: expected.get(key),
    }));
    const paymentRefusal = row.status === "expired" ? await foreseeRefusal(db, row) : undefined;
    return { ok: true, order: orderOf(row, byKey), skus, steps, earlierSteps, paymentRefusal };
  },
);
