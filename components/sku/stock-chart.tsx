import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { Chart } from "@/components/ui/chart";
import { useTimeFormat } from "@/components/ui/time";
import { DAY_MS } from "@/lib/stock/limits";
import type { StockChartQuery } from "@/lib/stock/views/sku-history";

const POLL_MS = 5_000;

export function StockChart(query: StockChartQuery): ReactNode {
  const t = useTranslations();
  const read = useRead("stock-chart", query, { pollMs: POLL_MS });
  const times = read.data?.points.map(({ atMs }) => atMs) ?? [];
  const formatX = useTimeFormat((times.at(-1) ?? 0) - (times[0] ?? 0) > DAY_MS ? "dateTime" : "time");
  return (
    <div className="min-h-60">
      <Loaded read={read}>
        {({ points }) => (
          <Chart
            label={t("sku.chart")}
            kind="step"
            points={points}
            x="atMs"
            formatX={formatX}
            series={[
              { key: "actual", label: t("stock.actual"), colour: "info", dashed: true },
              { key: "available", label: t("stock.available"), colour: "accent" },
            ]}
          />
        )}
      </Loaded>
    </div>
  );
}
