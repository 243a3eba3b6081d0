import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useTimeFormat } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import type { Order } from "@/lib/stock/records/order";
import { HoldOptions } from "./hold-options";
import { OrderForm } from "./order-form";

export function ExtendHoldDialog({ order, onClose }: { order: Order; onClose: () => void }): ReactNode {
  const t = useTranslations("orders.extend");
  const toast = useToast();
  const formatTime = useTimeFormat();
  const amend = useShopAction("amendOrder");
  const [id] = useState(newId);
  // A hold counts from now, so a short choice would cut a long hold.
  const [{ status, endsAtMs, leftSeconds }] = useState(() => {
    const endsAtMs = Date.parse(order.expiresAt ?? order.createdAt);
    return { status: order.status, endsAtMs, leftSeconds: (endsAtMs - Date.now()) / 1000 };
  });

  function finish({ order: { expiresAt } }: { order: Order }): void {
    toast(expiresAt ? t("done", { at: formatTime(expiresAt) }) : t("notNeeded"));
    onClose();
  }

  return (
    <Dialog
      title={t("title", { id: order.id })}
      description={t("help", { status, at: formatTime(endsAtMs) })}
      onClose={onClose}
    >
      <OrderForm
        action={amend}
        input={({ hold }) => ({
          orderId: order.id,
          amendment: { id, holdSeconds: Number(hold), expectedVersion: order.version },
        })}
        onDone={finish}
        submitLabel={t("open", { status })}
        onCancel={onClose}
      >
        <Field label={t("length")}>
          <Select name="hold">
            <HoldOptions label={(length) => t("fromNow", { length })} beyondSeconds={leftSeconds} />
          </Select>
        </Field>
      </OrderForm>
    </Dialog>
  );
}
