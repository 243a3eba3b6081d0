import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuName } from "@/components/deliveries/parts";
import { ShopLink } from "@/components/shell/links";
import { Badge } from "@/components/ui/badge";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useMoney } from "@/components/ui/use-money";
import { fromMinor, toMinor } from "@/lib/stock/numbers/decimal";
import type { Reason } from "@/lib/stock/records/ledger";
import { FIGURES, type Figure, type FigureName, type Movements, roundingOf, signOf } from "@/lib/stock/views/movements";

/** Without `sku`, the whole shop's. */
export interface Opened {
  figure: FigureName;
  reason?: Reason;
  sku?: string;
}

interface FiguresProps {
  movements: Movements;
  onOpen: (opened: Opened) => void;
}

/** On a phone the figures scroll past it. */
const PINNED = "max-lg:sticky max-lg:left-0 max-lg:bg-surface";

function signBefore(figure: FigureName): string {
  if (figure === "opening") return "";
  if (figure === "closing") return "=";
  return signOf(figure) < 0 ? "−" : "+";
}

function isNothing({ units, value }: Figure): boolean {
  return units === 0 && toMinor(value ?? "0") === 0n;
}

export function Totals({ movements, onOpen }: FiguresProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { from, to, currency, totals } = movements;
  const money = useMoney(currency);

  const rounding = roundingOf(totals, currency);

  function amount(opened: Opened, figure: Figure<string>): ReactNode {
    const text = money.sum(figure.value);
    if (opened.figure !== "opening" && opened.figure !== "closing")
      return (
        <button type="button" className="link" onClick={() => onOpen(opened)}>
          {text}
        </button>
      );
    const next = opened.figure === "opening" ? from : to;
    if (next === null) return text;
    return (
      <ShopLink path="/value" params={{ at: new Date(Date.parse(next) - 1).toISOString() }}>
        {text}
      </ShopLink>
    );
  }

  return (
    <Table label={t("value.total")}>
      <thead>
        <tr>
          <Th className="w-full">{t("value.monthEnd.allSkus")}</Th>
          <Th numeric>{t("value.header.units")}</Th>
          <Th numeric className="sm:min-w-36">
            {t("value.title")}
          </Th>
        </tr>
      </thead>
      <tbody>
        {FIGURES.flatMap((figure) => [
          figure === "closing" && rounding !== 0n && (
            <Tr key="rounding" className="text-[13px] text-muted">
              <Td colSpan={2}>
                <span className="inline-block w-4">+</span>
                {t("value.monthEnd.rounding")}
              </Td>
              <Td numeric>{money.sum(fromMinor(rounding))}</Td>
            </Tr>
          ),
          <Tr key={figure} className={figure === "opening" || figure === "closing" ? "font-semibold" : undefined}>
            <Td>
              <span className="inline-block w-4 text-muted">{signBefore(figure)}</span>
              {t(`value.figure.${figure}`)}
              <span className="ml-3 font-normal text-[13px] text-muted max-md:hidden">
                {t(`value.figureHelp.${figure}`)}
              </span>
            </Td>
            <Td numeric>{figure !== "revalued" && format.number(totals[figure].units)}</Td>
            <Td numeric>{amount({ figure }, totals[figure])}</Td>
          </Tr>,
          ...(figure === "lost" ? totals.lostByReason : []).map(({ reason, ...lost }) => (
            <tr key={`lost ${reason}`} className="text-[13px] text-muted *:h-7">
              <Td>
                <span className="pl-8">{t(`stock.reason.${reason}`)}</span>
              </Td>
              <Td numeric>{format.number(lost.units)}</Td>
              <Td numeric>{amount({ figure, reason }, lost)}</Td>
            </tr>
          )),
        ])}
      </tbody>
    </Table>
  );
}

export function FiguresBySku({ movements: { currency, items }, onOpen }: FiguresProps): ReactNode {
  const t = useTranslations();
  const money = useMoney(currency);
  return (
    <Table label={t("value.bySku")}>
      <thead>
        <tr>
          <Th className={`min-w-36 ${PINNED}`}>{t("stock.sku")}</Th>
          {FIGURES.map((figure) => (
            <Th key={figure} numeric>
              {t(`value.figure.${figure}`)}
            </Th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map(({ sku, name, ...figures }) => (
          <Tr key={sku}>
            <Td className={`py-1.5 ${PINNED}`}>
              <SkuName sku={sku} name={name} />
              {figures.closing.value === null && <Badge tone="warn">{t("value.noCost")}</Badge>}
            </Td>
            {FIGURES.map((figure) => {
              const { units, value } = figures[figure];
              return (
                <Td key={figure} numeric>
                  {isNothing(figures[figure]) ? (
                    <span className="text-muted">–</span>
                  ) : (
                    <button type="button" className="text-right" onClick={() => onOpen({ figure, sku })}>
                      {value !== null && <span className="link block">{money.sum(value)}</span>}
                      {units !== 0 && (
                        <span className={value === null ? "link" : "block text-muted text-xs"}>
                          {t("activity.units", { count: units })}
                        </span>
                      )}
                    </button>
                  )}
                </Td>
              );
            })}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
