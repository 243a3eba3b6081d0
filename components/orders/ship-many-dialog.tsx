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
  /** Gets the orders whose outcome is unknown. */
  onLeft: (orderIds: string[]) => void;
  onClose: () => void;
}

export function ShipManyDialog({ orderIds, onLeft, onClose }: ShipManyDialogProps): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const ship = useShopAction(shipOrdersAction);
  const [command] = useState(() => ({ id: newId(), orderIds }));
  const [outcome, setOutcome] = useState<ShippedOrders | null>(null);
  const count = command.orderIds.length;
  const inDoubt = ship.unanswered !== undefined || Boolean(outcome?.unanswered.length);

  async function confirm(): Promise<void> {
    const result = await ship.run(command);
    if (!result.ok) return;
    onLeft(result.unanswered);
    if (result.shipped < count) return setOutcome(result);
    toast(t("orders.shipMany.done", { count }));
    onClose();
  }

  return (
    <Dialog title={t("orders.shipMany.title", { count })} description={t("orders.shipMany.help")} onClose={onClose}>
      <div className="grid gap-3">
        {outcome ? <Tally {...outcome} /> : <OrderIds ids={command.orderIds} />}
        <RefusalNotice refusal={ship.refusal} />
      </div>
      <DialogFooter>
        <Button onClick={onClose}>
          {t(inDoubt || ship.pending ? "common.close" : outcome ? "orders.done" : "common.cancel")}
        </Button>
        {(inDoubt || !outcome) && (
          <Button variant="primary" busy={ship.pending} onClick={confirm}>
            {inDoubt ? t("common.retry") : t("orders.shipMany.title", { count })}
          </Button>
        )}
      </DialogFooter>
    </Dialog>
  );
}

function Tally({ shipped, refused, unanswered }: ShippedOrders): ReactNode {
  const t = useTranslations("orders.shipMany");
  const wording = useWording();
  return (
    <>
      {refused.length > 0 ? (
        <>
          <Notice tone="warn">{t("partly", { shipped, refused: refused.length })}</Notice>
          <ul className="grid max-h-64 gap-1.5 overflow-y-auto">
            {refused.map(({ orderId, refusal }) => (
              <li key={orderId} className="wrap-anywhere">
                <OrderLink id={orderId} />{" "}
                {refusal.code === "exceeds_order" ? t("nothingLeft") : wording.refusal(refusal)}
              </li>
            ))}
          </ul>
        </>
      ) : (
        shipped > 0 && <Notice tone="good">{t("done", { count: shipped })}</Notice>
      )}
      {unanswered.length > 0 && (
        <>
          <Notice tone="warn">{t("unanswered", { count: unanswered.length })}</Notice>
          <OrderIds ids={unanswered} />
        </>
      )}
    </>
  );
}

function OrderIds({ ids }: { ids: string[] }): ReactNode {
  return <p className="wrap-anywhere line-clamp-6">{ids.join(", ")}</p>;
}
