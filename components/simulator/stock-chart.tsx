import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Chart } from "@/components/ui/chart";
import type { ChartSeries } from "@/components/ui/chart-plot";
import { useMilliseconds } from "@/components/ui/use-milliseconds";
import type { Sample } from "@/lib/stock/simulation";

export function StockChart({ samples, height }: { samples: Sample[]; height?: number }): ReactNode {
  const t = useTranslations("simulator.chart");
  const milliseconds = useMilliseconds();
  const redis: ChartSeries[] = samples[0]?.redis === null ? [] : [{ key: "redis", label: t("redis"), colour: "redis" }];
  return (
    <Chart
      label={t("label")}
      kind="line"
      points={samples}
      x="ms"
      formatX={milliseconds}
      series={[...redis, { key: "mysql", label: t("mysql"), colour: "mysql", dashed: redis.length > 0 }]}
      height={height}
    />
  );
}
