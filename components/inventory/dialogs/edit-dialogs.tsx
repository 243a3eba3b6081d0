import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { QuantityInput } from "@/components/lines/quantity-input";
import { useLocations } from "@/components/locations/use-locations";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import type { WholeSkuEdit } from "@/lib/stock/commands/catalogue";
import { MAX_BARCODES, MAX_ID_CHARACTERS, MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { MAIN } from "@/lib/stock/records/location";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { DETAILS, type DetailName, NUMERIC_DETAILS } from "../grid/details";

const ALIAS_ROWS = 5;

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

export function ChangeCodeDialog({ sku, onClose }: Closable & { sku: InventorySku }): ReactNode {
  const t = useTranslations("inventory");
  const [code] = useState(sku.code);
  return (
    <EditDialog
      title={t("form.changeCodeOf", { code })}
      action="editSku"
      toInput={({ newCode }) => ({ code, newCode })}
      onClose={onClose}
    >
      <CodeField code={code} isExplained />
    </EditDialog>
  );
}

/** Says what a new code does as soon as one is typed, or from the start. */
function CodeField({ code, isExplained }: { code: string; isExplained?: boolean }): ReactNode {
  const t = useTranslations("inventory.form");
  const [text, setText] = useState(code);
  return (
    <Field label={t("code")} hint={(isExplained || text.trim() !== code) && t("newCodeHint", { code })}>
      <Input
        name="newCode"
        value={text}
        onChange={({ target }) => setText(target.value)}
        pattern=".*\S.*"
        maxLength={MAX_ID_CHARACTERS}
        autoComplete="off"
        spellCheck={false}
        required
      />
    </Field>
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
  const [isSupplied, setSupplied] = useState(Boolean(sku.supplier || sku.supplierCode || sku.packSize));
  const binned = all.filter(({ id, sells }) => sells || sku.bins.some(([location]) => location === id));

  function toInput({ newCode, aliases = "", name, ...fields }: Record<string, string>): WholeSkuEdit | undefined {
    const listed = aliases.split("\n").flatMap((line) => line.trim() || []);
    let edit: WholeSkuEdit = {
      code: sku.code,
      newCode: newCode?.trim() === sku.code ? undefined : newCode,
      aliases: listed.join("\n") === sku.aliases.join("\n") ? undefined : listed,
      name: name === sku.name ? undefined : name,
    };
    for (const [field, typed] of Object.entries(fields)) {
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
          inputMode={NUMERIC_DETAILS.includes(name) ? "decimal" : undefined}
          onChange={() => {
            setUnreadable(undefined);
            if (name === "supplier") setSupplied(true);
          }}
        />
      </Field>
    );
  }

  return (
    <EditDialog size="md" title={sku.code} action="editSku" toInput={toInput} onClose={onClose}>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t("form.skuName")}>
          <Input name="name" defaultValue={sku.name} maxLength={MAX_NAME_CHARACTERS} />
        </Field>
        {field("threshold", t("form.threshold"), { hint: t("form.ownThresholdHint", { shopThreshold }) })}
        <CodeField code={sku.code} />
        <Field label={t("columns.aliases")} hint={t("form.aliasesHint")}>
          <Textarea
            name="aliases"
            rows={Math.min(sku.aliases.length + 1, ALIAS_ROWS)}
            defaultValue={sku.aliases.join("\n")}
            spellCheck={false}
          />
        </Field>
      </div>
      {field("barcodes", t("columns.barcodes"), { hint: t("form.barcodesHint") })}
      {!sku.bundle && (
        <div className="grid grid-cols-2 gap-4">
          {field("supplier", t("columns.supplier"))}
          {field("cost", t("columns.cost"))}
          {isSupplied && field("supplierCode", t("columns.supplierCode"))}
          {isSupplied && field("packSize", t("columns.packSize"), { hint: t("form.packSizeHint") })}
          {binned.map(({ id, name }) =>
            field("bin", several || id !== MAIN ? t("form.binAt", { location: name }) : t("columns.bin"), {
              location: id,
            }),
          )}
        </div>
      )}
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
  size?: "md";
  action: Name;
  toInput: (fields: Record<string, string>) => WriteInput<Name> | undefined;
  children: ReactNode;
}

function EditDialog<Name extends Edit>({
  title,
  size,
  action,
  toInput,
  onClose,
  children,
}: EditDialogProps<Name>): ReactNode {
  const t = useTranslations("common");
  const edit = useShopAction<Edit>(action);
  return (
    <Dialog title={title} size={size} onClose={onClose}>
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
