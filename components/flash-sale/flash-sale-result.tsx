import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { VERDICT_TONES } from "@/components/simulator/verdict-tones";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { Stat, Stats } from "@/components/ui/stat";
import { useMilliseconds } from "@/components/ui/use-milliseconds";
import type { HeatOutcome, Plan } from "@/lib/stock/simulation";
import { describeFinding } from "@/lib/stock/views/simulation-words";

export function FlashSaleResult({ plan, outcome }: { plan: Plan; outcome: HeatOutcome }): ReactNode {
  const t = useTranslations("simulator");
  const sales = useTranslations("sales");
  const format = useFormatter();
  const milliseconds = useMilliseconds();
  return (
    <>
      <Stats>
        <Stat label={t("figures.sold")} value={format.number(outcome.sold)} />
        <Stat label={t("figures.refused")} value={format.number(outcome.refused)} />
        <Stat
          label={t("figures.oversold")}
          value={format.number(outcome.oversold)}
          tone={outcome.oversold ? "bad" : "good"}
        />
        <Stat label={t("figures.perSecond")} value={format.number(Math.round(outcome.perSecond))} />
        <Stat label={t("figures.p99Ms")} value={milliseconds(outcome.p99Ms)} />
      </Stats>
      {outcome.items && (
        <ul aria-label={sales("bySku")} className="grid grid-cols-2 gap-x-6 gap-y-3 sm:grid-cols-3">
          {outcome.items.map(({ sku, sold, forSale }) => (
            <li key={sku} className="grid content-end gap-1 text-[13px]">
              <div className="flex justify-between gap-2">
                <span className="wrap-anywhere">{sku}</span>
                <span className="shrink-0 text-muted tabular-nums">{sales("soldOf", { sold, quota: forSale })}</span>
              </div>
              <Progress label={sales("soldOfSku", { sku })} value={sold} max={forSale} />
            </li>
          ))}
        </ul>
      )}
      <Notice tone={VERDICT_TONES[outcome.verdict]}>{describeFinding(t, outcome, plan)}</Notice>
    </>
  );
}
