import { useFormatter, useTranslations } from "next-intl";
import { Fragment, type KeyboardEvent, type ReactNode, useRef } from "react";
import type { SkuLine } from "@/components/inventory/grid/rows";
import { QuantityInput } from "@/components/lines/quantity-input";
import type { LineSku, Sheet, Tally } from "@/components/lines/use-sheet";
import { Td, Th, Tr } from "@/components/ui/table";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { unitsAt } from "@/lib/stock/records/location";
import { skuKey } from "@/lib/stock/records/sku";
import type { LineProblem } from "@/lib/stock/results";
import { useMoveWording } from "./move-refusal";
import { useLocations } from "./use-locations";

export interface MoveLine extends Tally {
  /** Scanned or pasted, and so shown first. */
  pinned?: boolean;
}

interface MoveTableProps {
  skus: LineSku[];
  /** Of as many as have been read so far. */
  stocks: SkuLine[];
  from: string;
  to: string;
  sheet: Pick<Sheet<MoveLine>, "byKey" | "put">;
  problems: LineProblem[];
}

export function MoveTable({ skus, stocks, from, to, sheet, problems }: MoveTableProps): ReactNode {
  const t = useTranslations("moves");
  const format = useFormatter();
  const word = useMoveWording();
  const { nameOf } = useLocations();
  const body = useRef<HTMLTableSectionElement>(null);
  const problemOf = new Map(problems.map((problem) => [skuKey(problem.sku), problem]));
  const stockOf = new Map(stocks.map((line) => [line.sku.key, line]));

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    const cells = [...(body.current?.querySelectorAll("input") ?? [])];
    cells[cells.indexOf(event.currentTarget) + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
  }

  return (
    <div className="max-h-[42dvh] overflow-y-auto rounded-lg border">
      <table aria-label={t("lines")} className="w-full">
        <thead>
          <tr>
            <Th>{t("sku")}</Th>
            {[from, to].map((id) => (
              <Th
                key={id}
                numeric
                className={id === to ? "max-w-32 truncate max-sm:hidden" : "max-w-20 truncate sm:max-w-32"}
              >
                {nameOf(id)}
              </Th>
            ))}
            <Th numeric className="w-24 sm:w-32">
              {t("units")}
            </Th>
          </tr>
        </thead>
        <tbody ref={body}>
          {skus.map((sku) => {
            const problem = problemOf.get(skuKey(sku.code));
            const [line, known] = [sheet.byKey.get(sku.key), stockOf.get(sku.key)];
            const quantity = unitsIn(line?.text);
            const [source, target] = known ? [from, to].map((id) => unitsAt(known.stock, id)) : [];
            return (
              <Fragment key={sku.key}>
                <Tr className={quantity > 0 ? "bg-accent-soft/50" : undefined}>
                  <Td className="wrap-anywhere">
                    <span className="block font-mono text-[12.5px]">{sku.code}</span>
                    <span className="block text-muted text-xs">
                      {[sku.name, new Map(known?.sku.bins).get(from)].filter(Boolean).join(" · ")}
                    </span>
                  </Td>
                  <Td numeric>{source !== undefined && format.number(source)}</Td>
                  <Td numeric className="text-muted max-sm:hidden">
                    {target !== undefined && format.number(target)}
                  </Td>
                  <Td>
                    <QuantityInput
                      aria-label={t("unitsOf", { code: sku.code })}
                      aria-invalid={problem || quantity > (source ?? quantity) ? true : undefined}
                      min={0}
                      value={line?.text ?? ""}
                      onChange={({ target: { value: text } }) =>
                        sheet.put([{ ...line, sku, text }], text === "" && !line?.pinned ? [sku.key] : [])
                      }
                      onKeyDown={onKeyDown}
                    />
                  </Td>
                </Tr>
                {problem && (
                  <tr>
                    <td colSpan={4} className="wrap-anywhere px-4 pb-2 text-[13px] text-bad">
                      {word(problem)}
                    </td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
      {skus.length === 0 && <p className="border-t p-4 text-muted">{t("empty", { name: nameOf(from) })}</p>}
    </div>
  );
}
