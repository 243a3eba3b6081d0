import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { QuantityInput } from "@/components/lines/quantity-input";
import { SkuField } from "@/components/sku/sku-field";
import { Field } from "@/components/ui/field";
import { FormRows } from "@/components/ui/form-rows";
import type { Line } from "@/lib/stock/commands";
import { unitsIn } from "@/lib/stock/numbers/counts";

interface NewLineFieldsProps {
  rows: number[];
  onChange: (rows: number[]) => void;
  /** How many lines the order has already. */
  after?: number;
}

/** A SKU and a quantity for each line that an order gains. */
export function NewLineFields({ rows, onChange, after = 0 }: NewLineFieldsProps): ReactNode {
  const t = useTranslations("orders");
  return (
    <FormRows
      rows={rows}
      onChange={onChange}
      minRows={after > 0 ? 0 : 1}
      addLabel={t("new.addLine")}
      removeLabel={(index) => t("new.removeLine", { number: after + index + 1 })}
      rowClassName="grid grid-cols-[1fr_5.5rem_auto] items-start gap-2"
      removeClassName="mt-7"
    >
      {(row, index) => (
        <>
          <SkuField name={`sku${row}`} label={t("new.sku", { number: after + index + 1 })} autoFocus={row > 0} />
          <Field label={t("quantity")}>
            <QuantityInput name={`quantity${row}`} defaultValue={1} required />
          </Field>
        </>
      )}
    </FormRows>
  );
}

export function newLinesOf(rows: number[], fields: Record<string, string>): Line[] {
  return rows.map((row) => ({ sku: fields[`sku${row}`] ?? "", quantity: unitsIn(fields[`quantity${row}`]) }));
}
