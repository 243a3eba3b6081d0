"use client";

import { FlaskConical } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { useShop } from "@/components/shell/shop";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { PlanForm } from "./plan-form";
import { RunHistory } from "./run-history";
import { pollWhileRunning } from "./run-status";
import { RunView } from "./run-view";

export function SimulatorScreen(): ReactNode {
  const t = useTranslations("simulator");
  const shop = useShop();
  const [params, updateParams] = useUrlParams();
  const read = useRead("runs", { run: params.run }, { pollMs: pollWhileRunning });
  const shown = useRef<HTMLDivElement>(null);
  const askedFor = useRef<number>(null);
  const shownId = read.data?.run?.id;

  // Only once it has loaded, since until then the page may be too short to scroll that far.
  useEffect(() => {
    if (shownId === askedFor.current) shown.current?.scrollIntoView({ behavior: "smooth" });
  }, [shownId]);

  function show(id: number): void {
    askedFor.current = id;
    updateParams({ run: id });
  }

  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      <Loaded read={read}>
        {({ run, runs }) => (
          <>
            {shop.can("staff") && (
              <PlanForm
                last={runs.find(({ plan }) => plan.sku === undefined)?.plan}
                running={runs.some(({ status }) => status === "running")}
                onStarted={show}
              />
            )}
            <div ref={shown} className="grid scroll-mt-4 grid-cols-1 gap-4">
              {run ? (
                <RunView key={run.id} run={run} />
              ) : (
                <Card>
                  <EmptyState
                    icon={FlaskConical}
                    title={t(params.run ? "notKept" : "empty")}
                    description={t("emptyHelp")}
                  />
                </Card>
              )}
            </div>
            {runs.length > 0 && <RunHistory runs={runs} shownId={shownId} onShow={show} />}
          </>
        )}
      </Loaded>
    </>
  );
}
