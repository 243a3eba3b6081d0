import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { addSkusAction, createProductAction } from "@/app/shops/[shopId]/inventory/actions";
import { useShopAction } from "@/components/data/use-action";
import { Dialog, FormFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { FormRows } from "@/components/ui/form-rows";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_ID_CHARACTERS, MAX_NAME_CHARACTERS, MAX_QUANTITY } from "@/lib/stock/limits";
import { skuKey } from "@/lib/stock/sku";

interface AddProductDialogProps {
  /** To add SKUs to a product that is already there. */
  product?: { id: string; name: string };
  onClose: () => void;
}

export function AddProductDialog({ product, onClose }: AddProductDialogProps): ReactNode {
  const t = useTranslations("inventory.form");
  const toast = useToast();
  const add = useShopAction(product ? addSkusAction : createProductAction);
  const [rows, setRows] = useState([0]);
  const [repeated, setRepeated] = useState<string>();

  async function submit(fields: Record<string, string>): Promise<void> {
    const skus = rows.map((row) => ({
      code: fields[`code-${row}`] ?? "",
      name: fields[`name-${row}`],
      actual: Number(fields[`actual-${row}`]),
    }));
    const twice = skus.find(
      ({ code }, index) => skus.findIndex((other) => skuKey(other.code) === skuKey(code)) < index,
    );
    setRepeated(twice?.code);
    if (twice) return;
    const result = await add.run(product ? { productId: product.id, skus } : { name: fields.name, skus });
    if (!result.ok) return;
    toast(t("added", { count: skus.length }));
    onClose();
  }

  return (
    <Dialog title={product ? t("addTo", { name: product.name }) : t("addProduct")} size="md" onClose={onClose}>
      <Form onSubmit={submit}>
        {!product && (
          <Field label={t("productName")}>
            <Input name="name" pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
          </Field>
        )}
        <FormRows
          rows={rows}
          onChange={setRows}
          addLabel={t("anotherSku")}
          removeLabel={() => t("removeSku")}
          rowClassName="grid grid-cols-[1fr_1fr_4.5rem_auto] items-end gap-2 sm:grid-cols-[1fr_1fr_6rem_auto]"
          removeClassName="mb-0.5"
        >
          {(row, index) => (
            <>
              <Field label={t("code")}>
                <Input
                  name={`code-${row}`}
                  pattern=".*\S.*"
                  maxLength={MAX_ID_CHARACTERS}
                  autoComplete="off"
                  autoFocus={index > 0}
                  required
                />
              </Field>
              <Field label={t("skuName")}>
                <Input name={`name-${row}`} maxLength={MAX_NAME_CHARACTERS} autoComplete="off" />
              </Field>
              <Field label={t("onShelf")}>
                <Input name={`actual-${row}`} type="number" min={0} max={MAX_QUANTITY} defaultValue={0} required />
              </Field>
            </>
          )}
        </FormRows>
        {repeated ? (
          <Notice tone="bad">{t("repeated", { code: repeated })}</Notice>
        ) : (
          <RefusalNotice refusal={add.refusal} />
        )}
        <FormFooter submitLabel={t("add")} busy={add.pending} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
