import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { QuantityInput } from "@/components/lines/quantity-input";
import { useLocations } from "@/components/locations/use-locations";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { SkuEdit } from "@/lib/stock/commands/catalogue";
import { MAX_BARCODES, MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { MAIN } from "@/lib/stock/records/location";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { DETAILS, type DetailName } from "../grid/details";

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
      action="renameProduct"
      toInput={({ name = "" }) => ({ productId: product.id, name })}
      onClose={onClose}
    >
      <Field label={t("form.productName")}>
        <Input name="name" defaultValue={product.name} pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
      </Field>
    </EditDialog>
  );
}

/** Sends only what was changed in it, so that it undoes nobody else's edit. */
export function EditSkuDialog({
  shopThreshold,
  onClose,
  ...props
}: Closable & { sku: InventorySku; shopThreshold: number }): ReactNode {
  const t = useTranslations("inventory");
  const { all, several } = useLocations();
  const [sku] = useState(props.sku);
  const [unreadable, setUnreadable] = useState<DetailName>();
  const binned = all.filter(({ id, sells }) => sells || sku.bins.some(([location]) => location === id));

  function toInput(fields: Record<string, string>): SkuEdit | undefined {
    let edit: SkuEdit = { code: sku.code, name: fields.name === sku.name ? undefined : fields.name };
    for (const [field, typed] of Object.entries(fields).filter(([each]) => each !== "name")) {
      const [name, location] = field.split("/") as [DetailName, string];
      if (typed === DETAILS[name].show(sku, location)) continue;
      const details = DETAILS[name].read(typed.trim(), sku, location);
      setUnreadable(details ? undefined : name);
      if (!details) return undefined;
      edit = { ...edit, ...details, bins: { ...edit.bins, ...details.bins } };
    }
    return edit;
  }

  function field(
    name: DetailName,
    label: string,
    { hint, location = MAIN }: { hint?: string; location?: string } = {},
  ): ReactNode {
    const error = unreadable === name && t(`details.unreadable.${name as "cost"}`, { max: MAX_BARCODES });
    return (
      <Field key={`${name}/${location}`} label={label} hint={hint} error={error}>
        <Input
          name={`${name}/${location}`}
          data-lists-scans={name === "barcodes" || undefined}
          defaultValue={DETAILS[name].show(sku, location)}
          autoComplete="off"
          inputMode={name === "cost" || name === "threshold" ? "decimal" : undefined}
          onChange={() => setUnreadable(undefined)}
        />
      </Field>
    );
  }

  return (
    <EditDialog
      title={sku.code}
      description={t("form.codeIsFixed")}
      action="editSku"
      toInput={toInput}
      onClose={onClose}
    >
      <Field label={t("form.skuName")}>
        <Input name="name" defaultValue={sku.name} maxLength={MAX_NAME_CHARACTERS} />
      </Field>
      {field("threshold", t("form.threshold"), { hint: t("form.ownThresholdHint", { shopThreshold }) })}
      {field("barcodes", t("columns.barcodes"), { hint: t("form.barcodesHint") })}
      <div className="grid grid-cols-2 gap-4">
        {field("supplier", t("columns.supplier"))}
        {field("cost", t("columns.cost"))}
        {binned.map(({ id, name }) =>
          field("bin", several || id !== MAIN ? t("form.binAt", { location: name }) : t("columns.bin"), {
            location: id,
          }),
        )}
      </div>
    </EditDialog>
  );
}

export function LowStockDefaultDialog({ shopThreshold, onClose }: Closable & { shopThreshold: number }): ReactNode {
  const t = useTranslations("inventory.form");
  return (
    <EditDialog
      title={t("shopThreshold")}
      action="setLowStockDefault"
      toInput={({ threshold }) => ({ lowStockThreshold: unitsIn(threshold) })}
      onClose={onClose}
    >
      <Field label={t("threshold")} hint={t("shopThresholdHint")}>
        <QuantityInput name="threshold" min={0} defaultValue={shopThreshold} required />
      </Field>
    </EditDialog>
  );
}

type Edit = "renameProduct" | "editSku" | "setLowStockDefault";

interface EditDialogProps<Name extends Edit> extends Closable {
  title: string;
  description?: string;
  action: Name;
  toInput: (fields: Record<string, string>) => WriteInput<Name> | undefined;
  children: ReactNode;
}

function EditDialog<Name extends Edit>({
  title,
  description,
  action,
  toInput,
  onClose,
  children,
}: EditDialogProps<Name>): ReactNode {
  const t = useTranslations("common");
  const edit = useShopAction<Edit>(action);
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <WriteForm
        action={edit}
        input={(fields): WriteInput<Edit> | undefined => toInput(fields)}
        onDone={onClose}
        submitLabel={t("save")}
        onCancel={onClose}
      >
        {children}
      </WriteForm>
    </Dialog>
  );
}
