// A receipt's lines as they are being corrected.
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LineInput, useQuantityCheck } from "@/components/lines/quantity-input";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { plainAmount } from "@/lib/stock/numbers/decimal";
import type { ReceiptLine } from "@/lib/stock/records/delivery";
import type { DeliveryView } from "@/lib/stock/views/deliveries";
import { usualCost } from "@/lib/stock/views/receiving";
import { groupBy } from "@/lib/util/group-by";
import { CostInput } from "./cost-input";
import { SkuName } from "./parts";
import { typedCost } from "./typed-cost";

type Delivery = DeliveryView["delivery"];

export interface Row {
  text: string;
  damaged: string;
  cost: string;
}

export function rowOf({ quantity, damaged, unitCost = "" }: ReceiptLine): Row {
  return { text: `${quantity}`, damaged: damaged > 0 ? `${damaged}` : "", cost: plainAmount(unitCost) };
}

/** Gives a row's line. A cost left blank is the order's. */
export function rowReader({ lines }: Delivery): (sku: string, row: Row) => ReceiptLine {
  const ordered = groupBy(lines, ({ sku }) => sku);
  return (sku, { text, damaged, cost }) => {
    const unitCost = typedCost(cost).unitCost ?? usualCost(ordered.get(sku) ?? []);
    return { sku, quantity: unitsIn(text), damaged: unitsIn(damaged), unitCost };
  };
}

interface CorrectionRowsProps {
  delivery: Delivery;
  /** By SKU. */
  rows: Map<string, Row[]>;
  onChange: (sku: string, rows: Row[]) => void;
}

export function CorrectionRows({ delivery, rows, onChange }: CorrectionRowsProps): ReactNode {
  const t = useTranslations("deliveries");
  const problemOf = useQuantityCheck();
  const lineOf = rowReader(delivery);
  const names = new Map(delivery.lines.map(({ sku, name }) => [sku, name]));
  const addable = [...names.keys()].filter((sku) => !delivery.from || !rows.has(sku));

  function rowsOf(sku: string, own: Row[]): ReactNode[] {
    const lines = own.map((row) => lineOf(sku, row));
    return own.map((row, index) => {
      const edit = (changes: Partial<Row>): void => onChange(sku, own.with(index, { ...row, ...changes }));
      const label = { sku: index === 0 ? sku : t("furtherLine", { sku, number: index + 1 }) };
      const { quantity = 0, unitCost } = lines[index] ?? {};
      const isRepeated =
        quantity > 0 && lines.slice(0, index).some((line) => line.quantity > 0 && line.unitCost === unitCost);
      return (
        <Tr key={`${sku}\n${index}`} className="align-top">
          <Td className="w-full py-2 max-sm:pl-2!">
            <SkuName sku={sku} name={names.get(sku) ?? ""} linked={false} />
          </Td>
          <Td numeric className="py-2 max-sm:px-1">
            <LineInput
              label={t("receive.arrivedOf", label)}
              className="w-15 sm:w-24"
              required
              value={row.text}
              error={problemOf(row.text, { min: 0 })}
              onText={(text) => edit({ text })}
            />
          </Td>
          <Td numeric className="py-2 max-sm:px-1">
            <LineInput
              label={t("receive.damagedOf", label)}
              className="w-14 sm:w-24"
              value={row.damaged}
              error={problemOf(row.damaged, { min: 0, max: quantity })}
              onText={(damaged) => edit({ damaged })}
            />
          </Td>
          {!delivery.from && (
            <Td numeric className="py-2 max-sm:pr-2! max-sm:pl-1">
              <CostInput
                {...label}
                className="w-18 sm:w-28"
                usual={row.cost ? undefined : unitCost}
                value={row.cost}
                isRepeated={isRepeated}
                onText={(cost) => edit({ cost })}
              />
            </Td>
          )}
        </Tr>
      );
    });
  }

  return (
    <>
      <Card>
        <Table label={t("lines")}>
          <thead>
            <tr>
              <Th className="max-sm:pl-2!">{t("header.sku")}</Th>
              <Th numeric>{t("receive.arrived")}</Th>
              <Th numeric>{t("receive.damaged")}</Th>
              {!delivery.from && (
                <Th numeric className="max-sm:pr-2!">
                  {t("receipts.paid")}
                </Th>
              )}
            </tr>
          </thead>
          <tbody>{[...rows].flatMap(([sku, own]) => rowsOf(sku, own))}</tbody>
        </Table>
      </Card>
      {addable.length > 0 && (
        <Select
          aria-label={t("correct.add")}
          className="sm:max-w-72"
          value=""
          onChange={({ target: { value: sku } }) =>
            onChange(sku, [...(rows.get(sku) ?? []), { text: "0", damaged: "", cost: "" }])
          }
        >
          <option value="">{t("correct.add")}</option>
          {addable.map((sku) => (
            <option key={sku} value={sku}>
              {sku}
            </option>
          ))}
        </Select>
      )}
    </>
  );
}
