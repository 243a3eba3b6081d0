import { Square } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { useShop } from "@/components/shell/shop";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { useWording } from "@/components/wording/use-wording";
import type { Refusal } from "@/lib/stock/results";
import { type NotStarted, progressOf, type Run, type RunStatus } from "@/lib/stock/simulation";
import { useRunWording } from "./use-run-wording";

const STATUS_TONES: Record<RunStatus, Tone> = {
  running: "info",
  finished: "neutral",
  stopped: "warn",
  failed: "bad",
  interrupted: "bad",
};

/** Slowly otherwise, to notice a run that a colleague starts. */
export function pollWhileRunning(view: { run: Run | null } | undefined): number {
  return view?.run?.status === "running" ? 250 : 3_000;
}

export function RunBadge({ status }: { status: RunStatus }): ReactNode {
  const t = useTranslations("simulator.status");
  return <Badge tone={STATUS_TONES[status]}>{t(status)}</Badge>;
}

export function StartRefusal({ refusal }: { refusal: Refusal | NotStarted | null }): ReactNode {
  const t = useTranslations("simulator");
  if (refusal?.code === "simulator_busy") return <Notice tone="warn">{t("busy")}</Notice>;
  if (refusal?.code === "store_away") return <Notice tone="bad">{t("storeAway")}</Notice>;
  return <RefusalNotice refusal={refusal} />;
}

/** Progress and a Stop button while a run goes on; afterwards, how it ended. */
export function RunStatusLine({ run }: { run: Run }): ReactNode {
  const t = useTranslations("simulator");
  const shop = useShop();
  const [wording, words] = [useRunWording(), useWording()];
  const stop = useShopAction("stopRun", { about: `${run.id} ${run.stopRequested}` });
  const stopping = stop.pending || run.stopRequested;
  const { plan, heats, status } = run;
  const heat = heats.at(-1);

  if (status !== "running") {
    return (
      <>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-[13px] text-muted">
          <RunBadge status={status} />
          <Time at={run.startedAtMs} style="precise" />
          <span>{wording.crowd(plan)}</span>
        </p>
        {(status === "failed" || status === "interrupted") && (
          <Notice tone="bad">
            {heat?.refusal ? t("ended.refused", { why: words.refusal(heat.refusal) }) : t(`ended.${status}`)}{" "}
            {plan.inPlace && t("ended.ordersStand")}
          </Notice>
        )}
      </>
    );
  }
  return (
    <>
      <div className="flex items-center gap-3">
        <div className="grid min-w-0 flex-1 gap-1.5">
          <p className="text-[13px] text-muted tabular-nums">
            {!heat || heat.outcome
              ? t(heats.length < plan.strategies.length ? "preparing" : "cleaning")
              : t("tried", { strategy: heat.strategy, tried: heat.tried, tries: plan.buyers * plan.attempts })}
          </p>
          <Progress label={t("progress")} value={Math.round(100 * progressOf(run))} max={100} />
        </div>
        {shop.can("staff") && (
          <Button busy={stopping} onClick={() => stop.run({ id: run.id })}>
            {!stopping && <Square />}
            {t(stopping ? "stopping" : "stop")}
          </Button>
        )}
      </div>
      <RefusalNotice refusal={stop.refusal} />
    </>
  );
}
