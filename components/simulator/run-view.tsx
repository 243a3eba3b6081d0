import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import type { Run, StrategyName } from "@/lib/stock/simulation";
import { ResultCharts } from "./result-charts";
import { ResultsTable } from "./results-table";
import { RunStatusLine } from "./run-status";
import { StockChart } from "./stock-chart";
import { useRunWording } from "./use-run-wording";

export function RunView({ run }: { run: Run }): ReactNode {
  const t = useTranslations("simulator");
  const wording = useRunWording();
  const [chosen, setChosen] = useState<StrategyName>();
  const { plan, heats } = run;
  const shown = heats.find(({ strategy }) => strategy === chosen) ?? heats.at(-1);
  const outcomes = heats.flatMap(({ outcome }) => outcome ?? []);
  return (
    <>
      <Card>
        <CardHeader title={wording.title(plan)} description={wording.conditions(plan)} />
        <CardBody className="grid grid-cols-1 gap-4 [&>fieldset]:flex-wrap">
          <RunStatusLine run={run} />
          {shown && plan.strategies.length > 1 && (
            <Segmented
              label={t("chart.choose")}
              value={shown.strategy}
              options={heats.map(({ strategy }) => ({ value: strategy, label: strategy }))}
              onChange={setChosen}
            />
          )}
          {(shown || run.status === "running") && <StockChart samples={shown?.samples ?? []} />}
        </CardBody>
      </Card>
      {outcomes.length > 0 && (
        <Card>
          <CardHeader title={t("results")} description={t("resultsHelp")} />
          <ResultsTable plan={plan} outcomes={outcomes} />
        </Card>
      )}
      {outcomes.length > 1 && <ResultCharts outcomes={outcomes} />}
    </>
  );
}
