import { useTranslations } from "next-intl";
import type { Tone } from "@/components/ui/tone";
import type { Outcome, Plan, StrategyName, Verdict } from "@/lib/stock/simulation";

export const VERDICT_TONES: Record<Verdict, Tone> = {
  oversold: "bad",
  lost: "bad",
  over_limit: "bad",
  miscounted: "warn",
  undersold: "warn",
  exact: "good",
};

/** What a strategy's design lets go wrong. It picks the explanation, never the verdict. */
const WEAKNESSES: Partial<Record<StrategyName, Verdict>> = {
  "unguarded-sql": "oversold",
  cas: "undersold",
  "redis-check-then-decr": "oversold",
  "redis-decr": "miscounted",
};

/** Words what the judge found. */
export function useFinding(): (outcome: Outcome, plan: Plan) => string {
  const t = useTranslations("simulator.finding");
  return (outcome, { buyers, attempts, sale }) => {
    const { verdict, sold, oversold, unsold, lost, overLimit, redisStock, mysqlStock } = outcome;
    const tried = outcome.accepted + outcome.refused;
    return [
      t(verdict, { sold, oversold, unsold, lost, overLimit, redis: redisStock ?? mysqlStock, mysql: mysqlStock }),
      verdict === "exact" && sale && t("rulesKept"),
      tried < buyers * attempts && t("cutShort", { tried, tries: buyers * attempts }),
    ]
      .filter(Boolean)
      .join(" ");
  };
}

/** Words why a strategy behaved as it did. */
export function useCause(): (outcome: Outcome) => string {
  const t = useTranslations("simulator");
  return ({ strategy, verdict, wiped, lost }) => {
    if (wiped && strategy === "engine" && verdict === "exact") return t("cause.wipeSurvived");
    if (wiped && strategy === "lua-buffered" && lost > 0) return t("cause.wipeLostBuffer");
    if (verdict === (WEAKNESSES[strategy] ?? "exact")) return t(`strategies.${strategy}.why`);
    if (verdict === "exact") return t("cause.lucky");
    return t(wiped && strategy !== "engine" ? "cause.wipeMissedOrders" : "cause.unexpected");
  };
}
