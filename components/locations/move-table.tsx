import { useFormatter, useTranslations } from "next-intl";
import { Fragment, type KeyboardEvent, type ReactNode, useRef } from "react";
import type { SkuLine } from "@/components/inventory/rows";
import { QuantityInput } from "@/components/ui/quantity-input";
import { Td, Th, Tr } from "@/components/ui/table";
import { MAX_QUANTITY } from "@/lib/stock/limits";
import { unitsAt } from "@/lib/stock/location";
import type { LineProblem } from "@/lib/stock/results";
import { skuKey } from "@/lib/stock/sku";
import { useMoveWording } from "./move-refusal";
import { useLocations } from "./use-locations";
import type { MoveLines } from "./use-move-lines";

interface MoveTableProps {
  rows: SkuLine[];
  from: string;
  to: string;
  move: MoveLines;
  problems: LineProblem[];
}

export function MoveTable({ rows, from, to, move, problems }: MoveTableProps): ReactNode {
  const t = useTranslations("moves");
  const format = useFormatter();
  const word = useMoveWording();
  const { nameOf } = useLocations();
  const body = useRef<HTMLTableSectionElement>(null);
  const problemOf = new Map(problems.map((problem) => [skuKey(problem.sku), problem]));

  /** Enter goes on to the next row. It must not send the move, as a scanner ends with it. */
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
          {rows.map(({ sku, stock }) => {
            const problem = problemOf.get(sku.key);
            const quantity = move.lines.get(sku.key)?.quantity ?? "";
            return (
              <Fragment key={sku.key}>
                <Tr className={Number(quantity) > 0 ? "bg-accent-soft/50" : undefined}>
                  <Td className="wrap-anywhere">
                    <span className="block font-mono text-[12.5px]">{sku.code}</span>
                    <span className="block text-muted text-xs">
                      {[sku.productName, sku.name, new Map(sku.bins).get(from)].filter(Boolean).join(" · ")}
                    </span>
                  </Td>
                  <Td numeric>{format.number(unitsAt(stock, from))}</Td>
                  <Td numeric className="text-muted max-sm:hidden">
                    {format.number(unitsAt(stock, to))}
                  </Td>
                  <Td>
                    <QuantityInput
                      aria-label={t("unitsOf", { code: sku.code })}
                      aria-invalid={problem || Number(quantity) > unitsAt(stock, from) ? true : undefined}
                      min={0}
                      max={MAX_QUANTITY}
                      value={quantity}
                      onFocus={(event) => event.target.select()}
                      onChange={(event) => move.type(sku, event.target.value)}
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
      {rows.length === 0 && <p className="border-t p-4 text-muted">{t("empty", { name: nameOf(from) })}</p>}
    </div>
  );
}
