"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { PageHeader } from "@/components/ui/page-header";
import { AuditCard } from "./audit-card";
import { Databases } from "./databases";
import { Rebuilds, Reconciliations, Repairs } from "./history";
import { LiveStats } from "./live-stats";

const POLL_MS = 1_000;

export function SyncScreen(): ReactNode {
  const t = useTranslations("sync");
  const read = useRead("sync", {}, { pollMs: POLL_MS });
  const history = read.data?.history;
  // Any correction, or a store that goes or returns, outdates the audit's result.
  const state = JSON.stringify([read.data?.redisMs === null, history && { ...history, flush: null }]);
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      <Loaded read={read}>{(view) => <LiveStats view={view} />}</Loaded>
      {read.data?.placement && <Databases {...read.data.placement} />}
      <AuditCard about={state} />
      {history && (
        <>
          <Reconciliations rows={history.reconciliations} />
          <Repairs rows={history.repairs} />
          <Rebuilds rows={history.rebuilds} />
        </>
      )}
    </>
  );
}
