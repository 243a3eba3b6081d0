import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card, CardHeader } from "@/components/ui/card";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useWording } from "@/components/wording/use-wording";
import type { RunSummary } from "@/lib/stock/simulation";
import { RunBadge } from "./run-status";
import { useRunWording } from "./use-run-wording";

interface RunHistoryProps {
  runs: RunSummary[];
  shownId: number | undefined;
  onShow: (id: number) => void;
}

export function RunHistory({ runs, shownId, onShow }: RunHistoryProps): ReactNode {
  const t = useTranslations("simulator.history");
  const { actor } = useWording();
  const wording = useRunWording();
  return (
    <Card>
      <CardHeader title={t("title")} />
      <Table label={t("title")} className="whitespace-nowrap">
        <thead>
          <tr>
            {(["run", "workload", "started", "by", "status"] as const).map((column) => (
              <Th key={column}>{t(column)}</Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <Tr key={run.id} className={clsx(run.id === shownId && "bg-sunken/60")}>
              <Td>
                <button
                  type="button"
                  className="link font-medium"
                  aria-current={run.id === shownId}
                  onClick={() => onShow(run.id)}
                >
                  {wording.title(run.plan)}
                </button>
              </Td>
              <Td className="text-muted">
                {wording.crowd(run.plan)}
                <p className="text-xs">{wording.conditions(run.plan)}</p>
              </Td>
              <Td>
                <Time at={run.startedAtMs} />
              </Td>
              <Td className="text-muted">{actor(run.actor)}</Td>
              <Td>
                <RunBadge status={run.status} />
              </Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
