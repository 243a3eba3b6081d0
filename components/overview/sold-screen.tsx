"use client";

import { ChartColumn } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CursorPagination } from "@/components/data/cursor-pagination";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { OrdersTable } from "@/components/orders/orders-table";
import { useShop } from "@/components/shell/shop";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { CHART_DAYS, SOLD_PERIODS, type SoldPeriod, spanOf } from "@/lib/stock/views/overview";
import { pollWhile } from "./counting";

const PERIODS = Object.keys(SOLD_PERIODS) as SoldPeriod[];

export function SoldScreen(): ReactNode {
  const t = useTranslations("overview");
  const [{ period: asked, cursor }, update] = useUrlParams();
  const period = PERIODS.find((known) => known === asked) ?? "month";
  const [from, to] = spanOf(period, Date.now()).map((atMs) => new Date(atMs).toISOString());
  const read = useRead("sold", { from, to, cursor }, { pollMs: (data) => pollWhile(data?.total === undefined) });
  return (
    <>
      <PageHeader
        title={t("sold.title")}
        description={t("sold.help")}
        back={{ href: useShop().href(), label: t("title") }}
      />
      <Segmented
        label={t("sold.period")}
        value={period}
        options={PERIODS.map((value) => ({ value, label: t(`sold.${value}`, { days: CHART_DAYS }) }))}
        onChange={(value) => update({ period: value, cursor: null })}
      />
      <Card aria-busy={read.outdated}>
        <Loaded read={read}>
          {(list) => (
            <>
              {list.items.length > 0 || cursor ? (
                <OrdersTable list={list} headings={{ at: t("sold.paid"), units: t("pace.sold") }} />
              ) : (
                <EmptyState icon={ChartColumn} title={t("sold.noneInPeriod")} description={t("sold.noneHelp")} />
              )}
              <CursorPagination key={period} nextCursor={list.nextCursor} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
