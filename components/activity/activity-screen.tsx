"use client";

import { History, SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { SearchFooter } from "@/components/data/search-footer";
import { useSearch } from "@/components/data/use-search";
import { clearUrlParams, useUrlParams } from "@/components/data/use-url-params";
import { ExportMenu } from "@/components/files/export-menu";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { useHydrated } from "@/components/ui/use-hydrated";
import { ActivityFilters } from "./activity-filters";
import { LedgerTable } from "./ledger-table";

const POLL_MS = 3_000;

export function ActivityScreen(): ReactNode {
  const t = useTranslations();
  const [params, update] = useUrlParams();
  const { cursor, ...filter } = params;
  const read = useSearch("activity", params, { pollMs: !cursor && POLL_MS });
  const zone = useHydrated() ? Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ") : "…";
  const filtered = Object.keys(params).length > 0;
  const backwards = Date.parse(filter.from ?? "") > Date.parse(filter.to ?? "");

  return (
    <>
      <PageHeader
        title={t("activity.title")}
        description={t("activity.description", { zone })}
        actions={
          <>
            {Object.keys(filter).length > 0 && <Button onClick={clearUrlParams}>{t("common.clearFilters")}</Button>}
            <ExportMenu name="ledger-export" params={filter} />
          </>
        }
      />
      <Card aria-busy={read.outdated}>
        <ActivityFilters
          filter={filter}
          actors={read.data?.actors ?? []}
          hasDefined={read.data?.hasDefined ?? false}
          onChange={(changes) => update({ ...changes, cursor: null })}
        />
        <Loaded read={read}>
          {({ items, nextCursor }) => (
            <>
              {items.length > 0 ? (
                <LedgerTable label={t("activity.title")} entries={items} />
              ) : read.isSearching ? null : filtered ? (
                <EmptyState
                  icon={SearchX}
                  title={t("activity.noMatches")}
                  description={backwards && t("activity.backwards")}
                />
              ) : (
                <EmptyState icon={History} title={t("activity.emptyTitle")} description={t("activity.emptyHelp")} />
              )}
              <SearchFooter isSearching={read.isSearching} label={t("activity.searching")} nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
