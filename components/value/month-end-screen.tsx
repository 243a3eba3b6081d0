"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { DayInput } from "@/components/activity/day-input";
import { CursorPagination } from "@/components/data/cursor-pagination";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { ExportMenu } from "@/components/files/export-menu";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { toLocalInput } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, LoadingState } from "@/components/ui/states";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Movements } from "@/lib/stock/views/movements";
import { EntriesDialog } from "./entries-dialog";
import { FiguresBySku, type Opened, Totals } from "./figures";

interface Period {
  from: string;
  to: string;
}

/** In the viewer's zone: the month that lies so many after the one of `at`. */
function monthAt(at: Date, later: number): Period {
  const startOf = (months: number): string => new Date(at.getFullYear(), at.getMonth() + months).toJSON() ?? "";
  return { from: startOf(later), to: startOf(later + 1) };
}

function shifted(at: string, ms: number): string {
  return new Date(Date.parse(at) + ms).toJSON() ?? "";
}

function dayOf(at: string): string | undefined {
  return Number.isNaN(Date.parse(at)) ? undefined : toLocalInput(new Date(at)).slice(0, 10);
}

export function MonthEndScreen(): ReactNode {
  const t = useTranslations("value.monthEnd");
  // Only the browser knows when its months begin.
  if (useHydrated()) return <MonthEnd />;
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      <LoadingState />
    </>
  );
}

function MonthEnd(): ReactNode {
  const t = useTranslations();
  const [{ cursor, ...params }, update] = useUrlParams();
  const [lastMonth, thisMonth] = [monthAt(new Date(), -1), monthAt(new Date(), 0)];
  const isChosen = params.from !== undefined || params.to !== undefined;
  const last = useRead("value-movements", { ...lastMonth }, { held: true, enabled: !isChosen });
  // A shop that had nothing last month would open on an empty page.
  const usual = last.data?.items.length === 0 ? thisMonth : lastMonth;
  const { from = usual.from, to = usual.to } = params;
  const isBackwards = Date.parse(to) <= Date.parse(from);
  const read = useRead("value-movements", { from, to, cursor }, { held: true, enabled: !isBackwards });
  const choose = (period: Partial<Period>): void => update({ from, to, ...period, cursor: undefined });
  const step = (months: number): void => choose(monthAt(new Date(from), months));
  const lastMoment = shifted(to, -1);

  return (
    <>
      <PageHeader
        title={t("value.monthEnd.title")}
        description={t("value.monthEnd.description")}
        actions={
          !isBackwards && (
            <ExportMenu
              name="value-movements-export"
              params={{ from, to, firstDay: dayOf(from), lastDay: dayOf(lastMoment) }}
            />
          )
        }
      />
      <div className="flex flex-wrap items-end gap-3">
        <Field label={t("activity.filter.from")} className="w-40">
          <DayInput at={from} edge="start" onPick={(picked) => picked && choose({ from: picked })} />
        </Field>
        <Field label={t("activity.filter.to")} className="w-40">
          <DayInput at={lastMoment} edge="end" onPick={(picked) => picked && choose({ to: shifted(picked, 1) })} />
        </Field>
        <Button onClick={() => step(-1)}>
          <ChevronLeft />
          {t("value.monthEnd.earlier")}
        </Button>
        <Button disabled={Date.parse(from) >= Date.parse(thisMonth.from)} onClick={() => step(1)}>
          {t("value.monthEnd.later")}
          <ChevronRight />
        </Button>
      </div>
      {isBackwards ? (
        <Notice>{t("activity.backwards")}</Notice>
      ) : (
        <Loaded read={read}>
          {(movements) => (
            <div aria-busy={read.outdated} className="grid grid-cols-1 gap-4 aria-busy:opacity-50">
              <Report movements={movements} isOver={Date.parse(to) <= Date.now()} />
            </div>
          )}
        </Loaded>
      )}
    </>
  );
}

function Report({ movements, isOver }: { movements: Movements; isOver: boolean }): ReactNode {
  const t = useTranslations("value");
  const [opened, setOpened] = useState<Opened>();
  const { from, to, items, skusWithoutCost, nextCursor } = movements;
  if (items.length === 0) {
    return (
      <Card>
        <EmptyState title={t("monthEnd.none")} />
      </Card>
    );
  }
  return (
    <>
      {!isOver && <p className="text-[13px] text-muted">{t("monthEnd.notOver")}</p>}
      <Card>
        <Totals movements={movements} onOpen={setOpened} />
      </Card>
      {skusWithoutCost > 0 && <Notice tone="neutral">{t("withoutCostHelp", { count: skusWithoutCost })}</Notice>}
      <Card>
        <FiguresBySku movements={movements} onOpen={setOpened} />
        <CursorPagination nextCursor={nextCursor} />
      </Card>
      {opened && <EntriesDialog {...opened} from={from ?? undefined} to={to} onClose={() => setOpened(undefined)} />}
    </>
  );
}
