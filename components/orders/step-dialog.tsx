import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { cancelOrderAction, returnOrderAction, shipOrderAction } from "@/app/shops/[shopId]/orders/actions";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";
import { QuantityInput } from "@/components/ui/quantity-input";
import { useToast } from "@/components/ui/toast";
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

  function finish(): void {
    toast(t(`${step}.done`, { count }));
    onClose();
  }

  const help = step === "cancel" && order.status === "expired" ? "cancel.expiredHelp" : (`${step}.help` as const);
  return (
    <Dialog title={t(`${step}.title`, { id: order.id })} description={t(help)} onClose={onClose}>
      <WriteForm
        action={write}
        input={() => ({ orderId: order.id, [field]: { id, lines } })}
        onDone={finish}
        submitLabel={t(`${step}.submit`, { count })}
        variant={step === "cancel" ? "danger" : "primary"}
        disabled={count === 0}
        onCancel={onClose}
        cancelLabel={t("back")}
      >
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
      </WriteForm>
    </Dialog>
  );
}
