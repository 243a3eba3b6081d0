import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { shipOrdersAction } from "@/app/shops/[shopId]/orders/actions";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { OrderLink } from "@/components/shell/links";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { useWording } from "@/components/wording/use-wording";
import type { ShippedOrders } from "@/lib/stock/views/orders";

interface ShipManyDialogProps {
  orderIds: string[];
  /** Gets the orders that are worth another try. */
  onLeft: (orderIds: string[]) => void;
  onClose: () => void;
}

export function ShipManyDialog({ orderIds, onLeft, onClose }: ShipManyDialogProps): ReactNode {
  const t = useTranslations();
  const wording = useWording();
  const toast = useToast();
  const ship = useShopAction(shipOrdersAction);
  const [command] = useState(() => ({ id: newId(), orderIds }));
  const [outcome, setOutcome] = useState<ShippedOrders | null>(null);
  const count = command.orderIds.length;

  async function confirm(): Promise<void> {
    const result = await ship.run(command);
    if (!result.ok) return;
    onLeft(result.refused.filter(({ refusal }) => refusal.code === "unavailable").map(({ orderId }) => orderId));
    if (result.refused.length > 0) return setOutcome(result);
    toast(t("orders.shipMany.done", { count }));
    onClose();
  }

  return (
    <Dialog title={t("orders.shipMany.title", { count })} description={t("orders.shipMany.help")} onClose={onClose}>
      <div className="grid gap-3">
        {outcome ? (
          <>
            <Notice tone="warn">
              {t("orders.shipMany.partly", { shipped: outcome.shipped, refused: outcome.refused.length })}
            </Notice>
            <ul className="grid max-h-64 gap-1.5 overflow-y-auto">
              {outcome.refused.map(({ orderId, refusal }) => (
                <li key={orderId} className="wrap-anywhere">
                  <OrderLink id={orderId} />{" "}
                  {refusal.code === "exceeds_order" ? t("orders.shipMany.nothingLeft") : wording.refusal(refusal)}
                </li>
              ))}
            </ul>
          </>
        ) : (
          <p className="wrap-anywhere line-clamp-6">{command.orderIds.join(", ")}</p>
        )}
        <RefusalNotice refusal={ship.refusal} />
      </div>
      <DialogFooter>
        <Button onClick={onClose}>{t(outcome ? "orders.done" : "common.cancel")}</Button>
        {orderIds.length > 0 && (
          <Button variant="primary" busy={ship.pending} onClick={confirm}>
            {outcome ? t("common.retry") : t("orders.shipMany.title", { count })}
          </Button>
        )}
      </DialogFooter>
    </Dialog>
  );
}
