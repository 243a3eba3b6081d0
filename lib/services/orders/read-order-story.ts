import { findOrder, orderOf, skuKeysOf } from "../../db/queries/orders/orders";
import type { Result } from "../../stock/results";
import { OfOrder, type OrderStep, type OrderStory } from "../../stock/views/orders";
import { defineRead } from "../use-case";
import { findChangedBundles } from "./changed-bundles";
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
    for (const line of steps.flatMap(namedIn)) {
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
    const changedBundles = await findChangedBundles(db, row, codeOf);
    return { ok: true, order: orderOf(row, byKey), skus, steps, earlierSteps, changedBundles, paymentRefusal };
  },
);

/** All in a step that names a SKU. */
function namedIn(step: OrderStep): { sku: string; bundle?: string }[] {
  if (step.kind !== "amend") return step.lines;
  return [...(step.lines ?? []), ...step.newParts.flatMap((change) => [change, ...change.before, ...change.after])];
}
