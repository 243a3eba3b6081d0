import { Gift, Trash2 } from "lucide-react";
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
import { MAX_LINES } from "@/lib/stock/limits";
import { totalCost, worthOf } from "@/lib/stock/numbers/decimal";
import { FREE } from "@/lib/stock/views/receiving";
import { groupBy } from "@/lib/util/group-by";
import { CostInput } from "./cost-input";
import { type FormLine, freeLineBeside, keyOfSku, readLines } from "./draft-form";
import { SkuName } from "./parts";

interface DraftLinesProps {
  from: string | null;
  currency: string;
  sheet: Pick<Sheet<FormLine>, "tallies" | "put">;
  /** Of an order that has been sent, by a SKU's key. */
  soFar?: (key: string) => { ordered: number; received: number };
}

export function DraftLines({ from, sheet, currency, soFar }: DraftLinesProps): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const money = useMoney(currency);
  const problemOf = useQuantityCheck();
  const lines = sheet.tallies;
  const bySku = groupBy(lines, keyOfSku);
  const body = { location: from ?? undefined, keys: [...bySku.keys()] };
  const live = useRead("aisle-skus", body, { enabled: lines.length > 0 }).data;
  const atSource = new Map(live?.skus.map((sku) => [sku.key, sku]));
  if (lines.length === 0) return <EmptyState title={t("draft.noLines")} description={t("draft.noLinesHelp")} />;

  const read = readLines(lines);
  const totals = { skus: bySku.size, units: unitsOf(read) };

  function rowsOf(skuKey: string, own: FormLine[]): ReactNode[] {
    const [typed, there] = [readLines(own), atSource.get(skuKey)];
    const { ordered = 0, received = 0 } = soFar?.(skuKey) ?? {};
    // A supplier may have sent more than was ordered.
    const isBelowReceived = unitsOf(typed) < Math.min(ordered, received);
    const mayAddFree = !from && lines.length < MAX_LINES && typed.every(({ unitCost }) => unitCost !== FREE);
    return own.map((line, index) => {
      const { key, code, name } = line.sku;
      const sku = index === 0 ? code : t("furtherLine", { sku: code, number: index + 1 });
      const { quantity = 0, unitCost } = typed[index] ?? {};
      const edit = (changes: Partial<FormLine>): void => sheet.put([{ ...line, ...changes }]);
      const about = there?.archived
        ? t("draft.archived")
        : index > 0 && unitCost === FREE
          ? t("draft.freeUnits")
          : name;
      return (
        <Tr key={key} className="align-top">
          <Td className="w-full py-2">
            <SkuName sku={there?.code ?? code} name={about} linked={false} />
            {index === 0 && received > 0 && (
              <div className="text-muted text-xs">{t("amend.received", { received })}</div>
            )}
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
              error={
                problemOf(line.text.trim() || "0") ??
                (index === 0 && isBelowReceived ? t("amend.belowReceived", { received }) : undefined)
              }
              onText={(text) => edit({ text })}
            />
          </Td>
          {!from && (
            <Td numeric className="py-2">
              <CostInput
                sku={sku}
                className="w-20 sm:w-28"
                value={line.cost}
                isRepeated={typed.slice(0, index).some((other) => other.unitCost === unitCost)}
                onText={(cost) => edit({ cost })}
              />
            </Td>
          )}
          {!from && (
            <Td numeric className="pt-4 max-sm:hidden">
              {unitCost && money.sum(worthOf(quantity, unitCost))}
            </Td>
          )}
          <Td className="py-2.5 max-sm:pr-1! max-sm:pl-0">
            <div className="flex justify-end">
              {index === 0 && mayAddFree && (
                <Button
                  variant="ghost"
                  size="icon"
                  title={t("draft.addFreeOf", { sku })}
                  aria-label={t("draft.addFreeOf", { sku })}
                  className="lg:w-auto lg:px-2 lg:text-[13px]"
                  onClick={() => sheet.put([freeLineBeside(line, own)])}
                >
                  <Gift />
                  <span className="max-lg:hidden">{t("draft.addFree")}</span>
                </Button>
              )}
              <Button
                variant="ghost"
                size="icon"
                aria-label={t("draft.removeOf", { sku })}
                disabled={received > 0 && own.length === 1}
                onClick={() => sheet.put([], [key])}
              >
                <Trash2 />
              </Button>
            </div>
          </Td>
        </Tr>
      );
    });
  }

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
        <tbody>{[...bySku].flatMap(([key, own]) => rowsOf(key, own))}</tbody>
      </Table>
      <p className="border-t px-4 py-3 text-right font-medium tabular-nums">
        {t("totals", totals)}
        {!from && read.some(({ unitCost }) => unitCost) && ` · ${money.sum(totalCost(read))}`}
      </p>
    </>
  );
}
