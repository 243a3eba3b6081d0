import { Trash2 } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useMoney } from "@/components/ui/use-money";
import { totalCost, worthOf } from "@/lib/stock/decimal";
import { contentOf, type DraftForm, type FormLine } from "./draft-form";
import { LineInput } from "./line-input";
import { SkuName } from "./parts";
import { typedCost, typedUnits } from "./typed";

interface DraftLinesProps {
  form: DraftForm;
  currency: string;
  onChange: (edit: (lines: FormLine[]) => FormLine[]) => void;
}

export function DraftLines({ form, currency, onChange }: DraftLinesProps): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const money = useMoney(currency);
  const { from, lines } = form;
  if (lines.length === 0) return <EmptyState title={t("draft.noLines")} description={t("draft.noLinesHelp")} />;

  const read = contentOf(form).lines;
  const totals = { skus: lines.length, units: read.reduce((total, { quantity }) => total + quantity, 0) };
  return (
    <>
      <Table label={t("lines")}>
        <thead>
          <tr>
            <Th>{t("header.sku")}</Th>
            {from && <Th numeric>{t("draft.there")}</Th>}
            <Th numeric>{t("header.quantity")}</Th>
            {!from && <Th numeric>{t("header.unitCost", { currency })}</Th>}
            {!from && (
              <Th numeric className="max-sm:hidden">
                {t("amount")}
              </Th>
            )}
            <Th>
              <span className="sr-only">{t("draft.remove")}</span>
            </Th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ sku, facts, quantity, cost }) => {
            const units = typedUnits(quantity);
            const { unitCost, problem } = typedCost(cost);
            const edit = (changes: Partial<FormLine>): void =>
              onChange((all) => all.map((line) => (line.sku === sku ? { ...line, ...changes } : line)));
            return (
              <Tr key={sku} className="align-top">
                <Td className="w-full py-2">
                  <SkuName sku={sku} name={facts?.name ?? t("draft.archived")} linked={false} />
                </Td>
                {from && (
                  <Td numeric className="pt-4 text-muted">
                    {format.number(new Map(facts?.levels).get(from) ?? 0)}
                  </Td>
                )}
                <Td numeric className="py-2">
                  <LineInput
                    label={t("quantityOf", { sku })}
                    className="w-18 sm:w-24"
                    value={quantity}
                    error={units ? undefined : t("error.quantity")}
                    onText={(text) => edit({ quantity: text })}
                  />
                </Td>
                {!from && (
                  <Td numeric className="py-2">
                    <LineInput
                      label={t("costOf", { sku })}
                      className="w-22 sm:w-28"
                      inputMode="decimal"
                      value={cost}
                      error={problem && t(`error.${problem}`)}
                      onText={(text) => edit({ cost: text })}
                    />
                  </Td>
                )}
                {!from && (
                  <Td numeric className="pt-4 max-sm:hidden">
                    {unitCost && money.sum(worthOf(units ?? 0, unitCost))}
                  </Td>
                )}
                <Td className="py-2.5 max-sm:pr-1! max-sm:pl-0">
                  <Button
                    variant="ghost"
                    size="icon"
                    aria-label={t("draft.removeOf", { sku })}
                    onClick={() => onChange((all) => all.filter((line) => line.sku !== sku))}
                  >
                    <Trash2 />
                  </Button>
                </Td>
              </Tr>
            );
          })}
        </tbody>
      </Table>
      <p className="border-t px-4 py-3 text-right font-medium tabular-nums">
        {t("totals", totals)}
        {read.some(({ unitCost }) => unitCost) && ` · ${money.sum(totalCost(read))}`}
      </p>
    </>
  );
}
