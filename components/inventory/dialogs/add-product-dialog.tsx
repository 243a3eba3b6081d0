import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { lookUp } from "@/components/lines/look-up";
import { QuantityInput } from "@/components/lines/quantity-input";
import { useShop } from "@/components/shell/shop";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormRows } from "@/components/ui/form-rows";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { MAX_ID_CHARACTERS, MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { skuKey } from "@/lib/stock/records/sku";
import { type Refusal, type Result, UNAVAILABLE } from "@/lib/stock/results";
import { TakenCodes } from "./taken-codes";

type Addition = { skus: { code: string; name: string; actual: number }[] } & ({ productId: string } | { name: string });

interface AddProductDialogProps {
  /** To add SKUs to a product that is already there. */
  product?: { id: string; name: string };
  onClose: () => void;
}

export function AddProductDialog({ product, onClose }: AddProductDialogProps): ReactNode {
  const t = useTranslations("inventory.form");
  const toast = useToast();
  const shop = useShop();
  const add = useShopAction(product ? "addSkus" : "addProduct", {
    onSecondTry: (refusal, sent) => unlessAdded(shop.id, sent as Addition, refusal),
  });
  const [rows, setRows] = useState([0]);
  // The key of each row's code, as last submitted.
  const [keys, setKeys] = useState(new Map<number, string>());
  const [repeated, setRepeated] = useState<string>();
  const refusedCodes = add.refusal?.code === "sku_exists" ? add.refusal.lines.map(({ sku }) => sku) : undefined;
  const taken = refusedCodes?.filter((code) => rows.some((row) => keys.get(row) === skuKey(code)));

  function input(fields: Record<string, string>): Addition | undefined {
    const text = (name: string): string => fields[name]?.trim() ?? "";
    const skus = rows.map((row) => ({
      code: text(`code-${row}`),
      name: text(`name-${row}`),
      actual: unitsIn(fields[`actual-${row}`]),
    }));
    const twice = skus.find(
      ({ code }, index) => skus.findIndex((other) => skuKey(other.code) === skuKey(code)) < index,
    );
    setRepeated(twice?.code);
    setKeys(new Map(rows.map((row) => [row, skuKey(text(`code-${row}`))])));
    if (twice) return undefined;
    return product ? { productId: product.id, skus } : { name: text("name"), skus };
  }

  function dropRestored(key: string): void {
    const others = rows.filter((row) => keys.get(row) !== key);
    if (others.length > 0) setRows(others);
    else onClose();
  }

  return (
    <Dialog title={product ? t("addTo", { name: product.name }) : t("addProduct")} size="md" onClose={onClose}>
      <WriteForm
        action={add}
        input={input}
        onDone={(_, { skus }) => {
          toast(t("added", { count: skus.length }));
          onClose();
        }}
        explained={taken !== undefined}
        submitLabel={t("add")}
        onCancel={onClose}
      >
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
          rowClassName="grid grid-cols-[1fr_1fr_5.5rem_auto] items-end gap-2 sm:grid-cols-[1fr_1fr_6rem_auto]"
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
                <QuantityInput name={`actual-${row}`} min={0} defaultValue={0} required />
              </Field>
            </>
          )}
        </FormRows>
        {repeated && <Notice tone="bad">{t("repeated", { code: repeated })}</Notice>}
        {taken && <TakenCodes codes={taken} onRestored={dropRestored} />}
      </WriteForm>
    </Dialog>
  );
}

/** Sent again after a lost answer, an addition is refused by its own SKUs. It is done if they are just as it asked. */
async function unlessAdded(shopId: number, sent: Addition, refusal: Refusal): Promise<Result> {
  if (refusal.code !== "sku_exists") return refusal;
  const codes = sent.skus.map(({ code }) => code);
  const found = await lookUp(shopId, codes);
  const lines = found.ok ? codes.flatMap((code) => found.find(code) ?? []) : [];
  // With fewer, Redis has SKUs that are still on their way to MySQL.
  if (lines.length < refusal.lines.length) return UNAVAILABLE;
  const added = sent.skus.every(({ code, name, actual }) =>
    lines.some(({ sku, stock }) => {
      const inProduct = "productId" in sent ? sku.productId === sent.productId : sku.productName === sent.name;
      return inProduct && sku.code === code && sku.name === name && stock.actual === actual && !sku.archived;
    }),
  );
  return added ? { ok: true } : refusal;
}
