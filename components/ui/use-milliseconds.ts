import { useFormatter } from "next-intl";

/** Words a short duration, in seconds from one second up. */
export function useMilliseconds(): (ms: number) => string {
  const format = useFormatter();
  return (ms) => {
    const [unit, amount] = ms < 1_000 ? ["millisecond", ms] : ["second", ms / 1_000];
    return format.number(amount, { style: "unit", unit, maximumFractionDigits: amount < 10 ? 1 : 0 });
  };
}
