import type { ComponentProps, ReactNode } from "react";

/** One of a few choices that each need a sentence. */
export function RadioCard({
  label,
  help,
  ...props
}: ComponentProps<"input"> & { label: string; help: string }): ReactNode {
  return (
    <label className="flex cursor-pointer gap-2.5 rounded-lg border px-3 py-2.5 has-checked:border-accent has-checked:bg-accent-soft">
      <input type="radio" className="mt-0.5 size-4 shrink-0" {...props} />
      <span className="grid content-start">
        <span className="font-medium">{label}</span>
        <span className="text-[13px] text-muted">{help}</span>
      </span>
    </label>
  );
}
