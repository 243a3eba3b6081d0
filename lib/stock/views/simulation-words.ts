// Which messages of the simulator's catalogue describe a result, for the screens and the command alike.
import type { Outcome, Plan, StrategyName, Verdict } from "../simulation";

/** What a strategy's design lets go wrong. It picks the explanation, never the verdict. */
const WEAKNESSES: Partial<Record<StrategyName, Verdict>> = {
  "unguarded-sql": "oversold",
  cas: "undersold",
  "redis-check-then-decr": "oversold",
  "redis-decr": "miscounted",
};

type Cause = "wipeSurvived" | "wipeLostBuffer" | "wipeMissedOrders" | "lucky" | "unexpected";
type Key = `finding.${Verdict | "rulesKept" | "cutShort"}` | `cause.${Cause}` | `strategies.${StrategyName}.why`;
type Translate = (key: Key, values?: Record<string, number>) => string;

/** What the judge found. */
export function describeFinding(t: Translate, outcome: Outcome, { buyers, attempts, sale }: Plan): string {
  const { verdict, sold, oversold, unsold, lost, overLimit, redisStock, mysqlStock: mysql } = outcome;
  const [tried, tries] = [outcome.accepted + outcome.refused, buyers * attempts];
  return [
    t(`finding.${verdict}`, { sold, oversold, unsold, lost, overLimit, redis: redisStock ?? mysql, mysql }),
    verdict === "exact" && sale && t("finding.rulesKept"),
    tried < tries && t("finding.cutShort", { tried, tries }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Why the strategy behaved so. */
export function describeCause(t: Translate, { strategy, verdict, wiped, lost }: Outcome): string {
  if (wiped && strategy === "engine" && verdict === "exact") return t("cause.wipeSurvived");
  if (wiped && strategy === "lua-buffered" && lost > 0) return t("cause.wipeLostBuffer");
  if (verdict === (WEAKNESSES[strategy] ?? "exact")) return t(`strategies.${strategy}.why`);
  if (verdict === "exact") return t("cause.lucky");
  return t(wiped && strategy !== "engine" ? "cause.wipeMissedOrders" : "cause.unexpected");
}
