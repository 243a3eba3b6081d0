import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { QuantityInput } from "@/components/lines/quantity-input";
import { SkuField } from "@/components/sku/sku-field";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Checkbox } from "@/components/ui/input";
import { lastingBarcode } from "@/lib/stock/codes/barcode";
import { unitsIn } from "@/lib/stock/numbers/counts";

interface GiveBarcodeDialogProps {
  barcode: string;
  /** `onClose` follows. */
  onGiven: () => void;
  onClose: () => void;
}

/** Open it from a button, not from the scan: whoever scans is not looking at the screen. */
export function GiveBarcodeDialog({ barcode, onGiven, onClose }: GiveBarcodeDialogProps): ReactNode {
  const t = useTranslations();
  const action = useShopAction("giveBarcode");
  const [isCase, setIsCase] = useState(false);
  return (
    <Dialog
      title={t("scan.give.title", { barcode: lastingBarcode(barcode) })}
      description={t("scan.give.hint")}
      onClose={onClose}
    >
      <WriteForm
        action={action}
        input={({ code = "", units }) => ({ code, barcode, units: isCase ? unitsIn(units) : 1 })}
        onDone={() => {
          onGiven();
          onClose();
        }}
        submitLabel={t("common.save")}
        onCancel={onClose}
      >
        <SkuField name="code" label={t("stock.sku")} autoFocus />
        <Checkbox label={t("scan.give.isCase")} checked={isCase} onChange={() => setIsCase(!isCase)} />
        {isCase && (
          <Field label={t("scan.give.units")} className="w-40">
            <QuantityInput name="units" min={2} required />
          </Field>
        )}
      </WriteForm>
    </Dialog>
  );
}
