import { Trash2 } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRead } from "@/components/data/use-read";
import { LineInput, useQuantityCheck } from "@/components/lines/quantity-input";
import type { Sheet } from "@/components/lines/use-sheet";
import { unitsOf } from "@/components/orders/line-list";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useMoney } from "@/components/ui/use-money";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { totalCost, worthOf } from "@/lib/stock/numbers/decimal";
import { contentOf, type DraftForm, type FormLine } from "./draft-form";
import { SkuName } from "./parts";
import { typedCost } from "./typed-cost";

interface DraftLinesProps {
  form: DraftForm;
  currency: string;
  sheet: Pick<Sheet<FormLine>, "tallies" | "put">;
}

export function DraftLines({ form, sheet, currency }: DraftLinesProps): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const money = useMoney(currency);
  const costError = useTranslations("lines.error");
  const problemOf = useQuantityCheck();
  const [{ from }, lines] = [form, sheet.tallies];
  const body = { location: from ?? undefined, keys: lines.map(({ sku }) => sku.key) };
  const live = useRead("aisle-skus", body, { enabled: lines.length > 0 }).data;
  const atSource = new Map(live?.skus.map((sku) => [sku.key, sku]));
  if (lines.length === 0) return <EmptyState title={t("draft.noLines")} description={t("draft.noLinesHelp")} />;

  const read = contentOf(form, lines).lines;
  const totals = { skus: lines.length, units: unitsOf(read) };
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
          {lines.map((line) => {
            const { key, code: sku, name } = line.sku;
            const [units, there] = [unitsIn(line.text), atSource.get(key)];
            const { unitCost, problem } = typedCost(line.cost);
            const edit = (changes: Partial<FormLine>): void => sheet.put([{ ...line, ...changes }]);
            return (
              <Tr key={sku} className="align-top">
                <Td className="w-full py-2">
                  <SkuName sku={sku} name={there?.archived ? t("draft.archived") : name} linked={false} />
                </Td>
                {from && (
                  <Td numeric className="pt-4 text-muted">
                    {there && format.number(there.units)}
                  </Td>
                )}
                <Td numeric className="py-2">
                  <LineInput
                    label={t("quantityOf", { sku })}
                    className="w-18 sm:w-24"
                    value={line.text}
                    error={problemOf(line.text.trim() || "0")}
                    onText={(text) => edit({ text })}
                  />
                </Td>
                {!from && (
                  <Td numeric className="py-2">
                    <LineInput
                      label={t("costOf", { sku })}
                      className="w-22 sm:w-28"
                      inputMode="decimal"
                      value={line.cost}
                      error={problem && costError(problem)}
                      onText={(text) => edit({ cost: text })}
                    />
                  </Td>
                )}
                {!from && (
                  <Td numeric className="pt-4 max-sm:hidden">
                    {unitCost && money.sum(worthOf(units, unitCost))}
                  </Td>
                )}
                <Td className="py-2.5 max-sm:pr-1! max-sm:pl-0">
                  <Button
                    variant="ghost"
                    size="icon"
                    aria-label={t("draft.removeOf", { sku })}
                    onClick={() => sheet.put([], [key])}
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
