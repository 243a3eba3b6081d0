import { useFormatter, useTranslations } from "next-intl";

/** Words a duration, in seconds from one second up. */
export function useMilliseconds(): (ms: number) => string {
  const t = useTranslations("simulator.duration");
  const format = useFormatter();
  return (ms) => {
    const [unit, amount] = ms < 1_000 ? (["ms", ms] as const) : (["seconds", ms / 1_000] as const);
    return t(unit, { amount: format.number(amount, { maximumFractionDigits: amount < 10 ? 1 : 0 }) });
  };
}
