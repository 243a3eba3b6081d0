import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { giveBarcodeAction } from "@/app/shops/[shopId]/count/actions";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { SkuField } from "@/components/sku/sku-field";
import { Dialog } from "@/components/ui/dialog";

interface GiveBarcodeDialogProps {
  barcode: string;
  /** Gets the SKU's code. `onClose` follows. */
  onGiven: (code: string) => void;
  onClose: () => void;
}

/** Open it from a button, not from the scan: the next scan would be typed into it. */
export function GiveBarcodeDialog({ barcode, onGiven, onClose }: GiveBarcodeDialogProps): ReactNode {
  const t = useTranslations();
  const action = useShopAction(giveBarcodeAction);
  return (
    <Dialog title={t("scan.give.title", { barcode })} description={t("scan.give.hint")} onClose={onClose}>
      <WriteForm
        action={action}
        input={({ code = "" }) => ({ code, barcode })}
        onDone={(_, { code }) => {
          onGiven(code);
          onClose();
        }}
        submitLabel={t("common.save")}
        onCancel={onClose}
      >
        <SkuField name="code" label={t("stock.sku")} autoFocus />
      </WriteForm>
    </Dialog>
  );
}
