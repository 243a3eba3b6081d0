import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { SalePhase } from "@/lib/stock/views/sales";

const TONES: Record<SalePhase, Tone> = {
  scheduled: "info",
  paused: "warn",
  live: "good",
  soldOut: "warn",
  noStock: "warn",
  archived: "bad",
  ended: "neutral",
  calledOff: "neutral",
};

export function isOver(phase: SalePhase): boolean {
  return phase === "ended" || phase === "calledOff";
}

export function mayStillSell(phase: SalePhase): boolean {
  return !isOver(phase) && phase !== "archived";
}

export function PhaseBadge({ phase }: { phase: SalePhase }): ReactNode {
  const t = useTranslations("sales.phase");
  return (
    <Badge tone={TONES[phase]}>
      {phase === "live" && <span className="size-1.5 rounded-full bg-current motion-safe:animate-pulse" />}
      {t(phase)}
    </Badge>
  );
}
