import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";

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

const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };
const TOOLTIP = { background: "var(--color-surface)", border: "1px solid var(--color-line)", borderRadius: 8 };

export default function Plot({ label, kind, points, x, series, formatX }: ChartProps): ReactNode {
  const format = useFormatter();
  return (
    <ComposedChart
      responsive
      width="100%"
      height="100%"
      aria-label={label}
      data={points}
      margin={{ top: 8, right: 12 }}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        {...(kind === "bar" ? { type: "category" } : { type: "number", domain: ["dataMin", "dataMax"] })}
        dataKey={x}
        tickFormatter={formatX}
        // Moves the first and last label inwards, where they would be cut off.
        interval="preserveStartEnd"
        minTickGap={24}
      />
      <YAxis {...AXIS} width="auto" allowDecimals={false} tickFormatter={(value) => format.number(value)} />
      <Tooltip
        isAnimationActive={false}
        contentStyle={TOOLTIP}
        cursor={{ stroke: "var(--color-line-strong)" }}
        labelFormatter={(value) => (formatX ? formatX(Number(value)) : value)}
        formatter={(value) => format.number(Number(value))}
      />
      {series.map(({ key, label: name, colour, dashed }) => {
        const shared = { dataKey: key, name, isAnimationActive: false };
        const paint = `var(--color-${colour})`;
        return kind === "bar" ? (
          <Bar key={key} {...shared} fill={paint} radius={[3, 3, 0, 0]} maxBarSize={36} />
        ) : (
          <Line
            key={key}
            {...shared}
            type={kind === "step" ? "stepAfter" : "linear"}
            stroke={paint}
            strokeWidth={2}
            strokeDasharray={dashed ? "5 4" : undefined}
            dot={false}
          />
        );
      })}
    </ComposedChart>
  );
}
