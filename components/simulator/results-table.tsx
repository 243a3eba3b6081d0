import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Table, Td, Th } from "@/components/ui/table";
import { useMilliseconds } from "@/components/ui/use-milliseconds";
import type { HeatOutcome, Plan } from "@/lib/stock/simulation";
import { describeCause, describeFinding } from "@/lib/stock/views/simulation-words";
import { VERDICT_TONES } from "./verdict-tones";

const COUNTS = ["sold", "refused", "oversold", "unsold", "lost", "redisStock", "mysqlStock", "perSecond"] as const;
const DURATIONS = ["p50Ms", "p99Ms", "pauseMs"] as const;

export function ResultsTable({ plan, outcomes }: { plan: Plan; outcomes: HeatOutcome[] }): ReactNode {
  const t = useTranslations("simulator");
  const format = useFormatter();
  const milliseconds = useMilliseconds();
  return (
    <div className="@container">
      <Table label={t("results")}>
        <thead>
          <tr>
            <Th>{t("strategy")}</Th>
            {[...COUNTS, ...DURATIONS].map((name) => (
              <Th key={name} numeric>
                {t(`figures.${name}`)}
              </Th>
            ))}
          </tr>
        </thead>
        {outcomes.map((outcome) => (
          <tbody key={outcome.strategy} className="border-t hover:bg-sunken/60">
            <tr>
              <th scope="row" className="whitespace-nowrap pr-2 pl-4 text-left font-medium">
                {outcome.strategy}{" "}
                <Badge className="ml-1" tone={VERDICT_TONES[outcome.verdict]}>
                  {t(`verdict.${outcome.verdict}`)}
                </Badge>
              </th>
              {COUNTS.map((name) => {
                const value = outcome[name];
                const wrong = name === "oversold" || name === "lost" ? value !== 0 : value !== null && value < 0;
                return (
                  <Td key={name} numeric className={clsx(wrong && "font-semibold text-bad")}>
                    {value === null ? "–" : format.number(Math.round(value))}
                  </Td>
                );
              })}
              {DURATIONS.map((name) => (
                <Td key={name} numeric>
                  {milliseconds(outcome[name])}
                </Td>
              ))}
            </tr>
            <tr>
              <td colSpan={1 + COUNTS.length + DURATIONS.length}>
                {/* As wide as the card, so that it can be read without scrolling the table. */}
                <p className="sticky left-0 -mt-1 max-w-[100cqw] px-4 pb-2.5 text-[13px] text-muted">
                  {describeFinding(t, outcome, plan)} {describeCause(t, outcome)}
                </p>
              </td>
            </tr>
          </tbody>
        ))}
      </Table>
    </div>
  );
}
