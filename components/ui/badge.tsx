import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { TONES, type Tone } from "./tone";

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  const look = "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs";
  return <span className={clsx(look, "[&_svg]:size-3", TONES[tone], className)} {...props} />;
}
