import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Goes in a `Card`, around a plain `thead` and `tbody`. Where it is too wide, it scrolls by itself. */
export function Table({ label, className, ...props }: ComponentProps<"table"> & { label: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section aria-label={label} tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table aria-label={label} className={clsx("w-full", className)} {...props} />
    </section>
  );
}

export function Tr({ className, ...props }: ComponentProps<"tr">): ReactNode {
  return <tr className={clsx("border-t hover:bg-sunken/60", className)} {...props} />;
}

const CELL = "px-1.5 first:pl-4 last:pr-4 sm:px-3";

export function Th({ numeric, className, ...props }: ComponentProps<"th"> & { numeric?: boolean }): ReactNode {
  const look = "h-9 whitespace-nowrap font-medium text-muted text-xs";
  return <th scope="col" className={clsx(CELL, look, numeric ? "text-right" : "text-left", className)} {...props} />;
}

export function Td({ numeric, className, ...props }: ComponentProps<"td"> & { numeric?: boolean }): ReactNode {
  const figures = "whitespace-nowrap text-right tabular-nums";
  return <td className={clsx(CELL, "h-10 py-1", numeric && figures, className)} {...props} />;
}
