"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { Skeleton } from "./states";

export interface ChartSeries {
  /** The field of each point that it draws. */
  key: string;
  label: string;
  colour: "accent" | "redis" | "mysql" | "info";
  /** Lets a line be seen where it lies on another. */
  dashed?: boolean;
}

export interface ChartProps {
  /** Says what the chart shows, to those who cannot see it. */
  label: string;
  /** `step` suits a level that jumps, as stock does. Lines take a number as `x`; bars take any label. */
  kind: "line" | "step" | "bar";
  points: readonly object[];
  x: string;
  series: ChartSeries[];
  formatX?: (value: number) => string;
  height?: number;
}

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
