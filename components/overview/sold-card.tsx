import { ChartColumn } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ShopLink } from "@/components/shell/links";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Chart } from "@/components/ui/chart";
import { Stat } from "@/components/ui/stat";
import { EmptyState } from "@/components/ui/states";
import { useTimeFormat } from "@/components/ui/time";
import { useHydrated } from "@/components/ui/use-hydrated";
import { CHART_DAYS, SOLD_PERIODS, type SoldPeriod, type SoldSlot, soldByLocalDay } from "@/lib/stock/views/overview";
import { Counting } from "./counting";
import { SeeAll } from "./see-all";

export function SoldCard({ slots, nowMs }: { slots: SoldSlot[] | undefined; nowMs: number }): ReactNode {
  const t = useTranslations("overview.sold");
  const payments = <SeeAll list={t("title")} path="/sold" />;
  return (
    <Card>
      <CardHeader title={t("title")} description={t("help")} actions={payments} />
      {slots ? <SoldByDay slots={slots} nowMs={nowMs} /> : <Counting />}
    </Card>
  );
}

function SoldByDay({ slots, nowMs }: { slots: SoldSlot[]; nowMs: number }): ReactNode {
  const t = useTranslations("overview.sold");
  const format = useFormatter();
  const formatDay = useTimeFormat("day");
  // Only the browser knows where the viewer's days begin.
  const hydrated = useHydrated();
  if (slots.every(([, units]) => units === 0)) {
    return <EmptyState icon={ChartColumn} title={t("none", { days: CHART_DAYS })} description={t("noneHelp")} />;
  }

  const days = hydrated ? soldByLocalDay(slots, nowMs) : [];

  function total(period: SoldPeriod): ReactNode {
    const [first, last] = SOLD_PERIODS[period];
    const units = days.slice(CHART_DAYS - 1 + first, CHART_DAYS + last).reduce((sum, day) => sum + day.units, 0);
    const link = (
      <ShopLink path="/sold" params={{ period }}>
        {format.number(units)}
      </ShopLink>
    );
    return <Stat label={t(period, { days: CHART_DAYS })} value={hydrated ? link : "–"} />;
  }

  return (
    <div className="grid md:grid-cols-[11rem_minmax(0,1fr)]">
      <dl className="flex max-md:border-b md:flex-col md:divide-y md:border-r md:*:basis-0 md:*:content-center">
        {total("today")}
        {total("yesterday")}
        {total("month")}
      </dl>
      <CardBody className="min-w-0">
        <Chart
          kind="bar"
          label={t("chart")}
          points={days}
          x="startMs"
          formatX={formatDay}
          series={[{ key: "units", label: t("chart"), colour: "accent" }]}
          height={200}
        />
      </CardBody>
    </div>
  );
}
