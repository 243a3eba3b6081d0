import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";

interface CurrencyDialogProps {
  currency: string;
  onDone?: () => void;
  onClose: () => void;
}

export function CurrencyDialog({ currency, onDone, onClose }: CurrencyDialogProps): ReactNode {
  const t = useTranslations();
  const set = useShopAction("setCurrency");
  const names = new Intl.DisplayNames(useLocale(), { type: "currency" });
  return (
    <Dialog title={t("value.currency.title")} description={t("value.currency.help")} onClose={onClose}>
      <WriteForm
        action={set}
        input={({ currency = "" }) => ({ currency })}
        onDone={() => {
          onDone?.();
          onClose();
        }}
        submitLabel={t("common.save")}
        onCancel={onClose}
      >
        <Field label={t("value.currency.label")}>
          <Select name="currency" defaultValue={currency}>
            {[...new Set([...Intl.supportedValuesOf("currency"), currency])].map((code) => (
              <option key={code} value={code}>
                {code} · {names.of(code)}
              </option>
            ))}
          </Select>
        </Field>
      </WriteForm>
    </Dialog>
  );
}
