import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { countCells } from "@/components/inventory/grid/cells";
import { Input } from "@/components/ui/input";
import { isComposing } from "@/components/ui/keyboard";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useTimeFormat } from "@/components/ui/time";
import { namesOf, skuKey } from "@/lib/stock/records/sku";
import type { AisleSku } from "@/lib/stock/views/aisle";
import { type Count, countOf } from "./counts";
import type { AisleCounting } from "./use-counts";

const MIN_CODE_CHARACTERS = 3;

interface AisleTableProps {
  skus: AisleSku[];
  counting: AisleCounting;
  isBlind: boolean;
}

export function AisleTable({ skus, counting, isBlind }: AisleTableProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const day = useTimeFormat("date");
  const hasBins = skus.some(({ bin }) => bin !== null);
  /** The row as it was when it got the focus: the seller counts first, and types after. */
  const visit = useRef<Count>(undefined);

  function type(text: string): void {
    const before = visit.current;
    if (!before) return;
    const isCode = text.length >= MIN_CODE_CHARACTERS && skus.some((sku) => namesOf(sku).includes(skuKey(text)));
    const doubt = isCode ? "code" : before.doubt === "stray" ? "stray" : undefined;
    counting.put(text === before.text ? before : { sku: before.sku, text, doubt });
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const cell = event.currentTarget;
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (isComposing(event) || (!step && event.key !== "Escape")) return;
    event.preventDefault();
    if (step) return void countCells()[countCells().indexOf(cell) + step]?.focus();
    if (visit.current) counting.put(visit.current);
    cell.blur();
  }

  return (
    <Table label={t("count.list")}>
      <thead>
        <tr>
          {hasBins && <Th className="w-px">{t("count.bin")}</Th>}
          <Th>{t("stock.sku")}</Th>
          <Th className="max-sm:hidden">{t("count.lastCounted")}</Th>
          {!isBlind && <Th numeric>{t("count.expected")}</Th>}
          <Th numeric className="w-px">
            {t("count.counted")}
          </Th>
        </tr>
      </thead>
      <tbody>
        {skus.map(counting.now).map((sku) => {
          const tally = counting.sheet.byKey.get(sku.key);
          const counted = sku.countedAtMs === null ? t("count.never") : day(sku.countedAtMs);
          return (
            <Tr key={sku.key} className={clsx(counting.entry.last?.sku.key === sku.key && "bg-accent-soft/50")}>
              {hasBins && <Td className="max-w-24 truncate font-medium sm:max-w-48">{sku.bin ?? "–"}</Td>}
              <Td>
                <SkuName sku={sku} />
                {sku.countedAtMs !== null && (
                  <div className="text-muted text-xs sm:hidden">{t("count.countedOn", { day: counted })}</div>
                )}
              </Td>
              <Td className="whitespace-nowrap text-muted max-sm:hidden">{counted}</Td>
              {!isBlind && <Td numeric>{format.number(sku.units)}</Td>}
              <Td numeric>
                <Input
                  data-count={sku.key}
                  aria-label={t("count.countOf", { code: sku.code })}
                  aria-invalid={tally && countOf(tally) === undefined ? true : undefined}
                  inputMode="numeric"
                  enterKeyHint="next"
                  autoComplete="off"
                  className={clsx("w-18! scroll-mt-52 scroll-mb-24 text-right tabular-nums", tally && "font-semibold")}
                  value={tally?.text ?? ""}
                  onFocus={({ target }) => {
                    target.select();
                    // A look at another window must not start the count over.
                    if (visit.current?.sku.key !== sku.key) visit.current = tally ?? { sku, text: "" };
                  }}
                  onBlur={({ target }) => {
                    if (document.activeElement !== target) visit.current = undefined;
                  }}
                  onChange={({ target }) => type(target.value)}
                  onKeyDown={onKeyDown}
                />
              </Td>
            </Tr>
          );
        })}
      </tbody>
    </Table>
  );
}

export function SkuName({ sku }: { sku: AisleSku }): ReactNode {
  return (
    <>
      <div className="wrap-anywhere">{sku.name}</div>
      <div className="wrap-anywhere font-mono text-muted text-xs">{sku.code}</div>
    </>
  );
}
