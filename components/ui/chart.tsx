"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { ChartProps } from "./chart-plot";
import { Skeleton } from "./states";

// Recharts weighs more than the rest of a page, so it loads only once a chart is shown.
const Plot = dynamic(() => import("./chart-plot"), { ssr: false, loading: () => <Skeleton className="h-full" /> });

export function Chart({ height = 220, ...props }: ChartProps): ReactNode {
  // No tabular figures: Recharts measures a label outside the chart, and would leave it too little room.
  return (
    <figure aria-label={props.label} className="min-w-0 text-xs">
      <div style={{ height }}>
        <Plot {...props} />
      </div>
      <figcaption className="mt-1 flex flex-wrap justify-center gap-x-4 text-muted">
        {props.series.map(({ key, label, colour }) => (
          <span key={key} className="flex items-center gap-1.5">
            <span className="size-2 rounded-xs" style={{ background: `var(--color-${colour})` }} />
            {label}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
