import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMilliseconds } from "@/components/simulator/use-milliseconds";
import { useFinding, VERDICT_TONES } from "@/components/simulator/verdict";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stat";
import type { Outcome, Plan } from "@/lib/stock/simulation";

export function FlashSaleResult({ plan, outcome }: { plan: Plan; outcome: Outcome }): ReactNode {
  const t = useTranslations("simulator.figures");
  const format = useFormatter();
  const milliseconds = useMilliseconds();
  const finding = useFinding();
  return (
    <>
      <Stats>
        <Stat label={t("sold")} value={format.number(outcome.sold)} />
        <Stat label={t("refused")} value={format.number(outcome.refused)} />
        <Stat label={t("oversold")} value={format.number(outcome.oversold)} tone={outcome.oversold ? "bad" : "good"} />
        <Stat label={t("perSecond")} value={format.number(Math.round(outcome.perSecond))} />
        <Stat label={t("p99Ms")} value={milliseconds(outcome.p99Ms)} />
      </Stats>
      <Notice tone={VERDICT_TONES[outcome.verdict]}>{finding(outcome, plan)}</Notice>
    </>
  );
}
