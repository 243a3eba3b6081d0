import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { OrderLink } from "@/components/shell/links";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { useWording } from "@/components/wording/use-wording";
import type { SeenOrder, ShippedOrders } from "@/lib/stock/views/orders";
import { Items } from "./orders-table";

interface ShipManyDialogProps {
  orders: SeenOrder[];
  /** Gets the orders that have changed, and those whose outcome is unknown. */
  onLeft: (orderIds: string[]) => void;
  onClose: () => void;
}

export function ShipManyDialog({ orders, onLeft, onClose }: ShipManyDialogProps): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const ship = useShopAction("shipOrders");
  const [command, setCommand] = useState(() => ({ id: newId(), orders }));
  const [outcome, setOutcome] = useState<ShippedOrders | null>(null);
  const count = command.orders.length;
  const inDoubt = ship.unanswered !== undefined || Boolean(outcome?.unanswered.length);

  const changed = outcome?.changed ?? [];

  async function send(sent: typeof command): Promise<void> {
    const result = await ship.run(sent);
    if (!result.ok) return;
    onLeft([...result.changed.map(({ id }) => id), ...result.unanswered]);
    if (result.shipped < sent.orders.length) return setOutcome(result);
    toast(t("orders.shipMany.done", { count: result.shipped }));
    onClose();
  }

  function shipChanged(): void {
    const next = { id: newId(), orders: changed.map(({ id, version }) => ({ orderId: id, expectedVersion: version })) };
    setCommand(next);
    setOutcome(null);
    void send(next);
  }

  return (
    <Dialog title={t("orders.shipMany.title", { count })} description={t("orders.shipMany.help")} onClose={onClose}>
      <div className="grid gap-3">
        {outcome ? <Tally {...outcome} /> : <OrderIds ids={command.orders.map(({ orderId }) => orderId)} />}
        <RefusalNotice refusal={ship.refusal} />
      </div>
      <DialogFooter>
        <Button onClick={onClose}>
          {t(inDoubt || ship.pending ? "common.close" : outcome ? "orders.done" : "common.cancel")}
        </Button>
        {inDoubt || !outcome ? (
          <Button variant="primary" busy={ship.pending} onClick={() => send(command)}>
            {inDoubt ? t("common.retry") : t("orders.shipMany.title", { count })}
          </Button>
        ) : (
          // In an element of its own, so that it does not inherit the focus and a second Enter.
          changed.length > 0 && (
            <Button key="changed" onClick={shipChanged}>
              {t("orders.shipMany.asTheyAre", { count: changed.length })}
            </Button>
          )
        )}
      </DialogFooter>
    </Dialog>
  );
}

function Tally({ shipped, changed, refused, unanswered }: ShippedOrders): ReactNode {
  const t = useTranslations("orders.shipMany");
  const wording = useWording();
  return (
    <>
      {refused.length + changed.length > 0 ? (
        <>
          <Notice tone="warn">{t("partly", { shipped, refused: refused.length + changed.length })}</Notice>
          <ul className="grid max-h-64 gap-1.5 overflow-y-auto">
            {changed.map((order) => (
              <li key={order.id} className="wrap-anywhere">
                <OrderLink id={order.id} /> {t("changed", { count: order.units })}
                <div className="text-muted">
                  <Items order={order} />
                </div>
              </li>
            ))}
            {refused.map(({ orderId, refusal }) => (
              <li key={orderId} className="wrap-anywhere">
                <OrderLink id={orderId} />{" "}
                {refusal.code === "order_closed" ? t("nothingLeft") : wording.refusal(refusal)}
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
