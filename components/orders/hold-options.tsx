import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

const HOLD_SECONDS = { quarter: 900, hour: 3_600, day: 86_400, week: 604_800, month: 2_592_000 };
const HOLDS = Object.keys(HOLD_SECONDS) as (keyof typeof HOLD_SECONDS)[];

interface HoldOptionsProps {
  /** Words a choice from its length. */
  label: (length: string) => string;
  /** Leaves out the holds that are no longer than this. */
  beyondSeconds?: number;
}

/** The choices of a `Select`, whose values are seconds. */
export function HoldOptions({ label, beyondSeconds = 0 }: HoldOptionsProps): ReactNode {
  const t = useTranslations("orders.holdLength");
  return HOLDS.filter((hold) => HOLD_SECONDS[hold] > beyondSeconds || hold === "month").map((hold) => (
    <option key={hold} value={HOLD_SECONDS[hold]}>
      {label(t(hold))}
    </option>
  ));
}
