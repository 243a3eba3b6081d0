import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { useLocations } from "@/components/locations/use-locations";
import { Dialog } from "@/components/ui/dialog";
import { MISSING_FATES } from "@/lib/stock/records/delivery";
import type { DeliveryView } from "@/lib/stock/views/deliveries";
import { previewAmendment } from "@/lib/stock/views/delivery-mends";
import { LeftWaiting } from "./left-waiting";

interface CloseDialogProps {
  view: DeliveryView;
  left: number;
  onClose: () => void;
}

export function CloseDialog({ view: { delivery, waited }, left, onClose }: CloseDialogProps): ReactNode {
  const t = useTranslations("deliveries.close");
  const { nameOf } = useLocations();
  const { id, from } = delivery;
  const close = useShopAction("closeDelivery");
  return (
    <Dialog title={t("title", { id })} description={t(from ? "transferHelp" : "orderHelp", { left })} onClose={onClose}>
      <WriteForm
        action={close}
        input={({ missing }) => ({ deliveryId: id, missing: MISSING_FATES.find((fate) => fate === missing) })}
        onDone={onClose}
        submitLabel={t("submit")}
        variant="danger"
        onCancel={onClose}
        cancelLabel={t("keep")}
      >
        <LeftWaiting waited={waited} changes={previewAmendment(delivery, []).changes} />
        {from &&
          MISSING_FATES.map((fate) => (
            <label key={fate} className="wrap-anywhere flex items-center gap-2">
              <input type="radio" name="missing" value={fate} required className="size-4 shrink-0" />
              {t(fate, { from: nameOf(from) })}
            </label>
          ))}
      </WriteForm>
    </Dialog>
  );
}
