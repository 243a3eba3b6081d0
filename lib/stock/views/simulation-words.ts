// Which messages of the simulator's catalogue describe a result, for the screens and the command alike.
import type { HeatOutcome, Plan, StrategyName, Verdict } from "../simulation";

/** What a strategy's design lets go wrong, and the trace that it leaves. It picks the explanation, never the verdict. */
const WEAKNESSES: Partial<Record<StrategyName, (outcome: HeatOutcome) => boolean>> = {
  "unguarded-sql": ({ verdict }) => verdict === "oversold",
  cas: ({ verdict }) => verdict === "undersold",
  "redis-check-then-decr": ({ verdict, redisStock, wiped }) =>
    verdict === "oversold" && (!wiped || Number(redisStock) < 0),
  "redis-decr": ({ verdict, refused, redisStock, mysqlStock }) =>
    verdict === "miscounted" && refused > 0 && Number(redisStock) < mysqlStock,
};

type Cause = "wipeSurvived" | "wipeLostBuffer" | "wipeMissedOrders" | "stopped" | "lucky" | "unexpected";
type Key = `finding.${Verdict | "rulesKept" | "cutShort"}` | `cause.${Cause}` | `strategies.${StrategyName}.why`;
type Translate = (key: Key, values?: Record<string, number>) => string;

/** What the judge found. */
export function describeFinding(t: Translate, outcome: HeatOutcome, { buyers, attempts, sale }: Plan): string {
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
export function describeCause(t: Translate, outcome: HeatOutcome): string {
  const { strategy, verdict, wiped, lost } = outcome;
  if (verdict === "stopped") return t("cause.stopped");
  if (wiped && strategy === "engine" && verdict === "exact") return t("cause.wipeSurvived");
  if (wiped && strategy === "lua-buffered" && lost > 0) return t("cause.wipeLostBuffer");
  const showsWeakness = WEAKNESSES[strategy];
  if (showsWeakness ? showsWeakness(outcome) : verdict === "exact") return t(`strategies.${strategy}.why`);
  if (verdict === "exact") return t("cause.lucky");
  return t(wiped && strategy !== "engine" ? "cause.wipeMissedOrders" : "cause.unexpected");
}
