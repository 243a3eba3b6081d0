import type { Caller } from "../../engine/types";
import type { Context } from "../context";

const GIFT_BOX = [
  { sku: "GUJI-250", quantity: 2 },
  { sku: "DRIP-01", quantity: 1 },
  { sku: "MUG-SAND", quantity: 1 },
];

/** Makes the gift box a bundle, and sells more moss mugs than there are. Their purchase order must have been sent. */
export async function sellDemoExtras({ engine }: Context, seller: Caller): Promise<void> {
  await engine.defineSku(seller, { code: "GIFT-BOX", parts: GIFT_BOX });
  await engine.defineSku(seller, { code: "MUG-MOSS", preorder: { limit: "incoming" } });
  const paid = { paid: true, holdSeconds: 60 };
  await engine.placeOrder(seller, { id: "DEMO-1011", lines: [{ sku: "GIFT-BOX", quantity: 2 }], ...paid });
  await engine.placeOrder(seller, {
    id: "DEMO-1012",
    lines: [{ sku: "MUG-MOSS", quantity: 8 }],
    preorder: true,
    ...paid,
  });
}
