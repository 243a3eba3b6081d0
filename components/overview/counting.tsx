import { LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

export function pollWhile(counting: boolean): number {
  return counting ? 1_000 : 10_000;
}

/** Stands in for totals while the server works through the sales since anyone last looked. */
export function Counting(): ReactNode {
  return (
    <p role="status" className="flex h-56 items-center justify-center gap-2 text-muted">
      <LoaderCircle className="size-4 motion-safe:animate-spin" />
      {useTranslations("overview")("counting")}
    </p>
  );
}
