import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { useMilliseconds } from "@/components/ui/use-milliseconds";
import type { HeatOutcome } from "@/lib/stock/simulation";

const COLOURS = {
  sold: "bg-accent",
  oversold: "bg-bad",
  unsold: "bg-line-strong",
  lost: "bg-brass",
  perSecond: "bg-line-strong",
  acceptedPerSecond: "bg-accent",
  p50Ms: "bg-accent",
  p99Ms: "bg-line-strong",
};
type Figure = keyof typeof COLOURS;

export function ResultCharts({ outcomes }: { outcomes: HeatOutcome[] }): ReactNode {
  const t = useTranslations("simulator.charts");
  const format = useFormatter();
  const milliseconds = useMilliseconds();
  const whole = (value: number): string => format.number(Math.round(value));
  return (
    <div className="grid gap-4 xl:grid-cols-3">
      <Bars title={t("units")} outcomes={outcomes} figures={["sold", "oversold", "unsold", "lost"]} word={whole} />
      <Bars title={t("speed")} outcomes={outcomes} figures={["perSecond", "acceptedPerSecond"]} word={whole} />
      <Bars title={t("latency")} outcomes={outcomes} figures={["p99Ms", "p50Ms"]} word={milliseconds} />
    </div>
  );
}

interface BarsProps {
  title: string;
  outcomes: HeatOutcome[];
  /** The first is also written beside its bar. The table has the others' numbers. */
  figures: [Figure, ...Figure[]];
  word: (value: number) => string;
}

/** Sideways, since ten long names do not fit under upright bars. */
function Bars({ title, outcomes, figures, word }: BarsProps): ReactNode {
  const t = useTranslations("simulator.figures");
  const longest = Math.max(...outcomes.flatMap((outcome) => figures.map((figure) => outcome[figure])));
  return (
    <Card>
      <CardHeader title={title} />
      <CardBody className="text-xs">
        <figure aria-label={title}>
          <ul className="grid grid-cols-[auto_1fr_auto] gap-x-2 gap-y-2">
            {outcomes.map((outcome) => (
              <li key={outcome.strategy} className="col-span-full grid h-6 grid-cols-subgrid items-center">
                <span className="text-muted">{outcome.strategy}</span>
                <span className="grid gap-px">
                  {figures
                    .filter((figure) => outcome[figure] > 0)
                    .map((figure) => (
                      <span
                        key={figure}
                        title={`${t(figure)}: ${word(outcome[figure])}`}
                        className={`h-1.5 min-w-0.5 rounded-r-xs ${COLOURS[figure]}`}
                        style={{ width: `${(100 * outcome[figure]) / longest}%` }}
                      />
                    ))}
                </span>
                <span className="text-right tabular-nums">{word(outcome[figures[0]])}</span>
              </li>
            ))}
          </ul>
          <figcaption className="mt-3 flex flex-wrap justify-center gap-x-4 text-muted">
            {figures.map((figure) => (
              <span key={figure} className="flex items-center gap-1.5">
                <span className={`size-2 rounded-xs ${COLOURS[figure]}`} />
                {t(figure)}
              </span>
            ))}
          </figcaption>
        </figure>
      </CardBody>
    </Card>
  );
}
