// Never run. The type checker fails if one of these mistakes stops being an error.
import type { ReactNode } from "react";
import { useShopAction } from "./use-action";
import { useRead } from "./use-read";
import { WriteForm } from "./write-form";

export function Mistakes(): ReactNode {
  // @ts-expect-error: no such read
  useRead("ordres");
  // @ts-expect-error: no such parameter
  useRead("orders", { stauts: "paid" });
  // @ts-expect-error: not in the answer
  useRead("orders").data?.rows;
  // @ts-expect-error: no such write
  useShopAction("payOrdre");
  // @ts-expect-error: a use case without a role
  useShopAction("shipOrder");
  // @ts-expect-error: a field is missing
  useShopAction("payOrder").run({ orderId: "1" });
  // @ts-expect-error: a field of the wrong type
  useShopAction("payOrder").run({ orderId: 1, expectedVersion: 1 });
  const close = useShopAction("closeDelivery");
  // @ts-expect-error: an optional field is misspelt
  return <WriteForm action={close} input={() => ({ deliveryId: "1", misisng: "lost" })} submitLabel="" />;
}
