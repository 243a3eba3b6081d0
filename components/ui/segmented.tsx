import clsx from "clsx";
import { useFormatter } from "next-intl";
import type { ReactNode } from "react";

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: { value: Value; label: ReactNode; count?: number }[];
  onChange: (value: Value) => void;
}

/** One choice of a few, as a filter or as tabs. */
export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>): ReactNode {
  const format = useFormatter();
  return (
    <fieldset
      aria-label={label}
      className="flex w-fit min-w-0 max-w-full gap-0.5 overflow-x-auto rounded-lg bg-ink/6 p-0.5"
    >
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className={clsx(
            "h-8 shrink-0 whitespace-nowrap rounded-md px-2.5 font-medium text-[13px] -outline-offset-2",
            option.value === value ? "bg-surface shadow-card" : "text-muted hover:text-ink",
          )}
        >
          {option.label}
          {option.count !== undefined && (
            <span className="ml-1.5 font-normal text-muted tabular-nums">{format.number(option.count)}</span>
          )}
        </button>
      ))}
    </fieldset>
  );
}
