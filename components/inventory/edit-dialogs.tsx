import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { editSkuAction, renameProductAction, setLowStockDefaultAction } from "@/app/shops/[shopId]/inventory/actions";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { QuantityInput } from "@/components/ui/quantity-input";
import { MAX_NAME_CHARACTERS, MAX_QUANTITY } from "@/lib/stock/limits";
import type { Result } from "@/lib/stock/results";
import type { InventorySku } from "@/lib/stock/views/inventory";

interface Closable {
  onClose: () => void;
}

export function RenameProductDialog({
  product,
  onClose,
}: Closable & { product: { id: string; name: string } }): ReactNode {
  const t = useTranslations("inventory");
  return (
    <EditDialog
      title={t("actions.renameProduct")}
      action={renameProductAction}
      toInput={({ name }) => ({ productId: product.id, name })}
      onClose={onClose}
    >
      <Field label={t("form.productName")}>
        <Input name="name" defaultValue={product.name} pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
      </Field>
    </EditDialog>
  );
}

export function EditSkuDialog({
  sku,
  shopThreshold,
  onClose,
}: Closable & { sku: InventorySku; shopThreshold: number }): ReactNode {
  const t = useTranslations("inventory.form");
  return (
    <EditDialog
      title={sku.code}
      description={t("codeIsFixed")}
      action={editSkuAction}
      toInput={({ name, threshold }) => ({
        code: sku.code,
        name,
        lowStockThreshold: threshold ? Number(threshold) : null,
      })}
      onClose={onClose}
    >
      <Field label={t("skuName")}>
        <Input name="name" defaultValue={sku.name} maxLength={MAX_NAME_CHARACTERS} />
      </Field>
      <Field label={t("threshold")} hint={t("ownThresholdHint", { shopThreshold })}>
        <QuantityInput name="threshold" min={0} max={MAX_QUANTITY} defaultValue={sku.lowStockThreshold ?? ""} />
      </Field>
    </EditDialog>
  );
}

export function LowStockDefaultDialog({ shopThreshold, onClose }: Closable & { shopThreshold: number }): ReactNode {
  const t = useTranslations("inventory.form");
  return (
    <EditDialog
      title={t("shopThreshold")}
      action={setLowStockDefaultAction}
      toInput={({ threshold }) => ({ lowStockThreshold: Number(threshold) })}
      onClose={onClose}
    >
      <Field label={t("threshold")} hint={t("shopThresholdHint")}>
        <QuantityInput name="threshold" min={0} max={MAX_QUANTITY} defaultValue={shopThreshold} required />
      </Field>
    </EditDialog>
  );
}

interface EditDialogProps extends Closable {
  title: string;
  description?: string;
  action: (shopId: number, input: unknown) => Promise<Result>;
  toInput: (fields: Record<string, string>) => object;
  children: ReactNode;
}

function EditDialog({ title, description, action, toInput, onClose, children }: EditDialogProps): ReactNode {
  const t = useTranslations("common");
  const edit = useShopAction(action);
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <WriteForm action={edit} input={toInput} onDone={onClose} submitLabel={t("save")} onCancel={onClose}>
        {children}
      </WriteForm>
    </Dialog>
  );
}
