import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { cancelOrderAction, returnOrderAction, shipOrderAction } from "@/app/shops/[shopId]/orders/actions";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { QuantityInput } from "@/components/ui/quantity-input";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_QUANTITY } from "@/lib/stock/limits";
import { type OrderLine, unshipped } from "@/lib/stock/order";
import type { OrderStory } from "@/lib/stock/views/orders";

/** What can be done to some of an order's units, and to how many of a line's. */
export const STEPS = {
  ship: { action: shipOrderAction, field: "shipment", left: unshipped },
  cancel: { action: cancelOrderAction, field: "part", left: unshipped },
  return: { action: returnOrderAction, field: "part", left: (line: OrderLine): number => line.shipped - line.returned },
};
export type Step = keyof typeof STEPS;

interface StepDialogProps {
  step: Step;
  story: OrderStory;
  onClose: () => void;
}

export function StepDialog({ step, story: { order, names }, onClose }: StepDialogProps): ReactNode {
  const t = useTranslations("orders");
  const toast = useToast();
  const { action, field, left } = STEPS[step];
  const write = useShopAction(action);
  // Both stay as they were on opening: a second try is then the same request, whatever the first one did.
  const [id] = useState(newId);
  const [offered] = useState(() =>
    order.lines
      .map((line, index) => ({ sku: line.sku, name: names[index], left: left(line) }))
      .filter((line) => line.left > 0),
  );
  const [typed, setTyped] = useState(() => offered.map((line) => String(line.left)));
  const lines = offered
    .map(({ sku }, index) => ({ sku, quantity: Number(typed[index]) }))
    .filter(({ quantity }) => quantity > 0);
  const count = lines.reduce((sum, { quantity }) => sum + quantity, 0);

  async function submit(): Promise<void> {
    if (!(await write.run({ orderId: order.id, [field]: { id, lines } })).ok) return;
    toast(t(`${step}.done`, { count }));
    onClose();
  }

  return (
    <Dialog title={t(`${step}.title`, { id: order.id })} description={t(`${step}.help`)} onClose={onClose}>
      <Form onSubmit={submit}>
        <ul className="grid gap-2">
          {offered.map((line, index) => (
            <li key={line.sku} className="grid grid-cols-[1fr_5.5rem_minmax(2.5rem,auto)] items-center gap-2">
              <div className="wrap-anywhere">
                <p className="font-medium">{line.sku}</p>
                <p className="text-muted text-xs">{line.name}</p>
              </div>
              <QuantityInput
                aria-label={t("quantityOf", { sku: line.sku })}
                min={0}
                max={MAX_QUANTITY}
                value={typed[index]}
                onChange={(event) => setTyped(typed.with(index, event.target.value))}
              />
              <span className="text-muted tabular-nums">{t("outOf", { count: line.left })}</span>
            </li>
          ))}
        </ul>
        {write.refusal?.code === "id_reused" ? (
          <Notice tone="warn">{t("wentThrough")}</Notice>
        ) : (
          <RefusalNotice refusal={write.refusal} />
        )}
        <DialogFooter>
          <Button onClick={onClose}>{t("back")}</Button>
          <Button
            type="submit"
            variant={step === "cancel" ? "danger" : "primary"}
            busy={write.pending}
            disabled={count === 0}
          >
            {t(`${step}.submit`, { count })}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
