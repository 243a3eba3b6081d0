import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

// 16 px on phones, since iOS zooms in on a smaller input.
const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-base text-ink placeholder:text-muted " +
  "focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-bad aria-invalid:outline-bad sm:text-sm";

/** Controls fill their parent's width. */
export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, "h-9", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={clsx(CONTROL, "py-1.5", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative block", className)}>
      <select className={clsx(CONTROL, "h-9 appearance-none truncate pr-8")} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-muted" />
    </span>
  );
}

type ToggleProps = ComponentProps<"input"> & { label?: ReactNode };

/** Without a `label`, it needs an `aria-label`. */
export function Checkbox({ label, className, ...props }: ToggleProps): ReactNode {
  return (
    <label className={clsx("inline-flex items-center gap-2 align-middle", className)}>
      <input type="checkbox" className="size-4 shrink-0" {...props} />
      {label}
    </label>
  );
}

export function Switch({ label, className, checked, ...props }: ToggleProps & { checked: boolean }): ReactNode {
  return (
    <label className={clsx("inline-flex items-center gap-2", className)}>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        aria-checked={checked}
        className={clsx(
          "h-5 w-9 shrink-0 appearance-none rounded-full bg-line-strong p-0.5 checked:bg-accent disabled:opacity-50",
          "before:block before:size-4 before:rounded-full before:bg-surface before:transition checked:before:translate-x-4",
        )}
        {...props}
      />
      {label}
    </label>
  );
}
