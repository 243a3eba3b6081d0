import type { Tone } from "@/components/ui/tone";
import type { Verdict } from "@/lib/stock/simulation";

export const VERDICT_TONES: Record<Verdict, Tone> = {
  oversold: "bad",
  lost: "bad",
  over_limit: "bad",
  miscounted: "warn",
  undersold: "warn",
  stopped: "neutral",
  exact: "good",
};
