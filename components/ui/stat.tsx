import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const COLOURS = { good: "text-good", warn: "text-warn", bad: "text-bad" };

/** A strip of `Stat`s, which wraps on a phone. */
export function Stats({ className, ...props }: ComponentProps<"dl">): ReactNode {
  return (
    <dl
      className={clsx("flex flex-wrap gap-px overflow-clip rounded-xl border bg-line shadow-card", className)}
      {...props}
    />
  );
}

interface StatProps {
  label: ReactNode;
  value: ReactNode;
  hint?: ReactNode;
  tone?: keyof typeof COLOURS;
}

export function Stat({ label, value, hint, tone }: StatProps): ReactNode {
  return (
    <div className="flex-1 basis-28 bg-surface px-4 py-3">
      <dt className="whitespace-nowrap text-muted text-xs">{label}</dt>
      <dd className={clsx("mt-0.5 font-semibold text-xl tabular-nums tracking-tight", tone && COLOURS[tone])}>
        {value}
      </dd>
      {hint && <dd className="text-muted text-xs">{hint}</dd>}
    </div>
  );
}
