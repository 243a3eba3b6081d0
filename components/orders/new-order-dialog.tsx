import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { placeOrderAction } from "@/app/shops/[shopId]/orders/actions";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { useShop } from "@/components/shell/shop";
import { SkuField } from "@/components/sku/sku-field";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormRows } from "@/components/ui/form-rows";
import { Input, Select } from "@/components/ui/input";
import { QuantityInput } from "@/components/ui/quantity-input";
import { useToast } from "@/components/ui/toast";
import { MAX_ID_CHARACTERS, MAX_QUANTITY } from "@/lib/stock/limits";

const HOLD_SECONDS = { quarter: 900, hour: 3_600, day: 86_400, week: 604_800 };
const HOLDS = Object.keys(HOLD_SECONDS) as (keyof typeof HOLD_SECONDS)[];

export function NewOrderDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const router = useRouter();
  const toast = useToast();
  const place = useShopAction(placeOrderAction);
  const [suggestedId] = useState(() => `M-${newId().slice(0, 10).toUpperCase()}`);
  const [rows, setRows] = useState([0]);
  const idTaken = place.refusal?.code === "id_reused" || place.refusal?.code === "order_cancelled";

  function orderFrom(fields: Record<string, string>): object {
    return {
      id: fields.id?.trim(),
      buyer: fields.buyer?.trim() || undefined,
      lines: rows.map((row) => ({ sku: fields[`sku${row}`], quantity: Number(fields[`quantity${row}`]) })),
      ...(fields.hold ? { holdSeconds: Number(fields.hold) } : { paid: true }),
    };
  }

  return (
    <Dialog size="md" title={t("orders.new.title")} description={t("orders.new.help")} onClose={onClose}>
      <WriteForm
        action={place}
        input={orderFrom}
        onDone={({ order: { id }, replayed }, _sent, resent) => {
          toast(t(replayed && !resent ? "orders.new.existed" : "orders.new.done", { id }));
          router.push(shop.href("/order", { id }));
        }}
        explained={idTaken}
        submitLabel={t("orders.new.submit")}
        onCancel={onClose}
      >
        <FormRows
          rows={rows}
          onChange={setRows}
          addLabel={t("orders.new.addLine")}
          removeLabel={(index) => t("orders.new.removeLine", { number: index + 1 })}
          rowClassName="grid grid-cols-[1fr_5.5rem_auto] items-start gap-2"
          removeClassName="mt-7"
        >
          {(row, index) => (
            <>
              <SkuField name={`sku${row}`} label={t("orders.new.sku", { number: index + 1 })} autoFocus={row > 0} />
              <Field label={t("orders.quantity")}>
                <QuantityInput name={`quantity${row}`} defaultValue={1} max={MAX_QUANTITY} required />
              </Field>
            </>
          )}
        </FormRows>
        <div className="grid gap-4 border-t pt-4 sm:grid-cols-2">
          <Field label={t("orders.new.id")} error={idTaken && t("orders.new.idTaken")}>
            <Input
              name="id"
              defaultValue={suggestedId}
              autoComplete="off"
              pattern=".*\S.*"
              maxLength={MAX_ID_CHARACTERS}
              required
            />
          </Field>
          <Field label={t("orders.new.buyer")}>
            <Input name="buyer" autoComplete="off" maxLength={MAX_ID_CHARACTERS} />
          </Field>
          <Field label={t("orders.new.payment")} className="sm:col-span-2">
            <Select name="hold">
              <option value="">{t("orders.new.paid")}</option>
              {HOLDS.map((hold) => (
                <option key={hold} value={HOLD_SECONDS[hold]}>
                  {t(`orders.new.hold.${hold}`)}
                </option>
              ))}
            </Select>
          </Field>
        </div>
      </WriteForm>
    </Dialog>
  );
}
