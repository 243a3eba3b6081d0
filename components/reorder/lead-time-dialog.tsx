import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { QuantityInput } from "@/components/lines/quantity-input";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { DEFAULT_LEAD_TIME_DAYS, MAX_DAYS_AHEAD, type Supplier } from "@/lib/stock/views/reorder";

export function LeadTimeDialog({ supplier, onClose }: { supplier: Supplier; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const set = useShopAction("setLeadTime");
  return (
    <Dialog title={supplier.name} onClose={onClose}>
      <WriteForm
        action={set}
        input={({ days }) => ({ name: supplier.name, leadTimeDays: days?.trim() ? unitsIn(days) : null })}
        onDone={onClose}
        submitLabel={t("common.save")}
        onCancel={onClose}
      >
        <Field
          label={t("reorder.suppliers.leadTime")}
          hint={t("reorder.suppliers.hint", { days: DEFAULT_LEAD_TIME_DAYS })}
        >
          <QuantityInput
            name="days"
            min={0}
            max={MAX_DAYS_AHEAD}
            defaultValue={supplier.leadTimeDays ?? ""}
            autoFocus
          />
        </Field>
      </WriteForm>
    </Dialog>
  );
}
